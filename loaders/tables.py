"""The rows of any file of records. `names` are the column names by which a header is known."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from yunhan.loaders import delimited, json_rows, rte
from yunhan.loaders.rows import Row, fold_name
from yunhan.loaders.text import OLD_OFFICE, ZIP, Source, decode, open_source

SAMPLE = 200


def open_rows(
    path: str | Path,
    names: Iterable[str],
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    patient: bool = False,
) -> tuple[list[Row], Iterator[Row]]:
    """The first rows, by which to judge the file, and then all its rows as a stream.

    A pipe that has paused gives a sample of one sound row, unless the caller is `patient`.
    """
    live = False

    def read() -> Iterator[Row]:
        nonlocal live
        with open_source(path) as source:
            live = source.live and not patient
            yield from _read_rows(source, names, encoding, sheet)

    sample = []
    for row in (rows := read()):
        sample.append(row)
        if len(sample) == SAMPLE or (live and not row.error):
            break
    return sample, chain(sample, rows)


def _read_rows(
    source: Source, names: Iterable[str], encoding: str | None, sheet: str | None
) -> Iterator[Row]:
    """A table, JSON or RTE's XML, whichever the suffix or else the content shows."""
    if is_workbook(source) or source.suffix in delimited.SUFFIXES:
        return read_table(source, names, encoding=encoding, sheet=sheet)
    text = decode(source, encoding)
    if source.suffix == ".xml" or rte.looks_like_xml(text.head):
        return rte.read_rte_rows(text)
    if source.suffix in json_rows.SUFFIXES or json_rows.looks_like_json(text.head):
        return json_rows.read_json_rows(text)
    return delimited.read_delimited(text, {*map(fold_name, names)})


def read_table(
    source: Source, names: Iterable[str], *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Row]:
    """A workbook or delimited text, with every cell as stripped text."""
    if is_workbook(source):
        from yunhan.loaders.xlsx import read_workbook

        return read_workbook(source, {*map(fold_name, names)}, sheet)
    return delimited.read_delimited(decode(source, encoding), {*map(fold_name, names)})


def is_workbook(source: Source) -> bool:
    return source.head.startswith((ZIP, OLD_OFFICE))
