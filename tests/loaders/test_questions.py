import json

import openpyxl
import pytest

from yunhan import InputError
from yunhan.loaders.pairs import BadRow
from yunhan.loaders.questions import read_questions

OPTIONS = ("下雨", "维生素A、B", "晴天")
ROW = {"passage": "天黑了。", "question": "说的是：", "options": OPTIONS, "answer": "B"}
HEADER = "passage,question,options,answer\n天黑了。,说的是：,"


def read(tmp_path, name, content, encoding="utf-8"):
    (path := tmp_path / name).write_text(content, encoding)
    return list(read_questions(path))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.jsonl", json.dumps(ROW)),
        ("q.json", json.dumps([ROW], indent=2)),
        ("q.jsonl", json.dumps(ROW | {"options": dict(zip("cba", OPTIONS[::-1], strict=True))})),
        ("q.jsonl", json.dumps(ROW | {"options": ["A.下雨", "B、维生素A、B", "（C）晴天"]})),
        ("q.jsonl", json.dumps(ROW | {"answer": "维生素A、B", "label": "x"})),
        ("q.csv", f'{HEADER}"{list(OPTIONS)}",b'),
        ("q.csv", f'{HEADER}"[""下雨"", ""维生素A、B"", ""晴天""]",Ｂ'),
        ("q.csv", f'{HEADER}"下雨\n维生素A、B\n晴天",B'),
        ("q.csv", f"{HEADER}下雨|维生素A、B|晴天,B"),
        ("q.csv", f"{HEADER}A.下雨 B.维生素A、B；C.晴天,（B）"),
        (
            "q.tsv",
            "材料\t题干\t选项A\t选项B\t选项C\t选项D\t答案\n天黑了。\t说的是：\t下雨\t维生素A、B\t晴天\t\tB",
        ),
    ],
)
def test_every_layout_gives_the_same_question(tmp_path, name, content):
    (found,) = read(tmp_path, name, content)
    assert {key: getattr(found, key) for key in ROW} == ROW


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["模拟题"], ["id", "passage", "A", "B"], [7, "天黑了。", 1, 2]):
        book.active.append(row)
    book.save(tmp_path / "q.xlsx")
    (found,) = read_questions(tmp_path / "q.xlsx")
    assert (found.options, found.answer, found.other) == (("1", "2"), None, {"id": "7"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"answer": 1}, "one letter from A to C"),
        ({"answer": "AB"}, "one letter"),
        ({"options": ["下雨"]}, "2 to 26"),
        ({"options": ["下雨", "", "晴天"]}, "option B is empty"),
        ({"passage": None}, "passage is empty"),
        ({"passage": "雨" * 10_001}, "limit is 10,000"),
    ],
)
def test_a_bad_row_does_not_stop_the_rest(tmp_path, change, message):
    bad, good = read(tmp_path, "q.jsonl", f"{json.dumps(ROW | change)}\n{json.dumps(ROW)}")
    assert isinstance(bad, BadRow) and message in bad.error and good.line == 2


@pytest.mark.parametrize("content", ["", "text,hypothesis\n天黑了,天亮了\n"])
def test_another_kind_of_file_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"name them passage|no questions"):
        read(tmp_path, "q.csv", content)
