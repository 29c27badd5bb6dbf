import gzip
import io
import json
import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.labels import Label
from yunhan.loaders.pairs import BadRow, Pair, PairFormat, read_pairs

PAIRS = [
    ("约翰昨天买了一本小说。", "约翰买了一本书。", "entailment"),
    ("今天的气温上升了。", "今天的气温下降了。", "contradiction"),
    ("小李养了一只哈士奇。", "小李喜欢猫。", "neutral"),
]
OBJECTS = [dict(zip(("sentence1", "sentence2", "label"), pair, strict=True)) for pair in PAIRS]


def lines(template, pairs=PAIRS):
    return "".join(template.format(*pair, n=n) + "\n" for n, pair in enumerate(pairs, 1))


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


JSON_LINES = "".join(dumps(item) + "\n" for item in OBJECTS)
XML_PAIR = '<pair id="{n}" entailment="{2}"><t>{0}</t><h>{1}</h></pair>'
FILES = {
    "lines.jsonl": JSON_LINES,
    "lines.json": JSON_LINES,
    "array.json": dumps(OBJECTS),
    "indented.json": dumps(OBJECTS, indent=2),
    "objects.json": "\n".join(dumps(item, indent=2) for item in OBJECTS),
    "lists.json": dumps(PAIRS),
    "lists.jsonl": "\n".join(map(dumps, PAIRS)),
    "english.CSV": "Label,Hypothesis,Premise,text\n" + lines("{2},{1},{0},x"),
    "中文.csv": "测试集\n\n编号,前提（原文）,假设,标签\n" + lines("{n},{0},{1},{2}"),
    "header.tsv": "text_a\ttext_b\tlabel\n" + lines("{0}\t{1}\t{2}"),
    "bare.tsv": lines("{0}\t{1}\t{2}"),
    "ids.txt": lines("MC{n}\t{0}\t{1}\t{2}"),
    "label-first.csv": lines("{n},{2},news,{0},{1}"),
    "rte.xml": f'<?xml version="1.0" encoding="GBK"?><corpus>\n{lines(XML_PAIR)}</corpus>',
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="pairs.txt", labelled=True, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pairs(path, PairFormat(**options), labelled=labelled)

    return read


@pytest.fixture
def pipe(monkeypatch):
    def pipe(text):
        stream = io.BytesIO(text.encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        return stream

    return pipe


def brief(rows):
    """Pairs as tuples, and bad rows as their line numbers."""
    return [(r.text, r.hypothesis, r.label) if isinstance(r, Pair) else r.line for r in rows]


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_pairs(read, pipe, name):
    for encoding in ("utf-8", "utf-8-sig", "gbk", "utf-16"):
        assert brief(read(FILES[name].replace("\n", "\r\n").encode(encoding), name)) == PAIRS
    assert brief(read(gzip.compress(FILES[name].encode()), f"{name}.gz")) == PAIRS
    pipe(FILES[name])
    assert brief(read_pairs("-", labelled=True)) == PAIRS


@pytest.mark.parametrize("top", [[], [["测试集"], [], ["文本", "假设", "关系"]]])
def test_a_workbook(read, top):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in top + PAIRS:
        book.active.append(row)
    book.save(buffer)
    assert brief(read(buffer.getvalue(), "pairs.xlsx")) == PAIRS


def test_other_columns_are_kept_and_labels_left_alone_unless_wanted(read):
    row = '\n{"id": 7, "premise": "甲", "hypothesis": null, "label": 2, "w": NaN}'
    assert list(read(row, labelled=False)) == [
        Pair(2, "甲", "", None, {"id": 7, "label": 2, "w": None})
    ]


@pytest.mark.parametrize(
    ("header", "columns"),
    [("a,b,c\n", "cba"), ("a,b,c\n", "CBA"), ("label,b,c\n", "321"), ("", "321")],
)
def test_options_name_the_columns(read, header, columns):
    options = dict(zip(("text_column", "hypothesis_column", "label_column"), columns, strict=True))
    assert brief(read(header + lines("{2},{1},{0}"), **options)) == PAIRS


def test_numeric_labels_follow_the_given_order(read):
    rows = read("1,甲,乙,2\n2,丙,丁,0\n", label_order="entailment,neutral,contradiction")
    assert [row.label for row in rows] == [Label.CONTRADICTION, Label.ENTAILMENT]


def test_the_last_row_decides_what_no_means(read):
    text = "甲\t乙\tNO\n" * 500
    assert next(read(text)).label is Label.NOT_ENTAILMENT
    assert next(read(text + "甲\t乙\tUNKNOWN\n")).label is Label.CONTRADICTION


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "no pairs"),
        ("premise,hypothesis\n", {}, "no pairs"),
        ("left,right\n甲,乙\n", {}, "'left', 'right'.*--text-column"),
        ("甲,乙,丙\n", {}, "--text-column"),
        ("只有一列\n只有一列\n", {}, "only one column"),
        ("premise,b\n甲,乙\n", {}, "no hypothesis column among 'premise', 'b'"),
        ("premise,前提,假设\n甲,乙,丙\n", {}, "several columns"),
        ("premise,hypothesis\n甲,乙\n", {}, "no label column"),
        ("甲,乙\n", {}, "no label column"),
        ("甲,乙,0\n丙,丁,1\n", {}, "--label-order"),
        (JSON_LINES, {"text_column": "前提"}, "no column '前提'"),
        (JSON_LINES, {"text_column": "sentence2"}, "both text and hypothesis"),
        (JSON_LINES, {"label_column": "gold", "labelled": False}, "no column 'gold'"),
        (FILES["bare.tsv"], {"text_column": "9", "hypothesis_column": "2"}, "no column '9'"),
        (dumps({"data": OBJECTS}), {}, "among 'data'"),
    ],
)
def test_a_fault_of_the_whole_file_is_raised_before_the_first_row(read, content, options, message):
    with pytest.raises(InputError, match=message) as caught:
        read(content, **options)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    "bad",
    [
        '{"sentence1": "甲, "sentence2": "乙"}',
        '{"sentence1": "甲", "sentence2": "乙"',
        '{"sentence1": "甲"}',
        '{"sentence1": ["甲"], "sentence2": "乙"}',
        '{"sentence1": "甲", "sentence2": "乙", "label": "perhaps"}',
        pytest.param('{"a":' * 5000, id="deep"),
        "42",
    ],
)
def test_a_bad_json_record_spoils_no_other(read, bad):
    items = [dumps(OBJECTS[0]), bad, dumps(OBJECTS[1])]
    assert brief(read("\n".join(items))) == [PAIRS[0], 2, PAIRS[1]]
    assert brief(read("[\n" + ",\n".join(items) + "]")) == [PAIRS[0], 3, PAIRS[1]]
    assert next(r for r in read(f"[{','.join(items)}]") if isinstance(r, BadRow)).error.startswith(
        "Item 2 "
    )


def test_a_broken_array_is_reported(read):
    assert brief(read(dumps(OBJECTS)[:-1])) == [*PAIRS, 1]
    assert brief(read(f"[{dumps(PAIRS[0])}, oops, {dumps(PAIRS[1])}]")) == [PAIRS[0], 1, PAIRS[1]]


@pytest.mark.parametrize(
    "bad",
    [
        "<pair><t>A & B</t><h>乙</h></pair>",
        "<pair><t>甲</t><h>乙</h>",
        "<t>甲</t><h>乙</h></pair>",
        "<pair><t>&inner;</t><h>乙</h></pair>",
        "<pair><t>&outer;</t><h>乙</h></pair>",
    ],
)
def test_a_bad_xml_pair_spoils_no_other_and_entities_stay_shut(read, tmp_path, bad):
    (outer := tmp_path / "outer.txt").write_text("甲", encoding="utf-8")
    text = (
        f'<!DOCTYPE c [<!ENTITY inner "甲"><!ENTITY outer SYSTEM "{outer.as_uri()}">]>\n'
        f"<c><!-- <pair><t>旧</t><h>旧</h></pair> -->\n{bad}\n{lines(XML_PAIR)}</c>"
    )
    assert brief(read(text)) == [3, *PAIRS]


@pytest.mark.parametrize("name", ["lines.jsonl", "bare.tsv", "rte.xml", "array.json"])
def test_damaged_bytes_spoil_only_their_row(read, name):
    data = FILES[name].encode().replace("上升".encode(), b"\xff")
    first, bad, last = read(data, name, encoding="utf-8")
    assert brief([first, last]) == [PAIRS[0], PAIRS[2]]
    assert "encoding" in bad.error


def test_a_bad_row_keeps_its_id(read):
    [_, bad] = read("id,premise,hypothesis\n1,甲,乙\n2,甲\n", labelled=False)
    assert (bad.line, bad.other) == (3, {"id": "2"})


@pytest.mark.parametrize(
    ("start", "template", "end"),
    [
        ("", "{0}\t{1}\t{2}", ""),
        ("", '{{"text": "{0}", "hypothesis": "{1}", "label": "{2}"}}', ""),
        ("[", '{{"text": "{0}", "hypothesis": "{1}", "label": "{2}"}},', "]"),
        ("<c>", XML_PAIR, "</c>"),
    ],
)
def test_a_long_input_streams(pipe, start, template, end):
    pairs = [("word " * 1000 + str(n), "a word", "neutral") for n in range(1000)]
    stream = pipe(start + lines(template, pairs) + end)
    rows = read_pairs("-", labelled=True)
    assert stream.tell() < 0.9 * len(stream.getvalue())
    rows = list(rows)
    assert brief(rows) == pairs
    assert [row.line for row in rows] == list(range(1, 1001))


@pytest.mark.parametrize("name", FILES)
def test_a_mangled_file_gives_rows_or_one_clear_error(read, name):
    rng = random.Random(name)
    survivors = 0
    for _ in range(30):
        chars = list(FILES[name])
        for _ in range(3):
            chars[rng.randrange(len(chars))] = rng.choice(["", *'",\t\n{}[]<>&\\\x00²😀'])
        try:
            rows = list(read("".join(chars), name))
        except InputError as error:
            assert "\n" not in str(error)
        else:
            survivors += any(isinstance(row, Pair) for row in rows)
            assert [row.line for row in rows] == sorted(row.line for row in rows)
    assert survivors


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot watch a pipe")
@pytest.mark.parametrize("name", ["lines.jsonl", "header.tsv", "bare.tsv"])
def test_rows_come_as_they_arrive(monkeypatch, name):
    *opening, second, _ = FILES[name].encode().splitlines(keepends=True)
    reading, writing = os.pipe()
    # The writer closes first, which would free a reader that is stuck.
    with (
        os.fdopen(reading) as stdin,
        ThreadPoolExecutor(1) as pool,
        os.fdopen(writing, "wb", 0) as sent,
    ):
        monkeypatch.setattr(sys, "stdin", stdin)
        sent.write(b"".join(opening))
        rows = pool.submit(read_pairs, "-").result(60)
        assert pool.submit(next, rows).result(60).text == PAIRS[0][0]
        sent.write(second)
        assert pool.submit(next, rows).result(60).text == PAIRS[1][0]


@pytest.mark.parametrize("form", ["array", "xml"])
def test_records_of_any_size_cross_the_windows(read, form):
    sizes = [*range(320, 345), *range(1990, 2050), 70_000, 300_000]
    pairs = [("雨" * size, "乙", "neutral") for size in sizes]
    text = json.dumps(pairs) if form == "array" else f"<c>{lines(XML_PAIR, pairs)}</c>"
    assert brief(read(text)) == pairs


def test_an_endless_line_is_refused(read):
    with pytest.raises(InputError, match="line 2: has over 8,000,000 characters"):
        read("premise,hypothesis\n" + "a" * 8_000_001)
