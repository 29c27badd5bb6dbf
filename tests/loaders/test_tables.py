import csv
import datetime
import io
import random

import openpyxl
import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.tables import read_table
from yunhan.loaders.text import open_source

NAMES = ["word", "relation", "target"]
FACT = {"word": "狗", "relation": "上位", "target": "动物"}


def rows_of(path, **options):
    with open_source(path) as source:
        return list(read_table(source, NAMES, **options))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "table.txt").write_bytes(text.encode())
        return rows_of(tmp_path / "table.txt")

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "table.xlsx")
        return tmp_path / "table.xlsx"

    return workbook


@pytest.mark.parametrize("separator", ",\t;|")
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("word,relation,target\n狗,上位,动物", 2),
        ("词表\n\nword,relation,target\n\n 狗 , 上位,动物\n,,\n", 5),
        ("word,3 rows,\nword,relation,target,\n狗,上位,动物,\n", 3),
        ("word,relation,target\n\ufeffword,relation,target\n狗,上位,动物,,,\n", 3),
        ('"word","relation","target"\r\n"狗", "上位","动物"\r\n', 2),
    ],
)
def test_the_header_is_found(read, separator, text, line):
    [row] = read(text.replace(",", separator))
    assert (row.line, row.cells, row.error) == (line, FACT, None)


def test_columns_without_a_name_of_their_own_go_by_number(read):
    assert read("狗,动物\n")[0].cells == {"1": "狗", "2": "动物"}
    assert read(",word,word\n0,狗,犬\n")[0].cells == {"1": "0", "word": "狗", "word (3)": "犬"}


def test_a_known_name_in_the_data_makes_no_header(read):
    assert len(read("狗,dog\n词,word\n猫,cat\n")) == 3


def test_a_title_without_a_header_is_reported(read):
    assert [bool(row.error) for row in read("词表,,\n狗,上位,动物\n")] == [True, False]


@pytest.mark.parametrize("bad", ["狗,动物", "狗,上,位,动物", '"狗,上位,动物', '"狗,犬",动物'])
def test_a_row_whose_cells_may_have_slipped_is_flagged(read, bad):
    rows = read(f"word,relation,target\n狗,上位,动物\n{bad}\n狗,上位,动物\n")
    assert [(row.line, bool(row.error)) for row in rows] == [(2, False), (3, True), (4, False)]


def test_a_stray_comma_is_noticed_beside_an_empty_last_column(read):
    rows = read("word,target,note\n狗,动物,\n猫,动,物,\n马,动物,\n")
    assert [bool(row.error) for row in rows] == [False, True, False]


def test_tsv_without_quoting_keeps_its_quotes(read):
    cells = [['"甲', "乙", "丙"], ['甲"', "乙", "丙"], ['"甲', '乙"', "丙"], ['"甲"说', "乙", "丙"]]
    rows = read("".join("\t".join(row) + "\n" for row in [NAMES, *cells]))
    assert [(list(row.cells.values()), row.error) for row in rows] == [(c, None) for c in cells]


@pytest.mark.parametrize("separator", ",\t")
def test_what_a_csv_writer_wrote_comes_back(read, separator):
    rng = random.Random(1)
    pieces = ["甲", "乙", "a b", '"', "，", ";", "x\ny"]
    cells = [["".join(rng.choices(pieces, k=4)) for _ in NAMES] for _ in range(300)]
    cells += [[f"甲{separator}乙", "丙", "长" * 200_000]]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([NAMES, *cells])
    rows = read(buffer.getvalue())
    assert [(list(row.cells.values()), row.error) for row in rows] == [(c, None) for c in cells]
    assert rows[-1].line == buffer.getvalue().count("\n")


@pytest.mark.parametrize("separator", ",\t")
def test_stray_quotes_never_swallow_a_row(read, separator):
    rng = random.Random(2)
    choices = ["甲"] * 12 + ['"甲', '甲"', '甲"乙']
    cells = [rng.choices(choices, k=3) for _ in range(1500)]
    rows = read("".join(separator.join(row) + "\n" for row in [NAMES, *cells]))
    assert [row.line for row in rows] == list(range(2, 1502))
    assert not any(row.error for row, c in zip(rows, cells, strict=True) if c == ["甲"] * 3)


def test_commas_in_a_cell_of_several_lines_do_not_make_rows(read):
    [row] = read('word,target\n"Well, yes,\nbut, no",狗\n')
    assert row.cells == {"word": "Well, yes,\nbut, no", "target": "狗"}


def test_a_workbook_gives_the_text_that_its_csv_would(workbook):
    path = workbook(
        notes=[["说明"]],
        facts=[["词表"], [], NAMES, [3.0, True, datetime.date(2024, 1, 2)], ["狗_x000D_\n犬"]],
    )
    assert [(row.line, list(row.cells.values())) for row in rows_of(path)] == [
        (4, ["3", "TRUE", "2024-01-02"]),
        (5, ["狗\r\n犬", "", ""]),
    ]


def test_several_tables_need_a_choice(workbook):
    path = workbook(train=[NAMES, ["猫"]], dev=[NAMES, list(FACT.values())])
    with pytest.raises(InputError, match=r"train, dev.*--sheet"):
        rows_of(path)
    with pytest.raises(InputError, match="no sheet 'test'"):
        rows_of(path, sheet="test")
    assert rows_of(path, sheet="DEV")[0].cells == rows_of(path, sheet="3")[0].cells == FACT


@pytest.mark.parametrize(
    ("data", "message"), [(b"PK\x03\x04cut", "damaged"), (b"\xd0\xcf\x11\xe0", r"old \.xls")]
)
def test_a_workbook_that_cannot_be_read(tmp_path, data, message):
    (tmp_path / "a.xlsx").write_bytes(data)
    with pytest.raises(InputError, match=message):
        rows_of(tmp_path / "a.xlsx")
