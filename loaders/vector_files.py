"""word2vec and GloVe files."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import IO

import numpy as np
from numpy.typing import NDArray

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import normalise
from yunhan.loaders.text import Source, decode

COMMON_WORDS = 100_000  # vector files list words by falling frequency
_HEADER = re.compile(rb"\d+ (\d+)[ \r]*\n")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_DECIMAL = re.compile(r"-?\d*\.\d+(e-?\d+)?")


def vector_key(word: str) -> str:
    return normalise(word).lower()


def read_vectors(source: Source, wanted: Collection[str]) -> dict[str, NDArray[np.float32]]:
    """The commonest words of a file, and the wanted ones."""
    header = _HEADER.match(source.head)
    if header and _CONTROL.search(source.head):
        source.stream.readline()
        entries: Iterable[tuple[str, str | bytes]] = _binary(source.stream, int(header[1]))
    else:
        entries = _lines(decode(source).stream)
    found: dict[str, NDArray[np.float32]] = {}
    width = None
    for number, (word, values) in enumerate(entries, 1):
        key = vector_key(word)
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
    return found


def _numbers(values: str | bytes) -> NDArray[np.float32]:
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
        # A few of GloVe's words hold spaces, but a number there is one too many.
        *word, values = line.split(" ", max(1, line.count(" ") - gaps + 1))
        if len(word) > 1 and _DECIMAL.fullmatch(word[-1]):
            *word, values = line.split(" ", 1)
        yield " ".join(word), values


def _binary(stream: IO[bytes], width: int) -> Iterator[tuple[str, bytes]]:
    while True:
        word = bytearray()
        while (byte := stream.read(1)) not in (b" ", b""):
            word += byte
        if not byte and not word.strip():
            return
        yield word.decode(errors="replace").strip(), stream.read(4 * width)
