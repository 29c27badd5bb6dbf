import gc
import gzip
import json
import os
import random
import signal
import subprocess
import sys
import time

import pytest

from yunhan import Engine
from yunhan.cli import main

SUFFIXES = [".jsonl", ".csv", ".tsv"]
ROWS = [
    {"text": "", "hypothesis": "他来了", "id": 0, "checksum": "mine"},
    {"text": '他说："好",\r\n然后\n走了\t😀', "hypothesis": "他走了", "id": "甲\n乙"},
    {"text": "约翰买了一本小说", "hypothesis": "约翰买了一本书", "备注": '"\r\n'},
    ["neither text nor hypothesis"],
    {"text": "油价上涨了", "hypothesis": "油价下跌了", "id": "=1"},
]


def lines(rows):
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


@pytest.fixture
def judge(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, and gives its exit code and its standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("YUNHAN_HOME", str(tmp_path / "home"))
    (tmp_path / "in.jsonl").write_text(lines(ROWS), "utf-8")
    thresholds = gc.get_threshold()

    def run(out, *options, file="in.jsonl"):
        arguments = ["judge", "--file", file, "--out", str(out), *options]
        monkeypatch.setattr(sys, "argv", ["yunhan", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().err

    yield run
    gc.set_threshold(*thresholds)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_cut_at_any_byte_ends_as_an_uninterrupted_one(judge, tmp_path, suffix):
    out = tmp_path / f"结果{suffix}"
    assert judge(out, "--resume")[0] == 2  # from no file
    whole = out.read_bytes()
    assert (judge(out)[0], out.read_bytes()) == (2, whole)
    breaks = [at + after for at, byte in enumerate(whole) if byte == 10 for after in (0, 1)]
    inside_characters = 2, whole.index("他".encode()) + 1
    for cut in {0, *breaks, *inside_characters, *random.Random(0).sample(range(len(whole)), 5)}:
        out.write_bytes(whole[:cut])
        assert (judge(out, "--resume")[0], out.read_bytes()) == (2, whole), cut


def test_kept_rows_are_not_judged_again_and_a_longer_input_goes_on(judge, tmp_path):
    (tmp_path / "start.jsonl").write_text(lines(ROWS[:3]), "utf-8")
    judge("out.jsonl", file="start.jsonl")
    notes = judge("out.jsonl", "--resume")[1].splitlines()
    assert (notes[0], notes[-1]) == (
        "keeping 3 rows of out.jsonl, 1 of them bad",
        "wrote 2 rows to out.jsonl",
    )


def test_standard_input_resumes_too(judge, command, tmp_path):
    judge(out := tmp_path / "out.csv")
    out.write_bytes((whole := out.read_bytes())[:-30])
    result = command("judge", "--file", "-", "--out", out, "--resume", stdin=lines(ROWS))
    assert (result.returncode, out.read_bytes()) == (2, whole)
    assert "wrote 1 row " in result.stderr


def refused(judge, out, cause, *options, **named):
    before = out.read_bytes()
    status, error = judge(out, "--resume", *options, **named)
    assert (status, len(error.splitlines()), out.read_bytes()) == (2, 1, before)
    assert cause in error


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_another_input_or_other_settings_are_refused(judge, tmp_path, suffix):
    judge(out := tmp_path / f"out{suffix}")
    out.write_bytes(out.read_bytes()[:-5])
    for options in (["--strict"], ["--two-way"], ["--model", "paper"]):
        refused(judge, out, "other settings", *options)
    if suffix != ".jsonl":
        refused(judge, out, "other settings", "--lang", "zh")
    swapped = "--text-column", "hypothesis", "--hypothesis-column", "text"
    refused(judge, out, "row 2 of", *swapped)
    for rows, cause in [
        ([*ROWS[:2], ROWS[2] | {"text": "约翰买了两本小说"}, *ROWS[3:]], "row 3 of"),
        ([ROWS[0], ROWS[1] | {"id": 9}, *ROWS[2:]], "row 2 of"),
        (ROWS[:3], "more rows than the input"),
    ]:
        (tmp_path / "other.jsonl").write_text(lines(rows), "utf-8")
        refused(judge, out, cause, file="other.jsonl")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", "my notes, with no line end", "not written by"),
        ("a.csv", "text,hypothesis\n", "not written by"),
        ("a.jsonl", '{"label": "neutral"}\n', "row 1 of"),
        ("a.xlsx", "", "cannot continue"),
        ("a.html", "", "cannot continue"),
        ("in.jsonl", lines(ROWS), "is the input"),
    ],
    ids=range(6),
)
def test_a_file_of_another_kind_is_left_alone(judge, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content, "utf-8")
    refused(judge, tmp_path / name, cause)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_changed_graph_needs_consent(judge, tmp_path, suffix):
    (engine := Engine()).kb.add("柯尔鸭", "hypernym", "家禽")
    judge(out := tmp_path / f"out{suffix}")
    out.write_bytes(out.read_bytes()[:-5])
    old = engine.kb.store.revision()
    engine.kb.add("柯尔鸭", "hypernym", "宠物")
    refused(judge, out, "--accept-edits")
    judge(out, "--resume", "--accept-edits")
    written = out.read_text("utf-8")
    assert (written.count(old), written.count(engine.kb.store.revision())) == (2, 1)
    assert "wrote 0 rows" in judge(out, "--resume")[1]


@pytest.mark.skipif(os.name != "posix", reason="signals, and the lock on the output")
@pytest.mark.parametrize(("suffix", "ending"), [(".jsonl", "SIGKILL"), (".csv", "SIGINT")])
def test_a_run_that_was_really_stopped(judge, tmp_path, suffix, ending):
    rows = [{"text": f"他买了{n % 50}本书", "hypothesis": "他买了书", "id": n} for n in range(700)]
    (tmp_path / "in.jsonl").write_text(lines(rows), "utf-8")
    out, whole = tmp_path / f"out{suffix}", tmp_path / f"whole{suffix}"
    assert judge(whole, "--jobs", "1")[0] == 0
    arguments = [sys.executable, "-m", "yunhan", "judge", "--file", "-", "--out", out]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # The pipe stays open, so the run cannot end by itself.
        process.stdin.write(lines(rows[:300]).encode())
        process.stdin.flush()
        while process.poll() is None and not (out.exists() and out.read_bytes().count(b"\n") > 299):
            time.sleep(0.05)
        refused(judge, out, "Another run is writing")
        process.send_signal(getattr(signal, ending))
        assert process.wait() == (130 if ending == "SIGINT" else -9)
        assert b"Traceback" not in process.stderr.read()
    assert (judge(out, "--resume", "--jobs", "1")[0], out.read_bytes()) == (0, whole.read_bytes())


def test_the_rows_before_damage_in_a_short_file_are_written(judge, tmp_path):
    noise = random.Random(0)
    rows = [ROWS[2] | {"id": noise.randbytes(300).hex()} for _ in range(590)]
    (tmp_path / "in.jsonl.gz").write_bytes(gzip.compress(lines(rows).encode())[:-2000])
    for out, options in (("one.jsonl", ["--jobs", "1"]), ("default.jsonl", [])):
        status, error = judge(out, *options, file="in.jsonl.gz")
        assert (status, "is damaged" in error) == (2, True)
    assert (tmp_path / "default.jsonl").read_bytes() == (tmp_path / "one.jsonl").read_bytes()


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".xlsx", ".html"])
def test_a_run_that_fails_before_its_first_row_leaves_the_old_output(judge, tmp_path, suffix):
    (out := tmp_path / f"out{suffix}").write_text("earlier results")
    assert (judge(out, "--scheduler", " ")[0], out.read_text()) == (2, "earlier results")
