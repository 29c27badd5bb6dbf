"""Word vectors, from a spaCy pipeline's folder or a word2vec or GloVe file."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.compiled import arrays
from yunhan.engine.analysis.spacy_folders import compiled_from
from yunhan.kb.errors import InputError
from yunhan.kb.spelling import normalise
from yunhan.loaders.text import Source, decode, open_source

Floats: TypeAlias = NDArray[np.float32]

COMMON_WORDS = 100_000  # vector files list words by falling frequency
_HEADER = re.compile(rb"\d+ (\d+)[ \r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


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
        return _file_vectors(opened, wanted)


def analyzer_vectors(analyzer: str = "spacy") -> Vectors:
    """All of a spaCy folder's, and for any other analyser the default's. Each loads once."""
    folder = Path(analyzer).expanduser()
    own = analyzer != "spacy" and any(chain(*map(folder.glob, ("vocab", "*/vocab"))))
    return _pipeline_vectors(folder if own else None)


@lru_cache(maxsize=2)
def _pipeline_vectors(folder: Path | None) -> Vectors:
    compiled = compiled_from(folder and folder.absolute(), "vectors", _compile)
    return Vectors(
        json.loads((compiled / "rows.json").read_bytes()), arrays.load(compiled, "table")
    )


def _compile(source: Path, target: Path) -> None:
    from yunhan.engine.analysis.compiled.compiling import listed_vectors

    listed, table = listed_vectors(source)
    rows: dict[str, int] = {}
    for word, row in listed:
        rows.setdefault(_key(word) if len(word) == 1 else word.lower(), row)
    (target / "rows.json").write_text(json.dumps(rows), "ascii")
    arrays.save(target, table=table)


def _key(word: str) -> str:
    return normalise(word).lower()


def _file_vectors(source: Source, wanted: Collection[str]) -> Vectors:
    header = _HEADER.match(source.head)
    if header and _CONTROL.search(source.head):
        source.stream.readline()
        entries: Iterable[tuple[str, str | bytes]] = _binary(source.stream, int(header[1]))
    else:
        entries = _lines(decode(source).stream)
    found: dict[str, Floats] = {}
    width = None
    for number, (word, values) in enumerate(entries, 1):
        key = _key(word)
        if key in found or (number > COMMON_WORDS and key not in wanted):
            continue
        vector = _numbers(values)
        width = width or len(vector)
        if not width or len(vector) != width or not np.isfinite(vector).all():
            raise InputError(
                f"{source.name}: entry {number:,} is not a word with {width or 'its'} numbers;"
                " give a whole word2vec or GloVe file"
            )
        found[key] = vector
    if not found:
        raise InputError(f"{source.name} has no vectors; give a word2vec or GloVe file")
    return Vectors({word: row for row, word in enumerate(found)}, np.stack(list(found.values())))


def _numbers(values: str | bytes) -> Floats:
    try:
        if isinstance(values, bytes):
            return np.frombuffer(values, "<f4")
        return np.array(values.split(), np.float32)
    except ValueError:
        return np.zeros(0, np.float32)


def _lines(stream: IO[str]) -> Iterator[tuple[str, str]]:
    """word2vec's text format starts with two counts, and GloVe's does not."""
    gaps = None
    for raw in stream:
        line = raw.rstrip().replace("\t", " ")
        if not line or (gaps is None and _HEADER.match(f"{line}\n".encode(errors="replace"))):
            continue
        gaps = gaps or line.count(" ")
        # A few of GloVe's words hold spaces.
        *word, values = line.split(" ", max(1, line.count(" ") - gaps + 1))
        yield " ".join(word), values


def _binary(stream: IO[bytes], width: int) -> Iterator[tuple[str, bytes]]:
    while True:
        word = bytearray()
        while (byte := stream.read(1)) not in (b" ", b""):
            word += byte
        if not byte and not word.strip():
            return
        yield word.decode(errors="replace").strip(), stream.read(4 * width)
