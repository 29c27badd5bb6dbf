"""Glickman's hit-count method: the first paper's formulas (1) and (2), which it argues against."""

import math
from collections.abc import Callable, Collection
from functools import cache

from yunhan.engine.search.index import DocumentIndex

Count = Callable[..., int]
"""n(s): how many results hold all the given words. With none, how many there are in all."""


def counter(index: DocumentIndex) -> Count:
    return cache(index.count)


def p_given(n: Count, text_word: str, hypothesis_word: str, true: bool) -> float:
    """(2), plus one result at the word's overall rate, since counts of 0 would make (1) 0/0."""
    overall = _p(n, text_word)
    both, with_word = n(text_word, hypothesis_word), n(hypothesis_word)
    if true:
        return (both + overall) / (with_word + 1)
    return (n(text_word) - both + overall) / (n() - with_word + 1)


def entails(n: Count, text: Collection[str], hypothesis: Collection[str]) -> bool:
    """(1): whether the text makes the hypothesis more probable. The products are sums of logs."""
    gain = 0.0
    for word in hypothesis:
        prior = _p(n, word)
        true, false = (
            math.log(p) + math.fsum(math.log(p_given(n, given, word, c)) for given in text)
            for c, p in ((True, prior), (False, 1 - prior))
        )
        either = max(true, false) + math.log1p(math.exp(-abs(true - false)))
        gain += true - either - math.log(prior)
    return gain > 0


def _p(n: Count, word: str) -> float:
    return (n(word) + 0.5) / (n() + 1)
