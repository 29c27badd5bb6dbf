"""Lines of CSV or TSV to cells, in such a way that a stray quote spoils one line at most."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from yunhan.loaders.cursor import MAX_RECORD
from yunhan.loaders.text import DAMAGE, DAMAGE_MESSAGE

_MAX_LINES_IN_ROW = 1000
_UNCLOSED = 'has a quote that does not close; close it, and write a quote inside quotes as ""'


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


def split_lines(lines: Iterable[str], separator: str, widths: range | None) -> Iterator[Cells]:
    """The rows that are not blank. `widths` says how many cells a sound row has, once known."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    rest = iter(lines)
    ahead: deque[str] = deque()
    number = 1

    def peek() -> Iterator[str]:
        yield from ahead
        for line in islice(rest, _MAX_LINES_IN_ROW - len(ahead)):
            ahead.append(line)
            yield line

    while first := next(peek(), None):
        values, taken, error = first.split(separator), 1, None
        if '"' in first:
            quoted, reached = _unquote(peek(), separator)
            if quoted and _quoting_holds(quoted, list(islice(ahead, reached)), separator, widths):
                values, taken = quoted, reached
            elif separator != "\t" and first.count('"') % 2:
                error = _UNCLOSED
        if DAMAGE in "".join(ahead.popleft() for _ in range(taken)):
            values, error = [value.replace(DAMAGE, "\ufffd") for value in values], DAMAGE_MESSAGE
        cells = Cells(number, [value.strip().lstrip("\ufeff") for value in values], error)
        if cells.filled:
            yield cells
        number += taken


def _unquote(lines: Iterable[str], separator: str) -> tuple[list[str] | None, int]:
    """The first row by the rules of CSV, or None if it breaks them, and the lines it reached."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None, reader.line_num


def _quoting_holds(
    values: list[str], lines: list[str], separator: str, widths: range | None
) -> bool:
    """Whether the quotes enclose cells, or are two stray ones that happen to pair up."""
    if widths is None:
        return True
    if len(lines) == 1:
        # Most TSV is written with no quoting at all.
        return len(values) in widths or separator != "\t" or lines[0].count("\t") + 1 not in widths
    # A doubled quote shows that a program wrote the cell, and a comma before a space is prose.
    # So is one that ends a line, unless the table's last column can be seen to be empty.
    escaped = any("\n" in value and '"' in value for value in values)
    prose = r",[ \n]" if values[-1] else ", "
    counts = [re.sub(prose, "", line).count(separator) + 1 for line in lines if line.strip()]
    rows_of_their_own = 2 * sum(count in widths for count in counts) > len(counts)
    return len(values) in widths and (escaped or not rows_of_their_own)
