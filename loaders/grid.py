"""Where a table sits in a grid of cells: its header, and the titles and notes around it."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import zip_longest
from statistics import mode

from yunhan.loaders.rows import Row, fold_name

SAMPLE = 100  # rows, among which the header is looked for

_NOTE = re.compile(
    r"(?i)(备注|備註|注释?|註釋?|[说說]明|(数据|资料|資料)?[来來]源|notes?|source)\s*[:：]|# |```"
)
_RULE = re.compile(r":?-+:?|")
_LONE_CELL = "has only one cell; check its separators or, if it is a title or a note, delete it"


@dataclass(frozen=True, slots=True)
class Cells:
    """A row that has not met its header yet."""

    line: int
    values: Sequence[str]
    error: str | None = None

    @property
    def filled(self) -> int:
        """The width without empty cells at the end."""
        width = len(self.values)
        while width and not self.values[width - 1]:
            width -= 1
        return width

    @property
    def lone(self) -> str | None:
        """Its only cell with text, if it has just one."""
        return "".join(self.values) if self.values.count("") == len(self.values) - 1 else None

    @property
    def aside(self) -> bool:
        """Whether it is blank, a rule or fence of Markdown, or a lone cell marked as a note."""
        return all(map(_RULE.fullmatch, self.values)) or bool(_NOTE.match(self.lone or ""))

    def known(self, names: Set[str]) -> int:
        """How many of these folded names it holds."""
        return len(names & {*map(fold_name, self.values)})


@dataclass(frozen=True, slots=True)
class Layout:
    """A table's header, if it has one, and the usual width and filled width of its rows."""

    header: Cells | None
    width: int
    filled: int

    @property
    def widths(self) -> range:
        if self.header is None:
            return range(self.filled, self.width + 1)
        return range(self.header.filled, max(self.width, len(self.header.values)) + 1)


def most_known(sample: Sequence[Cells], names: Set[str]) -> int:
    return max((row.known(names) for row in sample), default=0)


def find_layout(sample: Sequence[Cells], names: Set[str]) -> Layout:
    """The header is the row with most of `names`."""
    if not sample:
        return Layout(None, 0, 0)
    header: Cells | None = max(sample, key=lambda row: row.known(names))
    if most_known(sample, names) < 2:
        # One known name may be a word of the data, so it counts only where the table starts.
        usual = _usual(row.filled for row in sample)
        first = next(row for row in sample if row.filled >= usual)
        header = first if first.known(names) else None
    body = [row for row in sample if header is None or row.line > header.line] or sample
    if header and body[0].known(names - {*map(fold_name, header.values)}) >= max(
        2, header.known(names)
    ):
        header = replace(header, line=body[0].line)  # the same titles in a second language
    return Layout(header, _usual(len(r.values) for r in body), _usual(r.filled for r in body))


def named(rows: Iterable[Cells], layout: Layout) -> Iterator[Row]:
    """The rows below the header. Where there is none, the columns go by number."""
    header = layout.header or Cells(0, [""] * layout.filled)
    titles = header.values[: header.filled or layout.filled]
    columns = _columns(titles)
    spellings = {name.casefold(): name for name in columns}
    wording = sorted(map(str.casefold, titles))
    for row in rows:
        values = row.values[: row.filled]
        if row.line <= header.line:
            continue
        # Joining files repeats the header, and not always in its order.
        if values[0].casefold() in wording and sorted(map(str.casefold, values)) == wording:
            columns = [spellings.get(name.casefold(), name) for name in _columns(values)]
            continue
        cells = dict(zip_longest(columns, values[: len(columns)], fillvalue=""))
        for number, value in enumerate(values[len(columns) :], len(columns) + 1):
            if value:
                cells.setdefault(str(number), value)
        lone = layout.header is None and layout.filled > 2 and row.lone
        yield Row(row.line, cells, _LONE_CELL if lone else row.error)


def _columns(titles: Sequence[str]) -> list[str]:
    columns: dict[str, None] = {}
    for number, title in enumerate(titles, 1):
        name = title or str(number)
        columns[f"{name} ({number})" if name in columns else name] = None
    return list(columns)


def _usual(widths: Iterable[int]) -> int:
    """The commonest width. Rows of one cell are titles or scraps, unless there are no others."""
    return mode([width for width in widths if width > 1] or [1])
