"""Matching an interrupted output with its input, to go on after its last whole row."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from yunhan.engine.pipeline import Settings
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair
from yunhan.loaders.written import written_rows
from yunhan.rows import checked

_AFRESH = "or leave out --resume to start afresh"


class Checksums:
    """Ends each written row with the settings and the input that it came from, for `--resume`."""

    def __init__(self, settings: Settings, language: str = "") -> None:
        analyzer, search = settings.analyzer, settings.search
        self.settings = _crc(
            settings.model.name,
            analyzer if isinstance(analyzer, str) else analyzer.name,
            settings.two_way,
            search and (search.source.name, search.web.helpers),
            language,
        )

    def __call__(self, row: Pair | BadRow) -> str:
        sentences = (row.text, row.hypothesis) if isinstance(row, Pair) else None
        return f"{self.settings}-{_crc(row.line, sentences, row.other)}"


@dataclass(frozen=True, slots=True)
class Kept:
    """The part of an output that stands."""

    size: int = 0  # in bytes
    rows: int = 0
    bad_rows: int = 0


def skip_written(
    out: Path, rows: Iterator[Pair | BadRow], checksums: Checksums, revision: str | None
) -> Kept:
    """Take from `rows` those that `out` holds. Its last verdict must have `revision`, if given."""
    size = count = bad = 0
    judged = None
    for count, written in enumerate(written_rows(out), 1):
        if not written.checksum:
            raise InputError(
                f"row {count:,} of {out} was changed after it was written; delete it and the rows"
                f" after it, {_AFRESH}"
            )
        if not written.checksum.startswith(checksums.settings):
            raise InputError(
                f"{out} was judged with other settings; give the same model, analyzer, --strict,"
                f" --two-way, --web and --lang, {_AFRESH}"
            )
        if (row := next(rows, None)) is None:
            raise InputError(f"{out} has more rows than the input; give the same input, {_AFRESH}")
        if written.checksum != checksums(row := checked(row)):
            raise InputError(
                f"row {count:,} of {out} did not come from line {row.line} of this input; give the"
                f" same input and columns, {_AFRESH}"
            )
        size = written.end
        if isinstance(row, BadRow):
            bad += 1
        else:
            judged = written
    if revision and judged and judged.revision() != revision:
        raise InputError(
            f"{out} was judged with another graph (revision {judged.revision()}, and now"
            f" {revision}); check --store, add --accept-edits to go on with this one, {_AFRESH}"
        )
    return Kept(size, count, bad)


def _crc(*values: object) -> str:
    # Unlike repr, ascii does not depend on the Unicode version.
    return f"{zlib.crc32(ascii(values).encode()):08x}"
