"""spaCy's `Tok2Vec`: hashed embeddings, then layers that each see a word and its two neighbours."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from yunhan.engine.analysis.compiled.arrays import Floats, Table, load
from yunhan.engine.analysis.compiled.attributes import Attributes, embedding_rows

_REMEMBERED_WORDS = 16_000
_COLUMNS_A_PASS = 500  # keeps a layer's matrices in the processor's cache

Words = Sequence[str]


class Encoder:
    """Inside it a word is a column, so that numpy's loops run along the whole batch."""

    def __init__(self, folder: Path, attributes: Attributes) -> None:
        self._attributes = attributes
        self._hashed, self._seeds, self._offsets, self._sizes = load(folder, "features")
        self._embeddings: Floats = load(folder, "embeddings")
        self._vector_rows = Table(folder.parent / "vector_rows")
        self._vectors: Floats = load(folder, "vectors")
        self._mixing: Floats = load(folder, "mixing")
        self._layers: Floats = load(folder, "layers")
        self._norms: Floats = load(folder, "norms")
        self._width = self._norms.shape[2]
        self._embedded: dict[str, Floats] = {}

    def encode(self, sentences: Sequence[Words]) -> Floats:
        """A row for each word of the sentences, in order."""
        if len(self._embedded) > _REMEMBERED_WORDS:
            self._embedded.clear()
        words = dict.fromkeys([word for sentence in sentences for word in sentence])
        if new := [word for word in words if word not in self._embedded]:
            self._embedded.update(zip(new, self._embed(new), strict=True))
        return np.concatenate([self._in_context(each) for each in self._passes(sentences)])

    def _embed(self, words: Words) -> Floats:
        numbers = np.array([self._attributes.of(word) for word in words], np.uint64)
        hashes = embedding_rows(numbers[:, self._hashed], self._seeds)
        rows = hashes % self._sizes[:, None] + self._offsets[:, None]
        features = (
            self._embeddings[rows].sum(axis=2).reshape(len(words), -1),
            self._vectors[self._vector_rows[numbers[:, 0]]],
            np.ones((len(words), 1), np.float32),
        )
        return self._maxout(self._mixing @ np.hstack(features).T, self._norms[0]).T.copy()

    def _passes(self, sentences: Sequence[Words]) -> Iterator[list[str]]:
        """Whole sentences, with as many blanks between them as there are layers."""
        blanks = [""] * len(self._layers)
        words = [*blanks]
        for sentence in sentences:
            if len(words) > _COLUMNS_A_PASS:
                yield words
                words = [*blanks]
            words += sentence
            words += blanks
        yield words

    def _in_context(self, words: Words) -> Floats:
        width, blank = self._width, np.zeros(self._width, np.float32)
        window = np.zeros((3 * width + 1, len(words)), np.float32)
        before, own, after = window[:-1].reshape(3, width, -1)
        window[-1] = 1  # for the bias
        own[:] = np.array([self._embedded.get(word, blank) for word in words]).T
        for weights, norm in zip(self._layers, self._norms[1:], strict=True):
            before[:, 1:], after[:, :-1] = own[:, :-1], own[:, 1:]
            own += self._maxout(weights @ window, norm)
        encoded: Floats = own.T[np.fromiter(map(bool, words), bool)]
        return encoded

    def _maxout(self, pieces: Floats, norm: Floats) -> Floats:
        """The largest of each unit's pieces, then layer normalisation."""
        units: Floats = pieces.reshape(-1, self._width, pieces.shape[1]).max(axis=0)
        units -= units.sum(axis=0) / self._width
        units *= (np.einsum("ij,ij->j", units, units) / self._width + 1e-8) ** -0.5
        units *= norm[0]
        units += norm[1]
        return units
