"""Rows of CSV, TSV and xlsx, under the header that holds names which the caller knows."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from statistics import mode

from yunhan.kb.errors import InputError
from yunhan.loaders.delimited import Cells, split_lines
from yunhan.loaders.rows import Row, fold_name
from yunhan.loaders.text import Source, Text, decode

_SAMPLE = 100
_SEPARATORS = "\t,;|"
_LONE_CELL = "has only one cell; check its separators or, if it is a title, put a header below it"
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class _Layout:
    """A table's header, if it has one, and the usual width and filled width of its rows."""

    header: Cells | None
    width: int
    filled: int

    @property
    def widths(self) -> range:
        if self.header is None:
            return range(self.filled, self.width + 1)
        return range(self.header.filled, max(self.width, len(self.header.values)) + 1)


def read_table(
    source: Source, names: Collection[str], *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Row]:
    """The rows of a workbook or of delimited text, with every cell as stripped text.

    The header is the row near the top with most of `names`, compared by `fold_name`. Rows above it
    are titles. Where there is none, the columns go by number.
    """
    if is_workbook(source):
        return _read_workbook(source, names, sheet)
    return read_delimited(decode(source, encoding), names)


def is_workbook(source: Source) -> bool:
    return source.head.startswith((_ZIP, _OLD_OFFICE))


def read_delimited(text: Text, names: Collection[str]) -> Iterator[Row]:
    lines = list(islice(text.stream, _SAMPLE))
    samples = {separator: list(split_lines(lines, separator, None)) for separator in _SEPARATORS}
    separator = max(samples, key=lambda each: _plausibility(each, samples[each], names))
    layout = _layout(samples[separator], names)
    rows = split_lines(chain(lines, text.stream), separator, layout.widths)
    return _named((_counted(row, layout, separator) for row in rows), layout)


def _read_workbook(source: Source, names: Collection[str], wanted: str | None) -> Iterator[Row]:
    from yunhan.loaders.xlsx import open_sheets

    if source.head.startswith(_OLD_OFFICE):
        raise InputError(
            f"{source.name} is an old .xls file or has a password. Save it as a plain .xlsx."
        )
    with open_sheets(source) as sheets:
        if wanted is None:
            chosen = [sheet for sheet in sheets if sheet.visible]
        else:
            chosen = [sheet for sheet in sheets if sheet.name.casefold() == wanted.casefold()]
            chosen = chosen or [sheet for n, sheet in enumerate(sheets, 1) if str(n) == wanted]
            if not chosen:
                listed = ", ".join(sheet.name for sheet in sheets)
                raise InputError(f"{source.name} has no sheet {wanted!r}. Its sheets: {listed}.")
        samples = {sheet: rows for sheet in chosen if (rows := list(islice(sheet, _SAMPLE)))}
        known = {sheet: min(2, _most_known(rows, names)) for sheet, rows in samples.items()}
        tables = [sheet for sheet in samples if known[sheet] == max(known.values())]
        if len(tables) > 1:
            listed = ", ".join(sheet.name for sheet in tables)
            raise InputError(f"{source.name} has several tables: {listed}. Pick one with --sheet.")
        for sheet in tables:
            yield from _named(sheet, _layout(samples[sheet], names))


def _known(row: Cells, names: Collection[str]) -> int:
    return len({*map(fold_name, row.values)} & {*map(fold_name, names)} - {""})


def _most_known(sample: Sequence[Cells], names: Collection[str]) -> int:
    return max((_known(row, names) for row in sample), default=0)


def _plausibility(
    separator: str, sample: Sequence[Cells], names: Collection[str]
) -> tuple[int, ...]:
    widths = Counter(row.filled for row in sample if row.filled > 1)
    # Sentences hold commas, often the same number each, but hardly ever tabs.
    tabbed = separator == "\t" and 2 * widths.total() >= len(sample)
    return _most_known(sample, names) > 1, tabbed, max(widths.values(), default=0)


def _layout(sample: Sequence[Cells], names: Collection[str]) -> _Layout:
    if not sample:
        return _Layout(None, 0, 0)
    header: Cells | None = max(sample, key=lambda row: _known(row, names))
    if _most_known(sample, names) < 2:
        # One known name may be a word of the data, so it counts only where the table starts.
        usual = _usual(row.filled for row in sample)
        first = next(row for row in sample if row.filled >= usual)
        header = first if _known(first, names) else None
    body = [row for row in sample if header is None or row.line > header.line] or sample
    return _Layout(header, _usual(len(r.values) for r in body), _usual(r.filled for r in body))


def _usual(widths: Iterable[int]) -> int:
    """The commonest width. Rows of one cell are titles or scraps, unless there are no others."""
    return mode([width for width in widths if width > 1] or [1])


def _counted(row: Cells, layout: _Layout, separator: str) -> Cells:
    """Flag a row whose cells may have slipped out of their columns."""
    found, widths = len(row.values), layout.widths
    expected = len(layout.header.values) if layout.header else layout.width
    if found < widths.start:
        repair = f"separate its cells with {'tabs' if separator == chr(9) else repr(separator)}"
    elif row.filled > expected or (found >= widths.stop and row.filled > layout.filled):
        repair = "put quotes around a cell that holds the separator"
    else:
        return row
    count = f"{found} cell{'s' * (found > 1)} where the table has {expected}"
    return Cells(row.line, row.values, row.error or f"has {count}; {repair}")


def _named(rows: Iterable[Cells], layout: _Layout) -> Iterator[Row]:
    header = layout.header or Cells(0, [""] * layout.filled)
    titles = header.values[: header.filled or layout.filled]
    columns: list[str] = []
    for number, title in enumerate(titles, 1):
        name = title or str(number)
        columns.append(f"{name} ({number})" if name in columns else name)
    for row in rows:
        values = row.values[: row.filled]
        # Joining files repeats the header.
        if row.line <= header.line or values == titles:
            continue
        cells = dict(zip_longest(columns, values[: len(columns)], fillvalue=""))
        for number, value in enumerate(values[len(columns) :], len(columns) + 1):
            if value:
                cells.setdefault(str(number), value)
        lone = layout.header is None and row.filled == 1 and layout.filled > 2
        yield Row(row.line, cells, _LONE_CELL if lone else row.error)
