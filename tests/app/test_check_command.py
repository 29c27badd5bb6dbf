import csv
import json

import pytest
from typer.testing import CliRunner

from yunhan.cli import app
from yunhan.kb.errors import InputError
from yunhan.loaders.answers import read_answers
from yunhan.loaders.pairs import PairFormat

SOURCE = "约翰买了一本小说。李四去了北京。"


def check(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def files(tmp_path):
    def write(answer, source=SOURCE):
        (tmp_path / "source.txt").write_text(source, "utf-8")
        (tmp_path / "answer.txt").write_text(answer, "utf-8")
        return tmp_path / "source.txt", tmp_path / "answer.txt"

    return write


def test_a_proved_answer_exits_0(files):
    result = check(*files("约翰买了一本书。"), "--json")
    (claim,) = json.loads(result.stdout)["claims"]
    assert result.exit_code == 0
    assert (claim["claim"], claim["proved"], claim["evidence"]) == (
        "约翰买了一本书",
        True,
        [[0, 9]],
    )


def test_one_false_claim_exits_1(files):
    result = check(*files("约翰买了一本书。李四没有去北京。"), "--accept-estimates")
    assert result.exit_code == 1
    assert "2. contradicted: 李四没有去北京" in result.stdout


def test_only_proofs_pass_unless_estimates_are_accepted(files):
    arguments = (*files("约翰买了一本小说。"), "--model", "paper")
    assert check(*arguments).exit_code == 1
    assert check(*arguments, "--accept-estimates").exit_code == 0


def test_a_bad_row_does_not_stop_the_others(tmp_path):
    answers = ["约翰买了书。李四没有去北京。", "……", "李四去了北京。"]
    rows = (json.dumps({"id": n, "source": SOURCE, "answer": a}) for n, a in enumerate(answers))
    (file := tmp_path / "rows.jsonl").write_text("\n".join(rows))
    result = check("--file", file, "--json")
    printed = [json.loads(line) for line in result.stdout.splitlines() if line.startswith("{")]
    assert result.exit_code == 2
    assert [(row["input"]["id"], row.get("passed")) for row in printed] == [
        (0, False),
        (1, None),
        (2, True),
    ]
    check("--file", file, "--out", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as table:
        statuses = [(row["id"], row["status"]) for row in csv.DictReader(table)]
    assert statuses == [("0", "proved"), ("0", "contradicted"), ("1", ""), ("2", "proved")]


@pytest.mark.parametrize(
    "header", ["source,answer", "原文,回答", "context,response", "text,hypothesis"]
)
def test_usual_column_names(tmp_path, header):
    (file := tmp_path / "rows.csv").write_text(f"id,{header}\n7,天晴了。,天晴。\n", "utf-8")
    (row,) = read_answers(file, PairFormat())
    assert (row.text, row.hypothesis, row.other) == ("天晴了。", "天晴。", {"id": "7"})


@pytest.mark.parametrize("arguments", [(), ("a",), ("-", "-"), ("a", "b", "--out", "c.csv")])
def test_misuse_is_explained(arguments):
    with pytest.raises(InputError):
        check(*arguments)


def test_a_report_in_chinese(files, tmp_path):
    answer = "约翰买了一本书。李四没有去北京。"
    printed = check(*files(answer), "--lang", "zh").stdout
    assert "1. 已证明：约翰买了一本书" in printed
    assert "共 2 条陈述：已证明 1 条" in printed
    assert not any(letter.isascii() and letter.isalpha() for letter in printed)
    (file := tmp_path / "rows.jsonl").write_text(json.dumps({"source": SOURCE, "answer": answer}))
    check("--file", file, "--out", out := tmp_path / "out.csv", "--lang", "zh")
    first = next(csv.DictReader(out.read_text("utf-8-sig").splitlines()))
    assert (first["status"], first["why"]) == ("proved", "“小说”是“书”的一种。")
