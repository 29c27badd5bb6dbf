"""jieba's dictionary. It is fixed, so nothing that a user adds to the graph changes a cut."""

from functools import cache, lru_cache
from typing import Any


@cache
def _jieba() -> Any:
    import rjieba  # builds the dictionary, which takes longer than all of `yunhan lookup`

    return rjieba


def lists(word: str) -> bool:
    return bool(_jieba().has_word(word))


@lru_cache(maxsize=20_000)
def tag(word: str) -> str:
    """The tag of a listed word, such as `n`, `v` or `a`."""
    return str(_jieba().tag(word, False)[0][1]) if lists(word) else ""


def listed_words(text: str) -> list[str]:
    """The text cut into listed words and single characters."""
    return list(_jieba().cut(text, False))


def spans(text: str) -> list[tuple[str, int, int]]:
    """The text's words, unlisted ones guessed, each with its start and end."""
    return list(_jieba().tokenize(text))


def tagged(text: str) -> list[tuple[str, str]]:
    return list(_jieba().tag(text))
