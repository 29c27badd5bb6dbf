"""Excel workbooks, read and written through openpyxl."""

import re
import shutil
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils.escape import unescape

from yunhan.kb.errors import InputError
from yunhan.loaders.delimited import Cells
from yunhan.loaders.text import Source

MAX_ROWS = 1_048_576
_MAX_CELL = 32_767
_MAX_EXACT = 10**15
# What XML cannot carry goes in Excel's own _x001B_ escapes, as must text that looks like one.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class Sheet:
    """A worksheet, whose rows that are not blank can be read more than once."""

    def __init__(self, worksheet: Any, file_name: str) -> None:
        # Some programs record a wrong size, at which openpyxl would stop.
        worksheet.reset_dimensions()
        self._worksheet, self._file_name = worksheet, file_name
        self.name: str = worksheet.title
        self.visible: bool = worksheet.sheet_state == "visible"

    def __iter__(self) -> Iterator[Cells]:
        rows = self._worksheet.iter_rows(values_only=True)
        for line in count(1):
            with _reading(self._file_name):
                values = next(rows, None)
            if values is None:
                return
            cells = Cells(line, [_text(value) for value in values])
            if cells.filled:
                yield cells


@contextmanager
def open_sheets(source: Source) -> Iterator[list[Sheet]]:
    # A zip file is read from its end, which a pipe does not allow.
    with TemporaryFile() as file:
        shutil.copyfileobj(source.stream, file)
        with _reading(source.name):
            workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        with closing(workbook):
            yield [Sheet(worksheet, source.name) for worksheet in workbook.worksheets]


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        # openpyxl warns of styles and extensions that it would lose on saving.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except Exception as error:  # A damaged workbook raises a dozen unrelated kinds.
        message = f"{name} is damaged or is not an Excel workbook. Save it again as .xlsx or CSV."
        raise InputError(message) from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return unescape(value).strip()
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            return date.isoformat(value)
    return str(value)


class WorkbookWriter:
    """Streams rows to a temporary file. The first is the header, repeated on each further sheet."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._workbook = Workbook(write_only=True)
        self._sheet = self._workbook.create_sheet()
        self._header: Sequence[object] = ()
        self._rows = 0

    def append(self, values: Sequence[object]) -> None:
        if self._rows == MAX_ROWS:
            self._sheet, self._rows = self._workbook.create_sheet(), 0
            self.append(self._header)
        self._header = self._header or values
        self._sheet.append([self._cell(value) for value in values])
        self._rows += 1

    def close(self) -> None:
        self._workbook.save(self._path)

    def _cell(self, value: object) -> object:
        if isinstance(value, int) and abs(value) >= _MAX_EXACT:
            value = str(value)
        if not isinstance(value, str):
            return value
        text = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        # Excel counts UTF-16 units.
        if len(units := text.encode("utf-16-le")) > 2 * _MAX_CELL:
            text = units[: 2 * (_MAX_CELL - 1)].decode("utf-16-le", "ignore") + "…"
        cell = WriteOnlyCell(self._sheet, text)
        cell.data_type = "s"
        if text.startswith(("=", "+", "-", "@")):
            # Keeps it text after someone edits the cell, too.
            cell.quotePrefix = True
        return cell
