"""Which parts of a document bear on a hypothesis."""

import math
import re
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import GRAPH_POS
from yunhan.engine.passages.document import Document
from yunhan.engine.passages.excerpt import Excerpt
from yunhan.engine.passages.related import related_words
from yunhan.kb.graph import View
from yunhan.kb.store import Reader

_PAIRS = re.compile(r"(?=(\w\w))")
_CHARACTER_WEIGHT, _PAIR_WEIGHT, _RELATED_WEIGHT = 0.3, 0.5, 0.9
# A word counts in part for the units around its own, which may refer back to it.
_NEARBY = ((-1, 0.25), (3, 0.3), (2, 0.4), (1, 0.5), (0, 1.0))
_MOST_RELATED = 8  # words of one hypothesis that are looked for through the graph
_WORTH_ADDING = 0.08  # of the best unit's score


class Ranking:
    """A document's units by the rare words, related words and characters of one hypothesis."""

    def __init__(
        self, document: Document, hypothesis: Sentence, view: View, store: Reader | None = None
    ) -> None:
        self._document = document
        self._clues: list[tuple[float, NDArray[np.intp]]] = []
        self.scores = np.zeros(len(document.units))
        text = hypothesis.spelling.text
        words = list(dict.fromkeys(t.word for t in hypothesis.tokens if t.pos in GRAPH_POS))
        for weight, keys in (
            (_CHARACTER_WEIGHT, list(filter(str.isalnum, text))),
            (_PAIR_WEIGHT, _PAIRS.findall(text)),
            (1.0, words),
        ):
            for key in dict.fromkeys(keys):
                self._add(weight, document.holding(key))
        nearest = document.normal(int(self.scores.argmax()))
        missing = [word for word in words if word not in nearest]
        for word in missing[:_MOST_RELATED]:
            others = related_words(word, view, store)
            if found := [document.holding(other) for other in others]:
                units = np.setdiff1d(np.concatenate(found), document.holding(word))
                self._add(_RELATED_WEIGHT * (1 + _CHARACTER_WEIGHT * len(word)), units)

    def _add(self, weight: float, units: NDArray[np.intp]) -> None:
        if len(units):
            count = len(self.scores)
            weight *= math.log(1 + count / len(units))
            self._clues.append((weight, units))
            shares = np.zeros(count + 4)
            for distance, share in _NEARBY:
                shares[units + 1 + distance] = share
            self.scores += weight * shares[1 : count + 1]

    def best(self) -> Iterator[int]:
        """Every unit, the likeliest first."""
        return map(int, np.argsort(-self.scores, kind="stable"))

    def around(self, unit: int, reach: int = 2) -> list[int]:
        """A unit with those of its neighbours that have what it lacks, and any between them."""
        near = range(max(0, unit - reach), min(len(self.scores), unit + reach + 1))
        chosen = [unit]
        if not self._clues:
            return chosen
        held = np.array(
            [
                np.isin(near, units[units.searchsorted(near.start) :][: len(near)])
                for _, units in self._clues
            ]
        )
        gains = held * np.array([[weight] for weight, _ in self._clues])
        for _ in range(reach):
            gains[held[:, chosen[-1] - near.start] > 0] = 0
            if (totals := gains.sum(axis=0)).max() <= _WORTH_ADDING * self.scores[unit]:
                break
            chosen.append(near.start + int(totals.argmax()))
        return list(range(min(chosen), max(chosen) + 1))


def select(text: str, hypothesis: Sentence, view: View, fits: Callable[[str], bool]) -> Excerpt:
    """As many of the likeliest units as fit, in order; no piece if the best does not."""
    document = Document(text)
    chosen = Excerpt(text, ())
    for unit in Ranking(document, hypothesis, view).best():
        wider = Excerpt(text, tuple(sorted((*chosen.pieces, document.units[unit]))))
        if not fits(wider.text):
            break
        chosen = wider
    return chosen
