"""Excel workbooks, read and written through openpyxl."""

import re
import shutil
import warnings
from collections.abc import Iterator, Sequence, Set
from contextlib import closing, contextmanager
from datetime import date, datetime, time
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS

from yunhan.kb.errors import InputError
from yunhan.loaders import grid
from yunhan.loaders.grid import Cells
from yunhan.loaders.rows import Row
from yunhan.loaders.text import OLD_OFFICE, Source
from yunhan.loaders.xlsx_parts import SharedStrings, children

MAX_ROWS = 1_048_576
_MAX_CELL = 32_767
_MAX_EXACT = 10**15
# What XML cannot carry goes in Excel's own _x001B_ escapes, as must text that looks like one.
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# Chinese Excel's built-in date formats, which openpyxl takes for plain numbers.
_CHINESE_DATES = (
    dict.fromkeys((27, 36, 50, 52, 57), "y年m月")
    | dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日")
    | {31: "y年m月d日"}
)
_PERCENT = re.compile(r'[0#]%(?!")')


def read_workbook(source: Source, names: Set[str], wanted: str | None) -> Iterator[Row]:
    """The rows of the wanted sheet, or else of the one that has a table."""
    if source.head.startswith(OLD_OFFICE):
        raise InputError(
            f"{source.name} is an old .xls file or has a password. Save it as a plain .xlsx."
        )
    with TemporaryFile() as file, closing(SharedStrings()) as strings:
        # A zip file is read from its end, which a pipe does not allow.
        shutil.copyfileobj(source.stream, file)
        with _reading(source.name):
            book = _Book(file, strings, source.name)
        sheets = {name: book.rows(name) for name in book.choose(wanted)}
        samples = {name: list(islice(rows, grid.SAMPLE)) for name, rows in sheets.items()}
        known = {name: min(2, grid.most_known(s, names)) for name, s in samples.items() if s}
        tables = [name for name in known if known[name] == max(known.values())]
        if len(tables) > 1:
            listed = ", ".join(tables)
            raise InputError(f"{source.name} has several tables: {listed}. Pick one with --sheet.")
        for name in tables:
            layout = grid.find_layout(samples[name], names)
            yield from grid.named(chain(samples[name], sheets[name]), layout)


class _Book:
    """The steps of `load_workbook`, which even when read-only keeps a kilobyte for each row."""

    def __init__(self, file: IO[bytes], strings: SharedStrings, name: str) -> None:
        reader: Any = ExcelReader(file, read_only=True, keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        if part := reader.package.find(SHARED_STRINGS):
            strings.load(reader.archive.open(part.PartName[1:]))
        self._reader, self._strings, self._name = reader, strings, name
        self._sheets = {sheet.name: (sheet, link) for sheet, link in reader.parser.find_sheets()}
        own = enumerate(reader.wb._number_formats, BUILTIN_FORMATS_MAX_SIZE)
        codes = BUILTIN_FORMATS | _CHINESE_DATES | dict(own)
        styles = [style.numFmtId for style in reader.wb._cell_styles]
        self._formats = {style: codes.get(id, "") for style, id in enumerate(styles)}
        chinese = (style for style, id in enumerate(styles) if id in _CHINESE_DATES)
        self._date_styles = {*reader.wb._date_formats, *chinese}

    def choose(self, wanted: str | None) -> list[str]:
        """The sheet with this name or number, or else all that are visible."""
        if wanted is None:
            return [name for name, (sheet, _) in self._sheets.items() if sheet.state == "visible"]
        chosen = [name for name in self._sheets if name.casefold() == wanted.casefold()]
        chosen += [name for number, name in enumerate(self._sheets, 1) if str(number) == wanted]
        if not chosen:
            listed = ", ".join(self._sheets)
            raise InputError(f"{self._name} has no sheet {wanted!r}. Its sheets: {listed}.")
        return chosen[:1]

    def rows(self, name: str) -> Iterator[Cells]:
        rows = self._rows(self._sheets[name][1].target)
        while True:
            with _reading(self._name):
                row = next(rows, None)
            if row is None:
                return
            if not row.aside:
                yield row

    def _rows(self, part: str) -> Iterator[Cells]:
        book, xml = self._reader.wb, self._reader.archive.open(part)
        options = (book.epoch, self._date_styles, book._timedelta_formats)
        parser: Any = WorkSheetParser(xml, self._strings, True, *options)
        for element in children(xml, "sheetData", "row"):
            line, cells = parser.parse_row(element)
            parser.row_dimensions.clear()
            texts = {
                cell["column"]: _shown(cell["value"], self._formats.get(cell["style_id"], ""))
                for cell in cells
                if cell["value"] is not None
            }
            yield Cells(line, [texts.get(n + 1, "") for n in range(max(texts, default=0))])


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        # openpyxl warns of styles and extensions that it would lose on saving.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except Exception as error:  # A damaged workbook raises a dozen unrelated kinds.
        message = f"{name} is damaged or is not an Excel workbook. Save it again as .xlsx or CSV."
        raise InputError(message) from error


def _shown(value: object, format: str) -> str:
    """What was typed. Excel stores 50% as 0.5, and 3月5日 as a day of the current year."""
    match value:
        case str():
            return unescape(value).strip()
        case bool():
            return str(value).upper()
        case int() | float() if _PERCENT.search(format):
            return f"{100 * value:.13g}%"
        case float():
            return f"{value:.15g}"
        case datetime() if value.time() == time():
            parts = zip((value.year, value.month, value.day), "年月日", strict=True)
            in_chinese = "".join(f"{number}{unit}" for number, unit in parts if unit in format)
            return in_chinese or date.isoformat(value)
        case time() if not value.second:
            return f"{value.hour}:{value.minute:02}"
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
