"""CSV and TSV, read in such a way that a stray quote spoils one line at most."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain, islice, takewhile

from yunhan.kb.errors import InputError
from yunhan.loaders import grid
from yunhan.loaders.grid import Cells, Layout
from yunhan.loaders.rows import Row
from yunhan.loaders.text import DAMAGE, DAMAGE_MESSAGE, MAX_RECORD, Text

SUFFIXES = (".csv", ".tsv")

_SEPARATORS = "\t,;|"
_TYPED_SEPARATORS = "，；"  # every Chinese sentence has these, so only a header can vouch for them
_EXCEL_HINT = re.compile(f'(?i)"?sep=([{_SEPARATORS}])')
_MAX_QUOTED_LINES = 1000  # lines of one row that have a quote in them
_UNCLOSED = 'has a quote that does not close; close it, and write a quote inside quotes as ""'
_AMBIGUOUS = "has a quote that is stray or opens a cell of several lines; remove it, or use .xlsx"


def read_delimited(text: Text, names: Set[str]) -> Iterator[Row]:
    rest = text.lines()
    arrived = text.head.count("\n") if text.source.live else grid.SAMPLE
    lines = list(islice(rest, min(arrived, grid.SAMPLE)))
    separators = _SEPARATORS + _TYPED_SEPARATORS
    if hint := _EXCEL_HINT.match(text.head):
        separators, lines[0] = hint[1], "\n"
    samples = {separator: list(_split(lines, separator, None)) for separator in separators}
    separator = max(samples, key=lambda each: _plausibility(each, samples[each], names))
    # The sample may end within a long cell, whose lines say nothing of the table.
    sound = list(takewhile(lambda row: row.error != _UNCLOSED, samples[separator]))
    layout = grid.find_layout(
        sound if grid.most_known(sound, names) > 1 else samples[separator], names
    )
    if text.head.isascii() and _lost_its_chinese(samples[separator]):
        raise InputError(
            f"{text.source.name} has question marks in place of Chinese, which its encoding could "
            "not hold. Save it again from the original, as CSV UTF-8 or .xlsx."
        )
    rows = _split(chain(lines, rest), separator, layout.widths)
    return grid.named((_counted(row, layout, separator) for row in rows), layout)


def _plausibility(separator: str, sample: Sequence[Cells], names: Set[str]) -> tuple[int, ...]:
    if separator in _TYPED_SEPARATORS:
        return (any(2 * row.known(names) > max(2, row.filled) for row in sample),)
    widths = Counter(row.filled for row in sample if row.filled > 1)
    # Sentences hold commas, often the same number each, but hardly ever tabs.
    tabbed = separator == "\t" and 2 * widths.total() >= len(sample)
    return grid.most_known(sample, names) > 1, tabbed, max(widths.values(), default=0)


def _lost_its_chinese(sample: Sequence[Cells]) -> bool:
    lost = sum(sum("??" in value for value in row.values) > 1 for row in sample)
    return lost > 0 and 2 * lost >= len(sample)


def _counted(row: Cells, layout: Layout, separator: str) -> Cells:
    """Flag a row whose cells may have slipped out of their columns."""
    found, widths = len(row.values), layout.widths
    expected = len(layout.header.values) if layout.header else layout.width
    if found < widths.start:
        repair = f"separate its cells with {'tabs' if separator == chr(9) else repr(separator)}"
        repair += " or, if it is a note, delete it" * (found == 1)
    elif row.filled > expected or (found >= widths.stop and row.filled > layout.filled):
        repair = "put quotes around a cell that holds the separator"
    else:
        return row
    count = f"{found} cell{'s' * (found > 1)} where the table has {expected}"
    return Cells(row.line, row.values, row.error or f"has {count}; {repair}")


def _split(lines: Iterable[str], separator: str, widths: range | None) -> Iterator[Cells]:
    """The rows that hold data. `widths` says how many cells a sound row has, once known."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    rest = iter(lines)
    ahead: deque[str] = deque()
    number = 1

    def remember(line: str) -> str:
        ahead.append(line)
        return line

    def peek() -> Iterator[str]:
        size = quoted = 0
        for line in chain(ahead, map(remember, rest)):
            yield line
            size, quoted = size + len(line), quoted + ('"' in line)
            if size > MAX_RECORD or quoted == _MAX_QUOTED_LINES:
                return

    while first := ahead[0] if ahead else next(map(remember, rest), None):
        values, taken, error = first.split(separator), 1, None
        if '"' in first:
            quoted, reached = _unquote(peek(), separator)
            if quoted and _quoting_holds(quoted, list(islice(ahead, reached)), separator, widths):
                values, taken = quoted, reached
            elif separator != "\t" and first.count('"') % 2:
                error = _AMBIGUOUS if quoted and len(quoted) in (widths or ()) else _UNCLOSED
        if DAMAGE in "".join(ahead.popleft() for _ in range(taken)):
            values, error = [value.replace(DAMAGE, "\ufffd") for value in values], DAMAGE_MESSAGE
        cells = Cells(number, [value.strip().lstrip("\ufeff") for value in values], error)
        if not cells.aside:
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
    # A doubled quote shows that a program wrote the cell, as does a quote that begins its last
    # line. A comma before a space is prose, and so is one that ends a line, unless the table's last
    # column can be seen to be empty.
    written = any("\n" in value and ('"' in value or value[-1] == "\n") for value in values)
    prose = r",[ \n]" if values[-1] else ", "
    counts = [re.sub(prose, "", line).count(separator) + 1 for line in lines if line.strip()]
    whole = [count == len(values) for count in counts]
    rows_of_their_own = whole[0] and whole[-1] and 2 * sum(whole) > len(whole)
    return len(values) in widths and (written or not rows_of_their_own)
