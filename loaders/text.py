"""Bytes to text: a file or standard input, gzipped or not, read as a stream."""

import codecs
import gzip
import io
import select
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from yunhan.kb.errors import InputError

# Stands for bytes that do not decode. U+FFFD would not do, because real files contain it.
DAMAGE = "\udcff"
DAMAGE_MESSAGE = "has bytes that are not in the file's encoding; retype them, or pass --encoding"
_MARK_DAMAGE = "yunhan.mark_damage"
codecs.register_error(_MARK_DAMAGE, lambda error: (DAMAGE, getattr(error, "end", 0)))

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MAX_RECORD = 8_000_000  # characters: the longest text that is judged, in JSON's \u escapes

_NOT_PLAIN = (ZIP, OLD_OFFICE, b"%PDF-", b"{\\rtf")
_HEAD_BYTES = 1 << 16
_PATIENCE = 0.5  # seconds for a pipe to fill the head, once its first line has come
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5")
_CLEAR_LEAD = 0.05  # in chardet's confidence


@dataclass(frozen=True, slots=True)
class Source:
    """An open input. `stream` is still at the start, and `head` previews it.

    If it is `live`, the head is all that a pipe has sent so far, and reading further would wait.
    """

    name: str
    suffix: str
    head: bytes
    stream: IO[bytes]
    live: bool


@dataclass(frozen=True, slots=True)
class Text:
    """A decoded `Source`. Lines end in "\\n", and undecodable bytes read as `DAMAGE`."""

    source: Source
    head: str
    stream: IO[str]

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(iter(lambda: self.stream.readline(MAX_RECORD + 1), ""), 1):
            if len(line) > MAX_RECORD:
                raise InputError(
                    f"{self.source.name}, line {number}: has over {MAX_RECORD:,} characters; "
                    "put each record on a line of its own."
                )
            yield line

    def check(self, piece: str, line: int = 1) -> None:
        """Refuse damage in a piece of the text that starts on this line."""
        if DAMAGE in piece:
            line += piece.count("\n", 0, piece.index(DAMAGE))
            raise InputError(f"{self.source.name}, line {line}: {DAMAGE_MESSAGE}.")


def source_name(path: str | Path) -> str:
    return "Standard input" if str(path) == "-" else str(path)


def stem(path: str | Path) -> str:
    """`words` for `words.txt` and for `words.TXT.GZ`."""
    path = Path(path)
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


@contextmanager
def open_source(path: str | Path) -> Iterator[Source]:
    """Open a file, or standard input for `-`, and undo gzip."""
    name = source_name(path)
    with ExitStack() as stack:
        try:
            file = _stdin() if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
        previewed = _Previewed(file, name)
        if previewed.head.startswith(b"\x1f\x8b"):
            previewed = _Previewed(gzip.GzipFile(fileobj=io.BufferedReader(previewed)), name)
        suffix = Path(name.lower().removesuffix(".gz")).suffix
        yield Source(name, suffix, previewed.head, io.BufferedReader(previewed), previewed.live)


def decode(source: Source, encoding: str | None = None) -> Text:
    """Read a source as text, in the given encoding or the one that its head suggests."""
    if source.head.startswith(_NOT_PLAIN):
        raise InputError(f"{source.name} is not plain text. Save its text as a .txt file.")
    encoding = encoding or _detect(source)
    try:
        if codecs.lookup(encoding).name == "utf-8":
            encoding = "utf-8-sig"
        preview = io.TextIOWrapper(io.BytesIO(source.head), encoding, _MARK_DAMAGE).read()
    except LookupError as error:
        raise InputError(f"Unknown encoding {encoding!r}. Try utf-8, gbk or utf-16.") from error
    except UnicodeError as error:
        raise InputError(f"{source.name} is not in {encoding}: {error}.") from error
    preview = preview.removesuffix(DAMAGE)  # the head may end within a character
    if 5 * preview.count(DAMAGE) > sum(not char.isascii() for char in preview):
        raise _unreadable(source, f"is not text in {encoding.removesuffix('-sig')}")
    return Text(source, preview, io.TextIOWrapper(source.stream, encoding, _MARK_DAMAGE))


def read_text(path: str | Path, encoding: str | None = None, *, limit: int) -> str:
    """A whole document. One of more than `limit` characters is refused without being read on."""
    with open_source(path) as source:
        text = decode(source, encoding)
        whole = text.stream.read(limit + 1)
    if len(whole) > limit:
        raise InputError(f"{source.name} is over the limit of {limit:,} characters. Split it.")
    text.check(whole)
    return whole


def _stdin() -> object:
    """Unbuffered, since Python aborts at exit if a thread is waiting inside `sys.stdin.buffer`."""
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)


def _detect(source: Source) -> str:
    from chardet import detect_all

    best, *others = detect_all(
        source.head, True, include_encodings=_ENCODINGS, no_match_encoding="utf-8"
    )
    if best["encoding"] is None:
        raise _unreadable(source, "is not text in UTF-8, GBK, Big5 or UTF-16")
    # A few words of GBK often pass for Big5, which is much the rarer.
    close = others and best["confidence"] - others[0]["confidence"] < _CLEAR_LEAD
    if close and best["encoding"].lower().startswith("big5"):
        raise _unreadable(source, "has too little Chinese to tell GBK from Big5")
    return best["encoding"]


def _unreadable(source: Source, cause: str) -> InputError:
    return InputError(f"{source.name} {cause}. Save it as UTF-8, or pass --encoding.")


class _Previewed(io.RawIOBase):
    """Reads a stream's head ahead of time and serves it again, since a pipe cannot rewind."""

    def __init__(self, file: Any, name: str) -> None:
        self._file, self._name = file, name
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self.head, self.live = b"", False
        deadline = None
        with self._reading():
            while not self.live and (more := self._read(_HEAD_BYTES - len(self.head))):
                self.head += more
                if b"\n" in self.head and len(self.head) < _HEAD_BYTES:
                    deadline = deadline or time.monotonic() + _PATIENCE
                    self.live = not self._arrives_by(deadline)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._reading():
            data = self._unread.read(len(buffer)) or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _arrives_by(self, deadline: float) -> bool:
        # Gzip has no descriptor to watch, and Windows watches only sockets. Both simply wait.
        with suppress(OSError, ValueError):
            return bool(select.select([self._file], [], [], max(0, deadline - time.monotonic()))[0])
        return True

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{self._name} is damaged: {error}. Copy it again.") from error
