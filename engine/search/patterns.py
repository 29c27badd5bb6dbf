"""Relations that a sentence states outright, such as X是一种Y.

No segmenter is involved. A word counts only where punctuation or a marker shows both of its ends,
so 热狗是一种食品 says nothing about 狗.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from yunhan.engine import wordlists
from yunhan.kb.kinship import Kinship

_ASIDE = re.compile(r"\([^()]*\)")
_CLAUSE = re.compile("[,;。!]")
_QUOTES = str.maketrans("", "", "“”‘’\"'《》")
_LIST = re.compile("、|以及|或者|[和或及与兼/]")


@cache
def version() -> str:
    """Changes with the patterns, so that the cache never serves what older ones found."""
    files = (wordlists.DATA / "patterns.txt", Path(__file__))
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"


def stated(sentence: str, first: str, second: str) -> list[Kinship]:
    """What a sentence in the normal spelling says that the second word is to the first."""
    if first not in sentence or second not in sentence:
        return []
    backward = (kinship.reversed for kinship in _kinships(sentence, second, first, False))
    return list(dict.fromkeys([*_kinships(sentence, first, second, False), *backward]))


def defined(sentence: str, title: str, word: str) -> list[Kinship]:
    """What an article's first sentence says that a word is to the title."""
    if word not in sentence or word == title:
        return []
    return list(dict.fromkeys(_kinships(sentence, title, word, True)))


def _kinships(sentence: str, subject: str, word: str, defining: bool) -> Iterator[Kinship]:
    empty = _words("vague", "adverb", "opener")
    if sentence.endswith("?") or any(each in empty or each.isdigit() for each in (subject, word)):
        return
    for kind, said in _predicates(sentence.translate(_QUOTES), subject, defining):
        if kind == "alias" and word in _items(said):
            yield Kinship.SYNONYM
        elif kind == "includes" and word in _items(said) and subject not in _words("collective"):
            yield Kinship.HYPONYM
        elif kind == "located" and _contains(said, word):
            yield Kinship.WHOLE
        elif kind in ("kind", "copula"):
            sort = _any("sort").search(said)
            if sort and sort.end() == len(said):
                said = said[: sort.start()]
            elif kind == "copula" and not defining:
                continue
            if _heads(_any("among").split(said)[0], word):
                yield Kinship.HYPERNYM


def _predicates(sentence: str, subject: str, defining: bool) -> Iterator[tuple[str, str]]:
    """Each marker that has this subject, by kind, with the rest of its clause."""
    for aside in _ASIDE.finditer(sentence):
        before = _CLAUSE.split(sentence[: aside.start()])[-1]
        if before == subject:
            marked = map(_marked, _CLAUSE.split(aside[0][1:-1]))
            yield from (each for each in marked if each and each[0] == "alias")
    topical = False  # whether a clause with no subject is about ours
    for number, clause in enumerate(_CLAUSE.split(_ASIDE.sub("", sentence))):
        before, named, rest = clause.partition(subject)
        if named and (not before or before in _words("opener")):
            found = _marked(rest)
            topical = bool(found) or not rest or (defining and not number)
        elif named and before.endswith("的") and rest.startswith(_words("includes")):
            found, topical = _marked(rest), False
        else:
            found = _marked(clause) if topical else None
            topical = topical and (defining or bool(found))
        if found:
            yield found


def _marked(clause: str) -> tuple[str, str] | None:
    if match := _marker().match(clause):
        return wordlists.kinds("patterns")[match[1]], clause[match.end() :]
    return None


def _items(listed: str) -> list[str]:
    """The members of a list. A phrase with 的 may hold a list of its own, so it has none."""
    # Each way of cutting is tried, since 等 and 和 may be inside a member: 高等数学, 和尚.
    wholes = {listed, re.sub("(?:等[^、等]*|在内.*)$", "", listed)}
    return [
        item
        for whole in wholes
        if "的" not in whole
        for item in (*whole.split("、"), *_LIST.split(whole))
    ]


def _heads(phrase: str, word: str) -> bool:
    """Whether the word is what the noun phrase names, and not one of its modifiers."""
    modifier, _, noun = phrase.rpartition("的")
    # 是由甲开发，乙发行的游戏: the noun is in a later clause.
    if not modifier and _any("preposition").search(noun.replace(word, "")):
        return False
    for item in {noun, *noun.split("、")}:
        before = item.removesuffix(word)
        whole = len(word) > 1 or bool(re.fullmatch("(?:一.)?", before))
        if word.endswith(_words("rank")) and _any("rank").search(before):
            whole = before.endswith(_words("rank"))
        if before != item and whole and not before.endswith(_words("false")):
            return True
    return False


def _contains(place: str, word: str) -> bool:
    """Whether the word is one of the places in an address such as 中国广东省深圳市南部."""
    before, named, after = place.partition(word)
    if not named or len(word) < 2 or "的" in before or _any("outside").search(before + after):
        return False
    if _any("direction").fullmatch(word) or _LIST.search(before):
        return False
    starts = not before or before.endswith(_words("division"))
    ends = not after or after[0] == "的" or after.startswith(_words("division", "direction"))
    longer = _any("division").search(after) and not after.startswith(_words("street"))
    return starts and bool(ends or longer)


@cache
def _words(*kinds: str) -> tuple[str, ...]:
    """Longest first."""
    return tuple(sorted(wordlists.words("patterns", *kinds), key=lambda word: (-len(word), word)))


@cache
def _any(*kinds: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, _words(*kinds))))


@cache
def _marker() -> re.Pattern[str]:
    markers = _any("alias", "kind", "copula", "includes", "located").pattern
    return re.compile(f"(?:{_any('adverb').pattern}){{0,3}}?({markers}):?")
