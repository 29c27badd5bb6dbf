"""The user's own documents, from their files to `yunhan web`."""

import json
import random
from functools import partial

import pytest

from yunhan import InputError
from yunhan.engine.search.index import DocumentIndex, build_index
from yunhan.loaders.documents import Document, read_documents

ROWS = [
    {"title": "哈士奇", "text": "哈士奇是原产西伯利亚的狗。它会拉雪橇。"},
    {"title": "故里", "text": "家鄉是一個人出生的地方。", "url": "https://example.org/home"},
]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


@pytest.fixture
def index(tmp_path):
    def build(*texts):
        build_index((Document("", text, "here") for text in texts), tmp_path / "own.index")
        return DocumentIndex(tmp_path / "own.index")

    return build


@pytest.fixture
def web(command, tmp_path):
    return partial(command, "web", YUNHAN_CACHE=str(tmp_path / "cache"))


def test_short_words_match_only_where_they_stand(index):
    built = index("我的家乡", "国家，乡村", "国家\n乡村", "狗", "iPhone手机")
    assert [page.text for page in built.search(["家乡"])] == ["我的家乡"]
    assert [built.count(word) for word in ("狗", "iphone", "phone", "手机")] == [1, 1, 0, 1]


def test_counts_agree_with_a_plain_scan_whatever_the_characters(index):
    chance = random.Random(3)
    alphabet = '家乡国"*-(^:,'
    texts = ["".join(chance.choices(alphabet, k=12)) for _ in range(100)]
    built = index(*texts)
    for _ in range(200):
        words = ["".join(chance.choices(alphabet, k=chance.randint(1, 2))) for _ in range(2)]
        assert built.count(*words) == sum(all(word in text for word in words) for text in texts)


def test_an_operator_is_a_word(index):
    built = index("猫", "狗 OR 猫")
    assert (built.count("狗", "OR", "猫"), built.count("鱼 OR 猫"), built.count("NOT")) == (1, 0, 0)


def test_a_long_document_is_cut_between_sentences(index):
    built = index("天气很好。" * 59 + "家乡是出生的地方。" + "天气很好。" * 100 + "狗。")
    assert (built.count("家乡", "地方"), built.count("家乡", "狗")) == (1, 0)


def test_a_rebuilt_index_is_not_answered_from_the_cache(index, search, tmp_path):
    pair = ("哈士奇", "狗")
    index("哈士奇很可爱。")
    assert search(tmp_path / "own.index").relations([pair]) == {pair: ()}
    index("哈士奇是一种狗。")
    assert search(tmp_path / "own.index").relations([pair])[pair][0].rule == "pattern"


def test_a_failed_build_keeps_the_old_index(index, tmp_path):
    index("狗")
    with pytest.raises(InputError, match="missing"):
        build_index(read_documents([tmp_path / "missing.txt"]), tmp_path / "own.index")
    assert DocumentIndex(tmp_path / "own.index").count("狗") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["own.index"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.jsonl", LINES.encode()),
        ("rows.txt", LINES.replace("\n", "\r\n").encode("gbk")),
        ("rows.json", json.dumps(ROWS, indent=2).encode("utf-16")),
        ("rows.json", LINES.replace('"title"', '"标题"').replace('"text"', '"Text"').encode()),
    ],
)
def test_rows_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    documents = list(read_documents([tmp_path / name]))
    assert [(d.title, d.text) for d in documents] == [(row["title"], row["text"]) for row in ROWS]
    assert documents[1].address == "https://example.org/home"


def test_a_folder_gives_its_text_files_and_reports_bad_ones(tmp_path):
    for name, content in {
        "a/哈士奇.md": "# 哈士奇\n\n哈士奇是一种狗。".encode(),
        "a/photo.png": b"\x89PNG",
        ".git/notes.txt": b"hidden",
        "empty.txt": b"",
        "report.txt": b"%PDF-1.7",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    husky, report = read_documents([tmp_path])
    assert (husky.title, husky.address) == ("哈士奇", str(tmp_path / "a" / "哈士奇.md"))
    assert "report.txt is not plain text" in report.message


def test_index_probe_and_cache_from_the_command_line(web, tmp_path):
    (tmp_path / "rows.jsonl").write_text(LINES, "utf-8")
    assert web("index", "rows.jsonl", "--out", "own.index").stdout.startswith("indexed 2 documents")
    probed = json.loads(web("probe", "狗", "哈士奇", "--web", "own.index", "--json").stdout)
    assert probed["findings"] == [
        {
            "relation": "hyponym",
            "rule": "definition",
            "snippet": "哈士奇是原产西伯利亚的狗。",
            "address": "rows.jsonl, line 1",
        }
    ]
    shown = web("probe", "家乡", "出生", "--web", "own.index").stdout
    assert all(part in shown for part in ("p_web = 1", ROWS[1]["text"], ROWS[1]["url"]))
    assert list(json.loads(web("cache", "--json").stdout)["answers"].values()) == [8]
    assert web("cache", "--clear").stdout.startswith("0 answers")


def test_a_bad_row_is_reported_and_the_rest_are_indexed(web, tmp_path):
    (tmp_path / "rows.jsonl").write_text(LINES + '{"title": "空"}\n{broken\n', "utf-8")
    run = web("index", "rows.jsonl", "--out", "own.index")
    assert run.returncode == 2
    assert "line 3: has no text" in run.stderr
    assert "line 4: is not valid JSON" in run.stderr
    assert DocumentIndex(tmp_path / "own.index").count() == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("index", "rows.jsonl", "--out", "rows.jsonl"), "is not a search index"),
        (("index", "rows.jsonl", "--out", "nowhere/own.index"), "cannot write"),
        (("probe", "猫", "狗", "--web", "rows.jsonl"), "yunhan web index"),
        (("probe", "猫", "狗", "--offline"), "search failed: search is offline"),
    ],
)
def test_bad_input_gets_one_line(web, tmp_path, arguments, message):
    (tmp_path / "rows.jsonl").write_text(LINES, "utf-8")
    run = web(*arguments)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert message in run.stderr
    assert (tmp_path / "rows.jsonl").read_text("utf-8") == LINES
