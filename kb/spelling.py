"""One spelling for text and lexicon alike: Simplified, half-width, no stray spaces."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from opencc import OpenCC

from yunhan.kb.errors import InputError

MAX_WORD = 200

_SIMPLIFY = OpenCC("t2s")
# Whitespace, control characters and the invisible marks that come with pasted text.
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff]+")
# Taiwan writes the particle 着 as 著. OpenCC's tw2s would also turn 显著 into 显着.
_PARTICLE = re.compile("(?<![显名原巨专编土卓昭论译合所遗撰拙])著(?![名作称述者有录]|书立)")


@dataclass(frozen=True, slots=True)
class Spelling:
    """Normalised text, with each character's position in the string it came from."""

    text: str
    origins: Sequence[int]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The half-open span of the original string behind `text[start:end]`."""
        return self.origins[start], self.origins[end - 1] + 1


def respell(original: str) -> Spelling:
    text = original.translate(_variants())
    origins: Sequence[int] = range(len(text))
    if _BLANKS.search(text):
        origins = _kept(text)
        text = _BLANKS.sub(" ", "".join(text[i] for i in origins))
    # Every entry of t2s keeps its length, so positions survive.
    return Spelling(_PARTICLE.sub("着", _SIMPLIFY.convert(text)), origins)


def normalise(word: str) -> str:
    return respell(word).text


def is_blank(text: str) -> bool:
    return not text or bool(_BLANKS.fullmatch(text))


def checked_word(word: str) -> str:
    """A user's word in its normal spelling."""
    if len(word) > MAX_WORD:
        raise InputError(f"a word has at most {MAX_WORD} characters, and this has {len(word):,}")
    if normal := normalise(word):
        return normal
    raise InputError("the word is empty")


def _kept(text: str) -> list[int]:
    """Positions of the characters that count. A blank does only in a script that uses spaces."""
    kept: list[int] = []
    start = 0
    for blank in _BLANKS.finditer(text):
        left, right = blank.span()
        kept += range(start, left)
        spacing = any(char.isspace() for char in blank[0])
        if spacing and _spaced(text[left - 1 : left]) and _spaced(text[right : right + 1]):
            kept.append(left)
        start = right
    kept += range(start, len(text))
    return kept


def _spaced(char: str) -> bool:
    """Whether this is a letter or digit of a script that is written with spaces."""
    return char.isalnum() and (char < "\u2e80" or "가" <= char <= "힣")


@cache
def _variants() -> dict[int, str]:
    # Only width forms and look-alike ideographs: all of NFKC would turn 10² into 102.
    blocks = (range(0x2F00, 0x2FD6), range(0xF900, 0xFB00), range(0xFF01, 0xFF65))
    table = {code: unicodedata.normalize("NFKC", chr(code)) for block in blocks for code in block}
    table |= dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
    return table | str.maketrans(dict(zip("妳牠「」『』￥", "你它“”‘’¥", strict=True)))
