"""Edits, history, and trying edits on labelled pairs."""

import gzip
import io
import zipfile

import openpyxl
import pytest

FACT = {"head": "柯尔鸭", "relation": "hypernym", "tail": "鸭子"}
PAIR = {"text": "小李养了一只柯尔鸭。", "hypothesis": "小李养了一只鸭子。"}
PAIRS = [PAIR | {"label": "entailment"}]
TABLE = f"前提,假设,标签\r\n{PAIR['text']},{PAIR['hypothesis']},蕴含\r\n他来了。,,中立\r\n"


def test_an_edit_is_logged_changes_the_verdict_and_can_be_undone(client):
    added = client.post("/api/kb/add", json=FACT | {"author": "甲", "note": "品种"}).json()[
        "change"
    ]
    assert (added["author"], added["note"]) == ("甲", "品种")
    assert client.get("/api/kb/log").json() == {"changes": [added]}
    assert client.post("/api/judge", json=PAIR).json()["proved"]
    assert client.post("/api/kb/add", json=FACT | {"relation": "hyponym"}).status_code == 409
    assert client.post("/api/kb/undo", json={"change": 99}).json()["field"] == "change"
    client.post("/api/kb/undo", json={"change": added["number"]}).raise_for_status()
    assert not client.post("/api/judge", json=PAIR).json()["proved"]


def test_suggestions_and_a_dry_run_save_nothing(serve, own_engine):
    client = serve(read_only=True)
    [found] = client.post("/api/kb/suggest", json={"pairs": PAIRS}).json()["suggestions"]
    assert found.items() >= FACT.items()
    edits = [FACT | {"action": "add"}] * 2  # the second changes nothing
    run = client.post("/api/kb/dry-run", json={"pairs": PAIRS, "edits": edits}).json()
    assert [flip["effect"] for flip in run["flips"]] == ["better"]
    edits.append(FACT | {"action": "add", "tail": "柯尔鸭"})
    refused = client.post("/api/kb/dry-run", json={"pairs": PAIRS, "edits": edits}).json()
    assert refused["field"] == "edits[2]"
    assert own_engine.kb.log() == []


def test_no_path_can_stand_for_pairs(client, tmp_path):
    (path := tmp_path / "pairs.csv").write_text(TABLE, "utf-8")
    for route in ("eval", "kb/suggest", "kb/dry-run"):
        assert client.post(f"/api/{route}", json={"pairs": str(path)}).json()["field"] == "pairs"


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in TABLE.splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    return saved.getvalue()


def test_an_upload_is_read_as_it_was_saved(client):
    for content in [*(TABLE.encode(each) for each in ("utf-8-sig", "gbk", "utf-16")), workbook()]:
        read = client.post("/api/read-pairs", content=content).json()
        assert read == {
            "pairs": PAIRS,
            "bad_rows": [{"line": 3, "error": "the hypothesis is empty"}],
        }


def swollen():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("sheet.xml", bytes(100_000_001))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes, "The file has no pairs"),
        (lambda: gzip.compress(TABLE.encode()), "unpack it"),
        (swollen, "too large unpacked"),
        (lambda: (TABLE + "猫。,猫。,蕴含\n" * 10_000).encode(), "over 10,000 rows"),
    ],
)
def test_a_bad_upload_names_the_cause(client, content, cause):
    assert cause in client.post("/api/read-pairs", content=content()).json()["error"]
