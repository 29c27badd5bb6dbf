"""The whole rows of a results file that may have been cut off at any byte."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.loaders import json_rows

_JSON_OPENINGS = (b'{"label": "', b'{"error": "')
_CHECKSUM = rb"([0-9a-f]{8}-[0-9a-f]{8})"
_JSON_END = re.compile(rb'"checksum": "%s"\}\n' % _CHECKSUM)
_TABLE_END = re.compile(rb"[,\t]%s\r\n" % _CHECKSUM)
_SEPARATORS = {".csv": b",", ".tsv": b"\t"}


@dataclass(frozen=True, slots=True)
class WrittenRow:
    end: int  # the bytes of the file up to here
    checksum: str | None  # None if the row is not as it was written
    content: bytes
    separator: bytes | None  # None for JSON

    def revision(self) -> str:
        """The graph's revision, for a row that has a verdict."""
        if self.separator:
            return self.content.rsplit(self.separator, 2)[1].decode(errors="replace")
        try:
            return str(json.loads(self.content)["kb_revision"])
        except (ValueError, KeyError):
            return ""


def written_rows(path: Path) -> Iterator[WrittenRow]:
    """Nothing for an absent file. A last row without its line end is left out."""
    suffix = path.suffix.lower()
    if suffix not in (*json_rows.SUFFIXES, *_SEPARATORS):
        raise InputError(f"--resume cannot continue {path}; write to a .jsonl, .csv or .tsv file")
    return _rows(path, _SEPARATORS.get(suffix)) if path.is_file() else iter(())


def _rows(path: Path, separator: bytes | None) -> Iterator[WrittenRow]:
    header = codecs.BOM_UTF8 + (separator or b"").join((b"line", b"text", b"hypothesis", b"label"))
    ending = _TABLE_END if separator else _JSON_END
    with path.open("rb") as file:
        head = file.read(len(header))
        openings = (header,) if separator else _JSON_OPENINGS
        if not any(each.startswith(head[: len(each)]) for each in openings):
            raise InputError(f"{path} was not written by `yunhan judge`; name another --out")
        file.seek(0)
        records = _quoted(file) if separator else file
        end = len(next(records, b"")) if separator else 0
        for record in records:
            if record.endswith(b"\n"):
                end += len(record)
                found = ending.search(record[-40:])
                yield WrittenRow(end, found[1].decode() if found else None, record, separator)


def _quoted(lines: Iterable[bytes]) -> Iterator[bytes]:
    """A line break ends a record where the quotes so far are even, since a cell doubles its own."""
    parts: list[bytes] = []
    quotes = 0
    for line in lines:
        parts.append(line)
        quotes += line.count(b'"')
        if quotes % 2 == 0:
            yield b"".join(parts)
            parts = []
