"""Mending a statistical segmenter's cuts before parsing, by rule and by jieba's dictionary."""

import re
from collections.abc import Iterable
from itertools import accumulate, pairwise

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary

_PRONOUN_PREFIXES = wordlists.words("word_formation", "pronoun_prefixes")
_FAMILIAR_PREFIXES = wordlists.words("word_formation", "familiar_prefixes")
_DIRECTIONALS = wordlists.words("constructions", "directionals")
_BEFORE_NAMES = wordlists.words("word_formation", "before_names")
_SURNAMES = wordlists.words("surnames")
_MEASURES = "".join(sorted(wordlists.words("measures", "bare", "container")))
# The segmenter splits 37.8 and glues 把 to iPhone.
_WHOLE = re.compile(
    r"[A-Za-z][A-Za-z0-9]*|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+|(?::\d\d)+(?!\d))?%?|[^\w·]"
)
# It also cuts 一本书 as 一 and 本书.
_COUNTED = re.compile(rf"[\d一二两三四五六七八九十百千万几这那每]([{_MEASURES}])")
_FAMILIAR = re.compile(f"[小老][{''.join(sorted(name for name in _SURNAMES if len(name) == 1))}]")
_STOCK_NAMES = wordlists.words("stock_names")
_STOCK = re.compile(
    f"(?<![\\d一二两三四五六七八九十几这那每个])(?:{'|'.join(sorted(_STOCK_NAMES))})(?![十百千万年月分])"
)
_FREE_TAGS = ("v", "p", "d", "u", "k", "c", "r")


def mend(text: str, pieces: Iterable[str]) -> list[tuple[int, int]]:
    """The spans of the words, from the segmenter's `pieces`, which spell out the text."""
    bounds = {0, *accumulate(map(len, pieces))}
    listed = {0, *accumulate(map(len, dictionary.listed_words(text)))}
    _join_familiar_names(text, bounds, listed)
    _consult_dictionary(text, bounds, listed)
    for whole in _WHOLE.finditer(text):
        bounds.difference_update(range(*whole.span()))
        bounds.update(whole.span())
    for stock in _STOCK.finditer(text):
        if _is_stock_name(text, *stock.span(), bounds):
            bounds.discard(stock.start() + 1)
            bounds.update(stock.span())
    for counted in _COUNTED.finditer(text):
        if {counted.start(1), counted.end(1) + 1} <= bounds:
            bounds.add(counted.end(1))
    return [(i, j) for i, j in pairwise(sorted(bounds)) if text[i:j] != " "]


def _is_stock_name(text: str, start: int, end: int, bounds: set[int]) -> bool:
    """张三丰 and 小红帽 are other names, and 一张三角 none."""
    if end == len(text) or text[end] in _DIRECTIONALS:
        return True
    familiar = text[start] == "小"
    if start not in bounds:
        return not familiar and text[start - 1] in _BEFORE_NAMES
    if dictionary.lists(text[start : end + 1]):
        return False
    return not familiar or end in bounds or _stands_alone(text[end])


def _stands_alone(character: str) -> bool:
    """Whether it is a verb or a function word, which seldom belongs to its neighbour."""
    return dictionary.tag(character)[:1] in _FREE_TAGS


def _join_familiar_names(text: str, bounds: set[int], listed: set[int]) -> None:
    """小王 is one word, unless 王 starts a full name."""
    for name in _FAMILIAR.finditer(text):
        start, end = name.span()
        if start not in bounds or not {start, end} <= listed:
            continue
        if not looks_like_name(text[start + 1 : end + 1]) or _stands_alone(text[end : end + 1]):
            for cuts in (bounds, listed):
                cuts.discard(start + 1)
                cuts.add(end)


def looks_like_name(word: str) -> bool:
    """Whether a word that no dictionary has is shaped like a Chinese personal name."""
    if word in _STOCK_NAMES:
        return True
    shaped = (word[0] in _SURNAMES and 2 <= len(word) <= 3) or _FAMILIAR.fullmatch(word)
    return bool(shaped) and (
        (len(word) == 2 and word[0] in _FAMILIAR_PREFIXES) or not dictionary.lists(word)
    )


def _consult_dictionary(text: str, bounds: set[int], listed: set[int]) -> None:
    """Where the segmenter made up a word, take the dictionary's cut if that explains it."""
    for start, end in pairwise(sorted(bounds & listed)):
        if end - start < 2:
            continue
        own = [place for place in range(start, end + 1) if place in bounds]
        other = [place for place in range(start, end + 1) if place in listed]
        invented = [(i, text[i:j]) for i, j in pairwise(own) if _invented(text[i:j])]
        if own == other or not invented:
            continue
        if len(own) > 2 and len(other) <= len(own):
            bounds.difference_update(own)
            bounds.update(other)
            continue
        for place, word in invented:
            if cut := _glued_at(word):
                bounds.add(place + cut)


def _invented(word: str) -> bool:
    # The dictionary has 他用 and 我想, which in running text are a pronoun and a verb.
    led_by_pronoun = (
        len(word) == 2
        and word[0] in _PRONOUN_PREFIXES
        and dictionary.tag(word[1]) in ("v", "p", "d")
    )
    return led_by_pronoun or (len(word) > 1 and not dictionary.lists(word))


def _glued_at(word: str) -> int | None:
    """Where a verb or a function word was glued to its neighbour, as in 让雨 and 科学家们."""
    if looks_like_name(word):
        return None
    for cut, single, rest in ((1, word[0], word[1:]), (len(word) - 1, word[-1], word[:-1])):
        tag = dictionary.tag(rest)
        ordinary = tag and not tag.startswith(("nr", "ns", "z", "x"))
        if _stands_alone(single) and (ordinary or (cut == 1 and looks_like_name(rest))):
            return cut
    return None
