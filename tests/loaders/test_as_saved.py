"""Every reader of tables, on one clean file saved in the ways that people save it."""

import csv
import io
import random

import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.answers import read_answers
from yunhan.loaders.lexicons.formats import read_lexicon
from yunhan.loaders.lexicons.lexicon import Entry
from yunhan.loaders.pairs import PairFormat, read_pairs
from yunhan.loaders.questions import read_questions


def pairs(path):
    return [(row.text, row.hypothesis, row.label) for row in read_pairs(path, labelled=True)]


def answers(path):
    return [(row.text, row.hypothesis) for row in read_answers(path, PairFormat())]


def questions(path):
    return [(row.passage, row.options, row.answer) for row in read_questions(path)]


def facts(path):
    entries = read_lexicon(path).entries()
    return [str(each.record) for each in entries if isinstance(each, Entry)]


def senses(path):
    return [fact.replace("ccd-表格:", "") for fact in facts(path)[1:]]


STORY = "约翰昨天买了一本小说,很厚,很贵。\n他很高兴;我也是。"
TABLES = {
    pairs: (
        [["premise", "假設", "label"], ["今天的气温上升了。", '他说"冷"。', "contradiction"]],
        [("今天的气温上升了。", '他说"冷"。', "contradiction")],
    ),
    answers: ([["source", "回覆"], [STORY, "约翰买了书。"]], [(STORY, "约翰买了书。")]),
    questions: (
        [["passage", "a選項", "b選項", "answer"], [STORY, "他买了书", "他卖了书", "a"]],
        [(STORY, ("他买了书", "他卖了书"), "A")],
    ),
    facts: (
        [
            ["accept", "action", "head", "relation", "tail", "example"],
            ["yes", "add", "哈士奇", "hypernym", "狗", "小李养了一只哈士奇。"],
            ["", "add", "猫", "hypernym", "狗", "他的猫在叫。"],
        ],
        ["哈士奇 hypernym 狗"],
    ),
    senses: (
        [["id", "詞語", "同義詞", "反義詞"], ["1.0", "高兴", "快乐、开心", "难过"]],
        ["高兴 sense 1", "快乐 sense 1", "开心 sense 1", "1 antonym 难过"],
    ),
}
HABITS = {
    "capitals": lambda rows: [[cell.upper() for cell in row] for row in rows],
    "title": lambda rows: [["2024年数据表（第一批）"], [], *rows],
    "note": lambda rows: [*rows, [], ["注：本表由张三整理，仅供参考"]],
    "empty rows": lambda rows: [each for row in rows for each in (row, [""] * len(row))],
    "offset": lambda rows: [["", *row] for row in rows],
    "empty columns": lambda rows: [row + [""] * (10 - len(row)) for row in rows],
}


@pytest.mark.parametrize("read", TABLES)
def test_any_mix_of_habits_gives_the_clean_result(tmp_path, read):
    (folder := tmp_path / "我的 文件").mkdir()
    chance = random.Random(read.__name__)
    for _ in range(40):
        rows, expected = TABLES[read]
        for habit in HABITS.values():
            rows = habit(rows) if chance.random() < 0.4 else rows
        separator, end = chance.choice(",;\t|"), chance.choice(["\n", "\r\n", "\r"])
        text = io.StringIO()
        text.write(chance.choice(["", f"sep={separator}\n"]))
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
        encoding = chance.choice(["utf-8", "utf-8-sig", "gbk", "utf-16"])
        path = folder / f"表格.{chance.choice(['csv', 'CSV', 'TSV', 'txt'])}"
        path.write_bytes(text.getvalue().replace("\n", end).encode(encoding))
        assert read(path) == expected, (text.getvalue(), encoding)


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="表格.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    "text",
    [
        "前提，假设，标签\n甲，乙，蕴含。\n",
        "```\n| 前提 | 假设 | 标签 |\n|---|:-:|---|\n| 甲 | 乙 | 蘊含 |\n```\n",
        "premise,hypothesis,label\n前提,假设,标签\n甲,乙,E\n",
        "premise,hypothesis,label\nLabel,Hypothesis,Premise\nE,乙,甲\n",
        "sep=;\n甲;乙;E\n# 手工整理\n",
    ],
    ids=["Chinese commas", "Markdown", "two languages", "joined files", "no header"],
)
def test_tables_that_people_type(saved, text):
    assert pairs(saved(text)) == [("甲", "乙", "entailment")]


@pytest.mark.parametrize("lines", [3, 3000])
@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize("line", ["天黑了,下雨了。", "天黑了,下雨了,起风了。"])
def test_the_lines_of_a_long_source_are_not_rows(saved, line, lines, ending):
    source = "\n".join([line] * lines)
    path = saved(f'source,answer\n"{source}{ending}",天黑了。\n甲,乙\n')
    assert answers(path) == [(source, "天黑了。"), ("甲", "乙")]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (pairs, "甲句,乙句\n天黑了。,天亮了。\n", "'甲句', '乙句'.*--text-column"),
        (pairs, "甲句,乙句,判断\n天黑,天亮,矛盾\n", "'甲句', '乙句'.*--text-column"),
        (pairs, "premise,hypothesis\n?????,????\n", "question marks"),
        (pairs, "{'premise': '甲', 'hypothesis': '乙'}\n", "not valid JSON"),
        (facts, "head,relation,tail\n??,synonym,???\n", "question marks"),
        (facts, "head,relation,tail,处理\n猫,同义,猫咪,删除\n", "line 2: .*name it action"),
        (facts, "head,relation,tail\n猫,同义,猫咪、喵星人\n", "line 2: .*is a list"),
        (facts, "head,relation,tail\n“猫”,同义,猫咪\n", "line 2: .*has quotes"),
        (facts, "head,relation,tail\n猫,同义,#N/A\n", "line 2: .*spreadsheet error"),
        (facts, "head,relation,tail\n猫,同义,猫咪\n制表人：张三,,\n", "line 3: .*a note"),
        (facts, "同义词,词性\n猫、猫咪,n\n制表人：张三,\n", "line 3: .*a note"),
    ],
)
def test_what_would_be_misread_is_refused(saved, read, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(text))


def test_a_cell_whose_every_line_could_be_a_row_is_reported(saved):
    first, _ = read_pairs(saved('premise,hypothesis\n"甲,乙\n丙",丁\n'))
    assert "stray or opens a cell" in first.error


def test_a_spreadsheet_error_is_no_sentence(saved):
    bad, good = read_pairs(saved("premise,hypothesis\n#NAME?,乙\n甲,乙\n"))
    assert "spreadsheet error #NAME?" in bad.error
    assert good.text == "甲"
