"""A spaCy pipeline's weights, run on numpy a batch at a time.

The words, tags, trees and entities are spaCy's own, which the tests check. The arrays are mapped
from disk, so a process starts at once and workers share one copy.
"""
