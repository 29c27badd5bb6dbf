"""spaCy's entity recogniser: a word begins a name, is in one, is last, is a unit, or is out."""

from collections.abc import Container, Sequence
from pathlib import Path

from yunhan.engine.analysis.compiled.arrays import Floats
from yunhan.engine.analysis.compiled.transitions import NOBODY, Chooser, Move, Walk


class Recogniser:
    def __init__(self, folder: Path) -> None:
        self._chooser = Chooser(folder)
        self._kinds = sorted({"", *(label for _, label in self._chooser.moves)})
        self._bias = self._chooser.bias(2 * len(self._kinds), self._allows)

    def recognise(
        self, sentences: Sequence[range], encoded: Floats, ends: Container[int]
    ) -> list[Move]:
        """A move for each row of `encoded`. No name goes on past one of the `ends`."""
        moves = [("O", "")] * len(encoded)
        walks = [self._walk(words, ends, moves) for words in sentences]
        self._chooser.run(walks, encoded, self._bias)
        return moves

    def _allows(self, situation: int, move: Move) -> bool:
        kind, label = move
        open_name, at_end = self._kinds[situation // 2], situation % 2
        if at_end and kind in "BI":
            return False
        if open_name:
            return kind in "IL" and label == open_name
        return kind == "O" or (kind in "BU" and bool(label))

    def _walk(self, words: range, ends: Container[int], moves: list[Move]) -> Walk:
        start, open_name = NOBODY, 0
        for word in words:
            previous = word - 1 if open_name else NOBODY
            situation = 2 * open_name + (word in ends)
            kind, label = moves[word] = yield word, start, previous, situation
            if kind == "B":
                start, open_name = word, self._kinds.index(label)
            elif kind == "L":
                start, open_name = NOBODY, 0
