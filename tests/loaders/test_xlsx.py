import datetime
import io
import tracemalloc
import zipfile
from collections import deque

import openpyxl
import pytest

from yunhan.loaders.tables import read_table
from yunhan.loaders.text import open_source

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
STRINGS_TYPE = (
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
    'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
)


def rows_of(path):
    with open_source(path) as source:
        yield from (list(row.cells.values()) for row in read_table(source, ()))


def rewritten(book, path, change):
    """Saves the book, after `change` has edited its parts."""
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    change(parts)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def as_excel_writes(path, items):
    """One row for each item. openpyxl puts a text in its cell, and Excel in a shared table."""
    row = '<row r="{0}" ht="20" customHeight="1"><c r="A{0}" t="s"><v>{1}</v></c></row>'
    rows = "".join(row.format(number + 1, number) for number in range(len(items)))

    def change(parts):
        parts["xl/sharedStrings.xml"] = f"<sst {MAIN}><si>{'</si><si>'.join(items)}</si></sst>"
        sheet = f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
        parts["xl/worksheets/sheet1.xml"] = sheet
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
            "</Types>", STRINGS_TYPE
        )

    return rewritten(openpyxl.Workbook(), path, change)


def test_shared_texts(tmp_path):
    items = [
        "<t>甲</t>",
        "<r><rPr><b/></rPr><t>粗</t></r><r><t>体</t></r>",
        '<t>汉</t><rPh sb="0" eb="1"><t>hàn</t></rPh>',
        "<t>a_x005F_x000D_b</t>",
    ]
    path = as_excel_writes(tmp_path / "a.xlsx", items)
    assert list(rows_of(path)) == [["甲"], ["粗体"], ["汉"], ["a_x000D_b"]]


def test_memory_does_not_grow_with_the_rows(tmp_path):
    def peak(count):
        path = as_excel_writes(tmp_path / "a.xlsx", [f"<t>句子{n}</t>" for n in range(count)])
        tracemalloc.start()
        last = deque(rows_of(path), maxlen=1).pop()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert last == [f"句子{count - 1}"]
        return most

    peak(1)  # loads the reader
    assert peak(6000) - peak(1500) < 4500 * 40  # bytes; an empty element alone takes 72


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (0.07, "0%", "7%"),
        (1, "0.00%", "100%"),
        (7, '0"%"', "7"),
        (datetime.date(2024, 3, 5), 'm"月"d"日"', "3月5日"),
        (datetime.time(8, 30), "h:mm", "8:30"),
        (45356, "0.00E+00", "3月5日"),  # becomes Chinese Excel's built-in format 58
    ],
)
def test_a_cell_reads_as_it_was_typed(tmp_path, value, format, text):
    book = openpyxl.Workbook()
    book.active.cell(1, 1, value).number_format = format

    def change(parts):
        parts["xl/styles.xml"] = parts["xl/styles.xml"].replace('numFmtId="11"', 'numFmtId="58"')

    assert list(rows_of(rewritten(book, tmp_path / "a.xlsx", change))) == [[text]]
