import csv
import json
import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version

import pytest
from rich.cells import cell_len

TEXT, HYPOTHESIS = "约翰昨天买了一本小说", "约翰买了一本书"
ROWS = f"""编号,前提,假设,标签
1,{TEXT},{HYPOTHESIS},蕴含
2,,他来了,中立
=3,油价上涨了,油价下跌了,矛盾
4,他来了,他没来,蕴含
"""


@pytest.fixture
def pairs(tmp_path):
    (tmp_path / "句对.csv").write_text(ROWS, "gbk")
    return "句对.csv"


def test_one_pair_prints_a_table_that_lines_up(command):
    lines = command("judge", TEXT, HYPOTHESIS, "--lang", "zh").stdout.splitlines()
    assert lines[0] == "蕴含（已证明，得分 1.00）"
    columns = {
        cell_len(line[: line.index(rule)])
        for line in lines[1:7]
        for rule in ("规则", "identity", "graph")
        if rule in line
    }
    assert len(columns) == 1
    assert "“小说”是“书”的一种。" in lines


def test_the_version_and_short_help(command):
    assert command("--version").stdout == f"yunhan {version('yunhan')}\n"
    assert command("kb", "add", "-h").stdout == command("kb", "add", "--help").stdout != ""


def test_a_bad_row_is_named_and_the_others_are_judged(command, pairs):
    result = command("judge", "--file", pairs, "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [row.get("label") for row in rows] == [
        "entailment",
        None,
        "contradiction",
        "contradiction",
    ]
    assert rows[1]["error"] == "the text is empty"
    assert rows[2]["input"] == {"编号": "=3", "标签": "矛盾"}
    assert (result.returncode, result.stderr) == (2, "句对.csv, line 3: the text is empty\n")


def test_a_table_keeps_every_input_column(command, tmp_path):
    lines = [{"text": TEXT, "hypothesis": HYPOTHESIS, "label": "yes"}] * 2
    lines[1] = lines[1] | {"id": 7}
    command("judge", "--file", "-", "--out", "out.csv", stdin="\n".join(map(json.dumps, lines)))
    first, second = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (first["label"], first["input_label"], second["more"]) == (
        "entailment",
        "yes",
        '{"id": 7}',
    )
    assert "小说 is a kind of 书." in first["why"]


def test_eval(command, pairs):
    result = command("eval", pairs, "--json", "--by", "标签")
    scores = json.loads(result.stdout)
    assert (scores["pairs"], scores["bad_rows"], result.returncode) == (3, 1, 2)
    assert scores["accuracy"] == scores["proof_precision"] == pytest.approx(2 / 3)
    assert scores["interval"][0] < scores["accuracy"] < scores["interval"][1]
    assert scores["by"]["蕴含"]["accuracy"] == 0.5


def test_lookup_and_relate_load_nothing_heavy(command):
    timed = {"PYTHONPROFILEIMPORTTIME": "1"}
    relation = command("relate", "下降", "上升", "--json", **timed)
    entry = command("lookup", "小說", "--json", **timed)
    assert json.loads(relation.stdout)["relation"] == "antonym"
    assert ["书"] in [each["words"] for each in json.loads(entry.stdout)["relations"]]
    imported = {
        line.rpartition("|")[2].strip() for line in (relation.stderr + entry.stderr).splitlines()
    }
    assert "typer" in imported
    heavy = {"spacy", "numpy", "neo4j", "torch", "fastapi", "rdflib", "rjieba", "rich"}
    assert not imported & heavy


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("judge", "", "他来了"), "empty"),
        (("judge", "他来了", "他" * 10_001), "10,000"),
        (("judge", "他来了"), "hypothesis"),
        (("judge", "--file", "没有.csv"), "没有.csv"),
        (("judge", "--file", "句对.csv", "--text-column", "正文"), "正文"),
        (("judge", "--file", "句对.csv", "--out", "句对.csv"), "input file"),
        (("judge", TEXT, HYPOTHESIS, "--model", "paper:flor=0"), "floor"),
        (("judge", TEXT, HYPOTHESIS, "--offline"), "need --web"),
        (("web", "probe", "猫", "狗", "--offline", "--web-setting", "budget=many"), "integer"),
        (("lookup", "书", "--store", "句对.csv"), "not a database"),
    ],
)
def test_bad_input_gets_one_line(command, pairs, tmp_path, arguments, cause):
    result = command(*arguments)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
    assert (tmp_path / pairs).read_text("gbk") == ROWS


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
def test_ctrl_c_keeps_the_finished_rows(tmp_path):
    source, out = tmp_path / "many.tsv", tmp_path / "out.jsonl"
    source.write_text(
        "text\thypothesis\n" + "".join(f"他买了{n}本书\t他买了书\n" for n in range(200_000)),
        "utf-8",
    )
    arguments = [
        sys.executable,
        "-m",
        "yunhan",
        "judge",
        "--file",
        source,
        "--out",
        out,
        "--jobs",
        "2",
    ]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, start_new_session=True) as process:
        while process.poll() is None and not (out.exists() and out.stat().st_size):
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    lines = [json.loads(line)["line"] for line in out.read_text("utf-8").splitlines()]
    assert process.returncode == 130
    assert lines == list(range(2, len(lines) + 2)) != []


def test_a_closed_pipe_is_not_a_finding():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        command = [sys.executable, "-u", "-m", "yunhan", "relate", "狗", "动物", "--json"]
        ended = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (2, b"")
