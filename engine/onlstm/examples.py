"""Pairs of word lists as the network's tensors."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor

from yunhan.engine.analysis.vectors import Vectors, ideographs, unit

WordPair: TypeAlias = tuple[Sequence[str], Sequence[str]]

MATCHES = 2
_MATCH_SIZE = 4.0  # two inputs among hundreds must be large to be heard early
_PIECES_A_WORD = 5
_RAREST_PIECE = 5
_WORDS_A_BATCH = 10_000  # bounds the memory that long sentences take


@dataclass(frozen=True, slots=True)
class Inputs:
    """A row for each word: of all the texts, then of all the hypotheses."""

    vectors: Tensor
    pieces: Tensor
    matches: Tensor
    lengths: Tensor  # stays on the processor, which steers the loop


@dataclass(frozen=True, slots=True)
class Vocabulary:
    vectors: Vectors
    pieces: Mapping[str, int]  # from 1


def frequent_pieces(words: Iterable[str]) -> dict[str, int]:
    counts = Counter[str]()
    for word, count in Counter(words).items():
        counts.update(dict.fromkeys(_pieces(word), count))
    kept = sorted(piece for piece, count in counts.items() if count >= _RAREST_PIECE)
    return {piece: number for number, piece in enumerate(kept, 1)}


def _pieces(word: str) -> list[str]:
    return list(dict.fromkeys([word, *ideographs(word)]))[:_PIECES_A_WORD]


def _matches(words: Sequence[str], others: Sequence[str]) -> list[tuple[float, float]]:
    """Whether the other sentence has each word, and what share of its characters or its stem."""
    whole, parts = set(others), set(chain.from_iterable(map(_parts, others)))
    return [
        (word in whole, sum(part in parts for part in own) / len(own))
        for word, own in zip(words, map(_parts, words), strict=True)
    ]


def _parts(word: str) -> Sequence[str]:
    return [word[:4]] if word.isascii() else word


class Examples:
    def __init__(self, pairs: Sequence[WordPair], vocabulary: Vocabulary) -> None:
        numbers: dict[str, int] = {}
        self._words = [
            [np.array([numbers.setdefault(w, len(numbers)) for w in side]) for side in pair]
            for pair in pairs
        ]
        self._matches = [
            [np.array(_matches(*sides), np.float32) for sides in (pair, pair[::-1])]
            for pair in pairs
        ]
        self._sizes = [(len(text), len(hypothesis)) for text, hypothesis in pairs]
        vectors = vocabulary.vectors.of(list(numbers))
        self._vectors = unit(vectors) * np.float32(vectors.shape[1] ** 0.5 / 2)
        self._pieces = np.zeros((len(numbers), _PIECES_A_WORD), np.int64)
        for number, word in enumerate(numbers):
            known = [vocabulary.pieces.get(piece, 0) for piece in _pieces(word)]
            self._pieces[number, : len(known)] = known

    def __len__(self) -> int:
        return len(self._sizes)

    def batches(self, rows: Iterable[int], size: int) -> Iterator[list[int]]:
        """These rows in groups of like length, which need little padding and few steps."""
        batch: list[int] = []
        for row in sorted(rows, key=lambda row: sum(self._sizes[row])):
            longest = sum(self._sizes[row])
            if batch and (len(batch) == size or longest * (len(batch) + 1) > _WORDS_A_BATCH):
                yield batch
                batch = []
            batch.append(row)
        if batch:
            yield batch

    def inputs(self, rows: Sequence[int], device: torch.device) -> Inputs:
        places = [(row, side) for side in (0, 1) for row in rows]
        words = np.concatenate([self._words[row][side] for row, side in places])
        matches = np.concatenate([self._matches[row][side] for row, side in places])
        return Inputs(
            torch.from_numpy(self._vectors[words]).to(device),
            torch.from_numpy(self._pieces[words]).to(device),
            torch.from_numpy(matches * _MATCH_SIZE).to(device),
            torch.tensor([self._sizes[row][side] for row, side in places]),
        )
