"""Word vectors, from a spaCy pipeline's folder or a word2vec or GloVe file."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.compiled import arrays
from yunhan.engine.analysis.compiled.arrays import Floats
from yunhan.engine.analysis.spacy_folders import compiled_from
from yunhan.kb import folders
from yunhan.kb.spelling import normalise
from yunhan.loaders.text import open_source
from yunhan.loaders.vector_files import COMMON_WORDS, read_vectors, vector_key


@dataclass(frozen=True, eq=False)
class Vectors:
    rows: Mapping[str, int]
    table: Floats

    def of(self, words: Sequence[str]) -> Floats:
        """A row for each word. An unlisted Chinese word gets the mean of its characters, or 0."""
        found = np.zeros((len(words), self.table.shape[1]), np.float32)
        for place, word in enumerate(words):
            if (row := self.rows.get(word)) is not None:
                found[place] = self.table[row]
            elif rows := [self.rows[char] for char in ideographs(word) if char in self.rows]:
                found[place] = self.table[rows].mean(0)
        return found


def cut(spelled: str) -> list[tuple[str, int, int]]:
    """The words of normalised Chinese or English text, as vectors are keyed, with their spans.

    No analyser or graph has a say, so a trained model always sees the words it was trained on.
    """
    return [(word.lower(), i, j) for word, i, j in dictionary.spans(spelled) if word != " "]


def words_of(text: str) -> list[str]:
    return [word for word, _, _ in cut(normalise(text))]


def ideographs(word: str) -> list[str]:
    return [char for char in word if "\u3400" <= char <= "\u9fff"]


def unit(rows: Floats) -> Floats:
    """Each row at length 1, so that a product is a cosine. A row of zeros stays."""
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-12)
    return scaled


def load_vectors(source: str | Path | None = None, wanted: Collection[str] = ()) -> Vectors:
    """The commonest words of `source`, and the wanted ones. None is the default analyser's."""
    if source is None or (source := Path(source).expanduser()).is_dir():
        listed = _pipeline_vectors(source)
        rows = {
            word: row
            for rank, (word, row) in enumerate(listed.rows.items())
            if rank < COMMON_WORDS or word in wanted
        }
        return Vectors(rows, listed.table)
    with open_source(source) as opened:
        found = read_vectors(opened, wanted)
    return Vectors({word: row for row, word in enumerate(found)}, np.stack(list(found.values())))


def analyzer_vectors(analyzer: str = "spacy") -> Vectors:
    """All of a spaCy folder's, and for any other analyser the default's. Each loads once."""
    folder = Path(analyzer).expanduser()
    own = analyzer != "spacy" and any(chain(*map(folder.glob, ("vocab", "*/vocab"))))
    return _pipeline_vectors(folder if own else None)


@lru_cache(maxsize=2)
def _pipeline_vectors(folder: Path | None) -> Vectors:
    with folders.reading(compiled_from(folder and folder.absolute(), "vectors", _compile)) as built:
        return Vectors(json.loads((built / "rows.json").read_bytes()), arrays.load(built, "table"))


def _compile(source: Path, target: Path) -> None:
    from yunhan.engine.analysis.compiled.compiling import listed_vectors

    listed, table = listed_vectors(source)
    rows: dict[str, int] = {}
    for word, row in listed:
        rows.setdefault(vector_key(word) if len(word) == 1 else word.lower(), row)
    (target / "rows.json").write_text(json.dumps(rows), "ascii")
    arrays.save(target, table=table)
