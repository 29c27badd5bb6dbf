"""A long text, cut into units and indexed by its characters, with nothing parsed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from yunhan.engine.analysis.splitting import split_sentences
from yunhan.engine.passages.excerpt import Span
from yunhan.kb.spelling import respell

LONGEST_UNIT = 200
_UNPUNCTUATED_UNIT = 50
_PAUSES = [
    re.compile(rf"(?s).{{20,}}{mark}") for mark in ("[。！？；;]", r"[，,](?!\d{3})", r"[、\s]")
]
_CODE_POINT_BITS = 21
_COMPARED = 12  # characters of a word; more would be slow on a text that repeats itself


class Document:
    """A unit is a sentence, or part of one that is too long to be read whole."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.spelling = respell(text)
        self.sentences = split_sentences(text)
        self.units = [unit for sentence in self.sentences for unit in _cut(text, *sentence)]
        origins = self.spelling.origins
        self._starts = [*(bisect_left(origins, start) for start, _ in self.units), len(origins)]
        codes = np.frombuffer(f"{self.spelling.text}\0".encode("utf-32-le"), "<u4").astype(np.int64)
        pairs = codes[:-1] << _CODE_POINT_BITS | codes[1:]
        self._codes, self._places = codes, np.argsort(pairs)
        self._pairs = pairs[self._places]
        self._owners = np.searchsorted(self._starts[1:-1], np.arange(len(pairs)), "right")

    def normal(self, unit: int) -> str:
        """A unit in its normal spelling."""
        return self.spelling.text[self._starts[unit] : self._starts[unit + 1]]

    def sentence_of(self, unit: int) -> int:
        return bisect_right(self.sentences, (self.units[unit][0], len(self.text))) - 1

    def unit_at(self, place: int) -> int:
        return bisect_right(self.units, (place, len(self.text))) - 1

    def holding(self, word: str) -> NDArray[np.intp]:
        """The units in which a word, in its normal spelling, begins."""
        first = ord(word[0]) << _CODE_POINT_BITS
        low = first | ord(word[1]) if word[1:] else first
        high = low + 1 if word[1:] else first + (1 << _CODE_POINT_BITS)
        places = self._places[self._pairs.searchsorted(low) : self._pairs.searchsorted(high)]
        for offset, char in enumerate(word[2:_COMPARED], 2):
            if len(places):
                places = places[self._codes.take(places + offset, mode="clip") == ord(char)]
        if not len(places):
            return places
        return np.flatnonzero(np.bincount(self._owners[places]))


def _cut(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST_UNIT:
        pauses = (pause.match(text, start, start + LONGEST_UNIT) for pause in _PAUSES)
        stop = next((pause.end() for pause in pauses if pause), start + _UNPUNCTUATED_UNIT)
        yield start, stop
        start = stop
    yield start, end
