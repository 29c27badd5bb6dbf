"""Bytes to text: a file or standard input, gzipped or not, read as a stream."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from yunhan.kb.errors import InputError

# Stands for bytes that do not decode. U+FFFD would not do, because real files contain it.
DAMAGE = "\udcff"
DAMAGE_MESSAGE = "has bytes that are not in the file's encoding; retype them, or pass --encoding"
_MARK_DAMAGE = "yunhan.mark_damage"
codecs.register_error(_MARK_DAMAGE, lambda error: (DAMAGE, getattr(error, "end", 0)))

_HEAD_BYTES = 1 << 16
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "big5"]


@dataclass(frozen=True, slots=True)
class Source:
    """An open input. `stream` is still at the start, and `head` previews it."""

    name: str
    suffix: str
    head: bytes
    stream: IO[bytes]


@dataclass(frozen=True, slots=True)
class Text:
    """A decoded `Source`. Lines end in "\\n", and undecodable bytes read as `DAMAGE`."""

    head: str
    stream: IO[str]


def source_name(path: str | Path) -> str:
    return "Standard input" if str(path) == "-" else str(path)


@contextmanager
def open_source(path: str | Path) -> Iterator[Source]:
    """Open a file, or standard input for `-`, and undo gzip."""
    name = source_name(path)
    with ExitStack() as stack:
        try:
            file = (
                sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            )
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
        previewed = _Previewed(file, name)
        if previewed.head.startswith(b"\x1f\x8b"):
            previewed = _Previewed(gzip.GzipFile(fileobj=io.BufferedReader(previewed)), name)
        suffix = Path(name.lower().removesuffix(".gz")).suffix
        yield Source(name, suffix, previewed.head, io.BufferedReader(previewed))


def decode(source: Source, encoding: str | None = None) -> Text:
    """Read a source as text, in the given encoding or the one that its head suggests."""
    head = _whole_characters(source.head)
    encoding = encoding or _detect(head, source.name)
    try:
        if codecs.lookup(encoding).name == "utf-8":
            encoding = "utf-8-sig"
        preview = io.TextIOWrapper(io.BytesIO(head), encoding, _MARK_DAMAGE).read()
    except LookupError as error:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, gbk or utf-16.") from error
    except UnicodeError as error:
        raise InputError(f"{source.name} is not in {encoding}: {error}.") from error
    if 5 * preview.count(DAMAGE) > sum(not char.isascii() for char in preview):
        raise InputError(f"{source.name} is not in that encoding. Pass another --encoding.")
    return Text(preview, io.TextIOWrapper(source.stream, encoding, _MARK_DAMAGE))


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A whole document."""
    with open_source(path) as source:
        text = decode(source, encoding).stream.read()
    if DAMAGE in text:
        line = text.count("\n", 0, text.index(DAMAGE)) + 1
        raise InputError(f"{source.name}, line {line}: {DAMAGE_MESSAGE}.")
    return text


def _detect(head: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(head, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise InputError(
            f"{name} is not text in UTF-8, GBK, Big5 or UTF-16 with a byte-order mark, or has "
            "damaged bytes. Save it as UTF-8, or pass --encoding."
        )
    return match.encoding


def _whole_characters(head: bytes) -> bytes:
    """Cut where no character is split: after a byte below "0", at an even length."""
    if len(head) < _HEAD_BYTES:
        return head
    whole = re.match(rb"(?s)(?:..)*.[\x00-\x2f]", head)
    return whole[0] if whole else head


class _Previewed(io.RawIOBase):
    """Reads a stream's head ahead of time and serves it again, since a pipe cannot rewind."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name
        with self._reading():
            self.head: bytes = file.read(_HEAD_BYTES)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._reading():
            return self._unread.readinto(buffer) or int(self._file.readinto1(buffer))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{self._name} is damaged: {error}. Copy it again.") from error
