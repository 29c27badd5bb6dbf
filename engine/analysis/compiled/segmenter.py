"""pkuseg's segmenter: a conditional random field over characters, then a list of compounds."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yunhan.engine.analysis.compiled.arrays import Floats, Indices, Keys, Table, load

# Unicode never assigns these three.
NUMERAL, LETTER, NO_WORD = 0xFDD0, 0xFDD1, 0xFDD2

# pkuseg's features, with how far past their first character stands the one that they score.
CHARACTERS = {"c": 0, "c-1": 1, "c1": -1, "c-2": 2, "c2": -2}
BIGRAMS = {"cc1": 0, "c-1c": 1, "c-2c-1": 2}
WORDS = ("w1", "w-1")  # score a listed word's first character, and its last
WORD_PAIRS = ("ww.l", "ww.r")  # score the characters after and before the two words' boundary

_WORD_LENGTHS = np.arange(2, 7)
_MOST_JOINED = 7  # words in a compound
_GAP = "  "  # between texts; no feature reaches across it
_BASE = 0x9E3779B97F4A7C15


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def paired(first: Keys, second: Keys) -> Keys:
    return first * np.uint64(0xD6E8FEB86659FD93) + second


class Substrings:
    """A key for any stretch of a text: a polynomial in its characters, modulo 2**64."""

    def __init__(self, codes: NDArray[np.uint32]) -> None:
        self._powers = np.full(len(codes), _BASE, np.uint64).cumprod()
        inverses = np.full(len(codes), pow(_BASE, -1, 2**64), np.uint64).cumprod()
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        self._sums[1:] = (codes * inverses).cumsum()

    def keys(self, starts: Indices, ends: Indices) -> Keys:
        ends = np.minimum(ends, len(self._powers))
        keys: Keys = (self._sums[ends] - self._sums[starts]) * self._powers[ends - 1]
        return keys


class Segmenter:
    def __init__(self, folder: Path) -> None:
        self._codes = load(folder, "codes")  # all numerals share one, and so do wide letters
        self._characters = Table(folder / "characters")
        self._bigrams = Table(folder / "bigrams")
        self._listed = Table(folder / "listed")
        self._words = Table(folder / "words")
        self._word_pairs = Table(folder / "word_pairs")
        self._compounds = Table(folder / "compounds")
        self._bias = load(folder, "bias")
        self._transitions = load(folder, "transitions")
        self._opens_word = load(folder, "opens_word")

    def cut(self, texts: Sequence[str]) -> list[list[str]]:
        """The words of each text, which has no white space."""
        joined = _GAP.join(["", *texts, ""])
        points = code_points(joined)
        lengths = np.array([len(text) for text in texts], np.intp)
        ends = (lengths + len(_GAP)).cumsum()
        tags = self._best_tags(self._scores(self._codes[points]), ends - lengths, lengths)
        opens = self._opens_word[tags] | (points == ord(" "))
        opens[ends - lengths] = True
        self._join_compounds(Substrings(points), opens)
        words = "\n".join([joined[i:j] for i, j in pairwise(opens.nonzero()[0].tolist())])
        return [each.split() for each in words.split(" ")[len(_GAP) :: len(_GAP)]]

    def _scores(self, codes: NDArray[np.uint32]) -> Floats:
        """For each character and tag, the sum of its features' weights."""
        places = np.arange(len(codes))[:, None]
        grams = Substrings(codes).keys(places, places + _WORD_LENGTHS)
        scores: Floats = self._word_scores(grams) + self._bias
        for weights, offsets in (
            (self._characters[codes.astype(np.uint64)], CHARACTERS),
            (self._bigrams[grams[:, 0]], BIGRAMS),
        ):
            for feature, offset in enumerate(offsets.values()):
                scores[2:-2] += weights[2 - offset : len(codes) - 2 - offset, feature]
        return scores

    def _word_scores(self, grams: Keys) -> Floats:
        starts, lengths = self._listed[grams].nonzero()
        ends, words = starts + _WORD_LENGTHS[lengths], grams[starts, lengths]
        # A boundary pairs the word of each length before it with that of each length after it.
        before, after = np.full((2, *grams.shape), NO_WORD, np.uint64)
        before[ends, lengths] = after[starts, lengths] = words
        (before, left), (after, right) = _distinct(before), _distinct(after)
        counts = left[:, :, None] * right[:, None, :]
        boundary, i, j = counts.nonzero()
        weights = self._word_pairs[paired(before[boundary, i], after[boundary, j])]
        weights *= counts[boundary, i, j, None, None]
        sides: Floats = np.add.reduceat(weights, boundary.searchsorted(np.arange(len(grams))))
        weights = self._words[words]
        np.add.at(sides[:, 0], starts, weights[:, 0])
        np.add.at(sides[:, 1], ends, weights[:, 1])
        return sides[:, 0] + np.roll(sides[:, 1], -1, axis=0)

    def _best_tags(self, scores: Floats, starts: Indices, lengths: Indices) -> Indices:
        """Viterbi's algorithm, on all the texts in step."""
        order = (-lengths).argsort()
        # For each offset, that character of every text that is long enough.
        reaching = (-lengths[order]).searchsorted(-np.arange(lengths.max(initial=0)))
        columns = [starts[order[:count]] + offset for offset, count in enumerate(reaching)]
        best = scores.astype(np.float64)  # from each character to the end of its text
        for column in columns[:0:-1]:
            best[column - 1] += (best[column].T[:, :, None] + self._transitions[:, None]).max(0)
        tags: Indices = best.argmax(axis=1)
        for column in columns[1:]:
            tags[column] = (best[column] + self._transitions.T[tags[column - 1]]).argmax(axis=1)
        return tags

    def _join_compounds(self, substrings: Substrings, opens: NDArray[np.bool_]) -> None:
        """Longest first, from the left, and never where the parts are all compounds themselves."""
        for size in range(_MOST_JOINED, 1, -1):
            bounds = opens.nonzero()[0]
            found = self._compounds[substrings.keys(bounds[:-size], bounds[size:])].nonzero()[0]
            if not found.size:
                continue
            runs = bounds[found[:, None] + np.arange(size + 1)]
            apart = self._compounds[substrings.keys(runs[:, :-1], runs[:, 1:])].all(axis=1)
            free = 0
            for start, *_, end in runs[~apart].tolist():
                if start >= free:
                    opens[start + 1 : end], free = False, end


def _distinct(words: Keys) -> tuple[Keys, NDArray[np.int8]]:
    """Each row's words and one `NO_WORD`, with the times that each counts."""
    counts = (words != NO_WORD).astype(np.int8)
    absent = words.shape[1] - counts.sum(axis=1, keepdims=True, dtype=np.int8)
    return np.hstack([words, np.full_like(words[:, :1], NO_WORD)]), np.hstack([counts, absent])
