"""The networks in order, from words to tags, trees and entities."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from yunhan.engine.analysis.compiled.arrays import load
from yunhan.engine.analysis.compiled.attributes import Attributes
from yunhan.engine.analysis.compiled.encoder import Encoder, Words
from yunhan.engine.analysis.compiled.parser import Parser, Trees
from yunhan.engine.analysis.compiled.recogniser import Recogniser
from yunhan.engine.analysis.compiled.segmenter import Segmenter
from yunhan.engine.analysis.compiled.transitions import NOBODY, Move


class Annotation(NamedTuple):
    """One sentence, with an item for each word."""

    tags: list[str]
    heads: list[int | None]
    labels: list[str]
    entities: list[Move]


class CompiledPipeline:
    """One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.name = str(load(folder, "name"))
        self.segmenter = Segmenter(folder / "segmenter")
        attributes = Attributes(folder)
        self._encoder = Encoder(folder / "encoder", attributes)
        self._tags: list[str] = load(folder, "tags").tolist()
        self._tagger, self._tagger_bias = load(folder, "tagger"), load(folder, "tagger_bias")
        self._parser = Parser(folder / "parser")
        self._name_encoder = Encoder(folder / "name_encoder", attributes)
        self._recogniser = Recogniser(folder / "recogniser")

    def annotate(self, sentences: Sequence[Words]) -> list[Annotation]:
        rows = _rows(sentences)
        encoded = self._encoder.encode(sentences)
        best = (encoded @ self._tagger + self._tagger_bias).argmax(axis=1)
        tags = [self._tags[each] for each in best.tolist()]
        trees = self._parser.parse(rows, encoded)
        annotations = [
            Annotation(
                tags[own.start : own.stop],
                [None if h == NOBODY else h - own.start for h in trees.heads[own.start : own.stop]],
                trees.labels[own.start : own.stop],
                [("O", "")] * len(own),
            )
            for own in rows
        ]
        # Recognition costs as much as tagging and parsing, and only proper nouns need it.
        if named := [i for i, annotation in enumerate(annotations) if "NR" in annotation.tags]:
            found = self._entities([sentences[i] for i in named], [rows[i] for i in named], trees)
            for i, entities in zip(named, found, strict=True):
                annotations[i].entities[:] = entities
        return annotations

    def _entities(
        self, sentences: Sequence[Words], parsed: Sequence[range], trees: Trees
    ) -> list[list[Move]]:
        rows = _rows(sentences)
        ends = {own.stop - 1 for own in rows}
        for own, in_trees in zip(rows, parsed, strict=True):
            # The parser may have found several sentences. Each starts at its root's first word.
            firsts = {
                trees.root(word): row for row, word in zip(own[::-1], in_trees[::-1], strict=True)
            }
            ends.update(row - 1 for row in firsts.values())
        moves = self._recogniser.recognise(rows, self._name_encoder.encode(sentences), ends)
        return [moves[own.start : own.stop] for own in rows]


def _rows(sentences: Sequence[Words]) -> list[range]:
    return [range(*each) for each in pairwise(accumulate(map(len, sentences), initial=0))]
