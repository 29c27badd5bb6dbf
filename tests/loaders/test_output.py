import csv
import json
import os
import signal
import sys
import threading

import openpyxl
import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders import xlsx
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import read_pairs

SUFFIXES = [".jsonl", ".csv", ".tsv", ".XLSX"]
FORMULAS = ["=1+1", "+86", "-2+3", "@SUM(A1)", " =1"]
ROW = {"text": '他说"好",\n走了\t😀', "hypothesis": "他走了"}


def write_all(path, rows):
    with open_output(path, source=None) as write:
        for row in rows:
            write(row)
    return path


def read_back(path):
    return [{"text": pair.text, "hypothesis": pair.hypothesis} for pair in read_pairs(path)]


def test_is_table():
    assert [is_table(f"a{suffix}") for suffix in SUFFIXES] == [False, True, True, True]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_rows_replace_the_file_and_read_back(tmp_path, suffix):
    path = write_all(tmp_path / f"结果{suffix}", [ROW] * 5)
    assert read_back(write_all(path, [ROW] * 2)) == [ROW] * 2


def test_json_lines_are_strict_and_lossless(tmp_path):
    row = {"text": "甲\ud800\u2028", "steps": [{"value": float("nan")}]}
    [line] = write_all(tmp_path / "a.jsonl", [row]).read_text("utf-8").splitlines()
    assert "甲" in line
    assert json.loads(line) == row | {"steps": [{"value": None}]}


@pytest.mark.parametrize(("suffix", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_delimited_cells_stay_text(tmp_path, suffix, separator):
    values = [*FORMULAS, -0.5, None, {"词": [1]}, "甲\ud800"]
    path = write_all(tmp_path / f"a{suffix}", [{"=key": value, "n": 1} for value in values])
    with path.open(encoding="utf-8", newline="") as file:
        cells = [row[0] for row in csv.reader(file, delimiter=separator)]
    guarded = [f"'{formula}" for formula in FORMULAS]
    assert cells == ["\ufeff'=key", *guarded, "-0.5", "", '{"词": [1]}', "甲\ufffd"]


def test_workbook_cells_keep_their_types(tmp_path):
    values = [*FORMULAS, "#N/A", -0.5, True, 10**18 + 1, [1], "甲\ud800"]
    path = write_all(tmp_path / "a.xlsx", [{"=key": value} for value in values])
    cells = [(cell.value, cell.data_type) for cell in openpyxl.load_workbook(path).active["A"]]
    assert cells == [
        *((text, "s") for text in ["=key", *FORMULAS, "#N/A"]),
        (-0.5, "n"),
        (True, "b"),
        *((text, "s") for text in ["1000000000000000001", "[1]", "甲\ufffd"]),
    ]


def test_what_a_workbook_cannot_hold_is_escaped_or_cut(tmp_path):
    odd = "甲\x00\x1b\r\uffff_x0041_乙"
    [row] = read_back(write_all(tmp_path / "a.xlsx", [{"text": odd, "hypothesis": "😀" * 20_000}]))
    assert row == {"text": odd, "hypothesis": "😀" * 16_383 + "…"}


def test_a_full_sheet_continues_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    book = openpyxl.load_workbook(write_all(tmp_path / "a.xlsx", [{"n": n} for n in range(3)]))
    assert [[cell.value for cell in sheet["A"]] for sheet in book] == [["n", 0, 1], ["n", 2]]


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
def test_a_failed_run_keeps_its_rows_or_else_the_old_file(tmp_path, suffix, failure):
    path = tmp_path / f"a{suffix}"
    with pytest.raises(failure), open_output(path, source=None):
        raise failure
    assert not path.exists()
    with pytest.raises(failure), open_output(path, source=None) as write:
        write(ROW)
        raise failure
    with pytest.raises(failure), open_output(path, source=None):
        raise failure
    assert read_back(path) == [ROW]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_ctrl_c_in_the_middle_of_writing(tmp_path, suffix):
    path, finished = tmp_path / f"a{suffix}", 0
    with pytest.raises(KeyboardInterrupt), open_output(path, source=None) as write:
        while True:
            write(ROW)
            finished += 1
            if finished == 1:
                threading.Timer(0.02, signal.raise_signal, [signal.SIGINT]).start()
    assert read_back(path) in ([ROW] * finished, [ROW] * (finished + 1))


def test_the_input_is_never_the_output(tmp_path, monkeypatch):
    source = write_all(tmp_path / "in.csv", [ROW])
    (tmp_path / "soft.csv").symlink_to(source)
    os.link(source, tmp_path / "hard.csv")
    for name in ("in.csv", "soft.csv", "hard.csv"):
        with pytest.raises(InputError, match="is the input"):
            open_output(tmp_path / name, source=str(source))
    with source.open() as redirected, pytest.raises(InputError, match="is the input"):
        monkeypatch.setattr(sys, "stdin", redirected)
        open_output(source, source="-")
    assert read_back(source) == [ROW]


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.docx", "format"), ("absent/a.xlsx", "Cannot write"), ("folder.csv", "Cannot write")],
)
def test_a_bad_destination_is_refused_before_any_work(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(InputError, match=message):
        open_output(tmp_path / name, source=None)
