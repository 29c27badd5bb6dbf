"""Sentence pairs from files as people have them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.loaders import tables
from yunhan.loaders.labels import Label, LabelScheme, label_scheme
from yunhan.loaders.pair_columns import HYPOTHESIS, LABEL, NAMES, TEXT, Role, guess_columns
from yunhan.loaders.rows import Row, cell_text
from yunhan.loaders.text import source_name


@dataclass(frozen=True, slots=True)
class Pair:
    """`other` holds every column but the two sentences, and so the label as it was written."""

    line: int
    text: str
    hypothesis: str
    label: Label | None
    other: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that cannot be used. `error` names the cause and the repair, but not the line."""

    line: int
    error: str
    other: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class PairFormat:
    """What the user says about a file. A column or a sheet is a name, or a number from 1."""

    text_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    label_order: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    roles: tuple[Role, Role] = (TEXT, HYPOTHESIS)


def read_pairs(
    path: str | Path,
    format: PairFormat = PairFormat(),
    *,
    labelled: bool = False,
) -> Iterator[Pair | BadRow]:
    """Stream the rows of a file, or of standard input for `-`.

    A fault of the whole file raises `InputError` at once. Only damage further on, such as a gzip
    file cut short, raises it during iteration. Labels are read only if `labelled`.
    """
    sample, rows = _open(path, format, labelled)
    try:
        columns = _settle_columns(sample, format, labelled)
    except InputError as error:
        raise InputError(f"{source_name(path)} {error}.") from error
    scheme = None
    if labelled:
        # The last row can change what NO means. A pipe can be read only once.
        rereadable = len(sample) == tables.SAMPLE and str(path) != "-" and Path(path).is_file()
        labels = _raw_labels(_open(path, format, labelled)[1] if rereadable else sample, columns)
        scheme = label_scheme(labels, format.label_order)
    return (_pair(row, columns, scheme) for row in rows)


def _open(path: str | Path, format: PairFormat, labelled: bool) -> tuple[list[Row], Iterator[Row]]:
    options = (format.text_column, format.hypothesis_column, format.label_column)
    names = NAMES + [option for option in options if option and not option.isdecimal()]
    names += (name for role in format.roles for rank in role.ranks for name in rank.split())
    return tables.open_rows(
        path, names, encoding=format.encoding, sheet=format.sheet, patient=labelled
    )


class _Columns:
    """Finds a role's column row by row, since JSON objects need not share their keys."""

    def __init__(self, format: PairFormat) -> None:
        self._text, self._hypothesis = format.roles
        self._options = {
            self._text: format.text_column,
            self._hypothesis: format.hypothesis_column,
            LABEL: format.label_column,
        }
        self._find = lru_cache(self._search)

    def _search(self, role: Role, names: tuple[str, ...]) -> str | None:
        return role.find(names, self._options[role])

    def find(self, role: Role, row: Row) -> str | None:
        return self._find(role, tuple(row.cells))

    def require(self, role: Role, row: Row) -> str:
        if (column := self.find(role, row)) is None:
            raise role.missing(list(row.cells), self._options[role])
        return column

    def sentences(self, row: Row) -> tuple[str, str]:
        text, hypothesis = self.require(self._text, row), self.require(self._hypothesis, row)
        if text == hypothesis:
            raise InputError(f"would use {text!r} as both text and hypothesis; name two columns")
        return text, hypothesis

    def label(self, row: Row) -> object:
        column = self.find(LABEL, row)
        return None if column is None else row.cells[column]


def _settle_columns(sample: Sequence[Row], format: PairFormat, labelled: bool) -> _Columns:
    if not sample:
        raise InputError("has no pairs; check that it is the right file and was saved whole")
    usable = [row for row in sample if not row.error] or [row for row in sample if row.cells]
    if not usable:
        raise InputError(f"has no readable row: line {sample[0].line} {sample[0].error}")
    if all(name.isdecimal() for row in usable for name in row.cells):
        given = (format.text_column, format.hypothesis_column, format.label_column)
        if all(option is None or option.isdecimal() for option in given):
            text, hypothesis, label = guess_columns(usable, *given)
            format = replace(
                format, text_column=text, hypothesis_column=hypothesis, label_column=label
            )
    columns = _Columns(format)
    _require_in_some(usable, columns.sentences)
    if labelled or format.label_column is not None:
        _require_in_some(usable, lambda row: columns.require(LABEL, row))
    return columns


def _require_in_some(rows: Sequence[Row], check: Callable[[Row], object]) -> None:
    """Raise the first row's fault if every row has one."""
    for row in rows:
        with suppress(InputError):
            check(row)
            return
    check(rows[0])


def _raw_labels(rows: Iterable[Row], columns: _Columns) -> Iterator[object]:
    for row in rows:
        with suppress(InputError):
            if not row.error:
                yield columns.label(row)


def _pair(row: Row, columns: _Columns, scheme: LabelScheme | None) -> Pair | BadRow:
    other = dict(row.cells)
    try:
        text, hypothesis = (other.pop(column) for column in columns.sentences(row))
        if row.error:
            raise InputError(row.error)
        label = scheme.read(columns.label(row)) if scheme else None
        return Pair(row.line, _sentence(text), _sentence(hypothesis), label, other)
    except InputError as error:
        subject = "The row" if row.item is None else f"Item {row.item}"
        return BadRow(row.line, f"{subject} {row.error or error}.", other)


def _sentence(cell: object) -> str:
    if isinstance(cell, bool):
        raise InputError("has true or false where a sentence belongs; check its columns")
    return cell_text(cell)
