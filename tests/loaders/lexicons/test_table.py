import tracemalloc
from collections import deque

import pytest
from openpyxl import Workbook

from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED, Fact, Relation, Suppression, SynsetId
from yunhan.loaders.lexicons.formats import read_lexicon
from yunhan.loaders.lexicons.lexicon import Entry, Skipped
from yunhan.loaders.output import open_output

FACTS = ["单车 synonym 自行车", "哈士奇 hypernym 狗"]


@pytest.mark.parametrize(
    "text",
    [
        "单车,synonym,自行车\n狗,hyponym,哈士奇",
        "word,relation,word\n自行车,synonym,单车\n哈士奇,hypernym,狗",
        "我的词表\n\n词语;关系;相关词;备注\n單車;同義;自行車;常用\n哈士奇;上位词;狗;",
        "詞語,關係,相關詞\n单车,同义,自行车\n哈士奇,上位,狗",
        "Tail\tHead\tRelation\n自行车\t单车\tSynonym\n狗\t哈士奇\tis a",
        "单车，同义，自行车\n哈士奇，上位，狗",
        "单车 synonym 自行车\n哈士奇 hypernym 狗",
    ],
)
@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
def test_layouts(load, saved, text, name):
    imported = load(saved(name, text))
    assert imported.lines == FACTS
    assert (imported.lexicon.sources, imported.lexicon.edits) == ((CURATED,), True)


@pytest.mark.parametrize(
    "rows",
    [
        ["关系 synonym 联系"],
        ["关系 synonym 联系", "猫 hypernym 动物"],
        ["猫 hypernym 动物", "词 synonym 词语", "狗 hypernym 动物"],
        ["定义 同义词 释义", "猫 hypernym 动物"],
        ["猫 hypernym 动物", "注释 同义词 说明", "狗 hypernym 动物"],
    ],
)
def test_a_fact_about_a_column_name_is_not_a_header(load, saved, rows):
    imported = load(saved("t.csv", "\n".join(rows).replace(" ", ",")))
    assert [entry.line for entry in imported.entries] == list(range(1, len(rows) + 1))
    assert imported.lexicon.format == "table"


@pytest.mark.parametrize("name", ["s.csv", "s.tsv", "s.xlsx"])
def test_a_ticked_table_of_suggestions(load, tmp_path, name):
    columns = ("rank", "accept", "action", "head", "relation", "tail", "example")
    with open_output(tmp_path / name, source=None) as write:
        for row in [
            (1, "✔️", "add", "-1", "hypernym", "负数", "他说，好"),
            (2, "", "add", "坏", "no such relation", "", ""),
            (3, "是", "remove", "[wn:02084071-n]", "hypernym", "猫", ""),
            (4, "×", "add", "甲", "synonym", "乙", ""),
        ]:
            write(dict(zip(columns, row, strict=True)))
    assert load(tmp_path / name).entries == [
        Entry(2, Fact("-1", Relation.HYPERNYM, "负数")),
        Skipped(3, "not ticked"),
        Entry(4, Suppression(SynsetId("wn:02084071-n"), Relation.HYPERNYM, "猫")),
        Skipped(5, "not ticked"),
    ]


def test_a_chosen_sheet(load, tmp_path):
    workbook = Workbook()
    workbook.active.append(["猫", "上位", "动物"])
    workbook.create_sheet("车").append(["单车", "同义", "自行车"])
    workbook.save(tmp_path / "t.xlsx")
    assert load(tmp_path / "t.xlsx", sheet="车").lines == FACTS[:1]
    with pytest.raises(InputError, match="--sheet"):
        load(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("y,add,猫,像,虎", "unknown relation"),
        ("y,add,貓,synonym,猫", "its own synonym"),
        ("y,add,猫,synonym,", "empty"),
        ("y,add,猫,sense,虎", "square brackets"),
        ("y,add,猫,hypernym,wn:00015388-n", r"as \[wn:00015388-n\]"),
        ("y,toggle,猫,synonym,猫咪", "add or remove"),
        ("maybe,add,猫,synonym,猫咪", "is a tick"),
        ("x,add,猫,synonym,猫咪", "may mean yes or no"),
        ("y,add,猫,synonym,猫咪,多余", "6 cells"),
    ],
)
def test_a_bad_row_is_named(load, saved, row, message):
    text = f"accept,action,head,relation,tail\n√,,甲,同义,乙\ny,,丙,同义,丁\n{row}"
    with pytest.raises(InputError, match=rf"t\.csv, line 4: .*{message}"):
        load(saved("t.csv", text))


def test_an_x_alone_is_a_tick(load, saved):
    text = "采纳,head,relation,tail\nx,单车,同义,自行车\n,甲,同义,乙"
    assert load(saved("t.csv", text)).lines == FACTS[:1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("head,relation,other\n猫,同义,猫咪", "no tail column"),
        ("head,relation,tail,target\n猫,同义,猫咪,虎", "tail and target could each be"),
        ("猫,同义,猫咪,no", "line 1: a row with no header has three cells"),
    ],
)
def test_unclear_columns_are_refused(load, saved, text, message):
    with pytest.raises(InputError, match=message):
        load(saved("t.csv", text))


def test_memory_does_not_grow_with_the_table(saved):
    def peak(rows):
        text = "".join(f"甲{n},hypernym,乙{n}\n" for n in range(rows))
        entries = read_lexicon(saved("t.csv", text), encoding="utf-8").entries()
        tracemalloc.start()
        last = deque(entries, maxlen=1).pop()
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert last.line == rows
        return most

    assert peak(12_000) < 1.2 * peak(4_000)
