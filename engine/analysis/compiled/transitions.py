"""The network that chooses moves, for the parser and the entity recogniser alike."""

from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from yunhan.engine.analysis.compiled.arrays import Floats, load

NOBODY = -1

Move: TypeAlias = tuple[str, str]  # its kind, such as L for a left arc, and its label
Walk: TypeAlias = Generator[tuple[int, ...], Move, None]
"""One sentence's analysis. It yields the words in view and then its situation, and gets a move."""


class Chooser:
    def __init__(self, folder: Path) -> None:
        self.moves: list[Move] = [(kind, label) for kind, label in load(folder, "moves").tolist()]
        self._narrowing, self._narrowing_bias, self._hidden, self._hidden_bias = (
            load(folder, name) for name in ("narrowing", "narrowing_bias", "hidden", "hidden_bias")
        )
        self._output, self._output_bias = load(folder, "output"), load(folder, "output_bias")

    def bias(self, situations: int, allows: Callable[[int, Move], bool]) -> Floats:
        """What to add to each move's score in each situation."""
        allowed = [[allows(each, move) for move in self.moves] for each in range(situations)]
        return np.where(allowed, self._output_bias, -np.inf).astype(np.float32)

    def run(self, walks: Sequence[Walk], encoded: Floats, bias: Floats) -> None:
        """Take all the walks to their ends, in step."""
        # The last row stands for `NOBODY`, and the last column marks it.
        words = np.zeros((len(encoded) + 1, len(self._narrowing_bias) + 1), np.float32)
        words[:-1, :-1], words[-1, -1] = encoded @ self._narrowing + self._narrowing_bias, 1
        chosen: Sequence[Move | None] = [None] * len(walks)
        while True:
            going: list[Walk] = []
            asked: list[int] = []
            for walk, move in zip(walks, chosen, strict=True):
                try:
                    asked += walk.send(move)  # type: ignore[arg-type]
                except StopIteration:
                    continue
                going.append(walk)
            if not (walks := going):
                return
            states = np.array(asked).reshape(len(walks), -1)
            pieces = words.take(states[:, :-1], axis=0).reshape(len(walks), -1) @ self._hidden
            pieces += self._hidden_bias
            hidden = pieces.reshape(len(walks), -1, len(self._output)).max(axis=1)
            scores = hidden @ self._output + bias[states[:, -1]]
            chosen = [self.moves[best] for best in scores.argmax(axis=1).tolist()]
