"""Builds the bundled lexicon from pinned packages. docs/lexicon.md describes the result."""
