"""The alignment picture, in notebooks and report files."""

import pickle
import random
from xml.etree import ElementTree

import pytest

from yunhan import Label, Step, Verdict
from yunhan.engine.presentation.figure import figure
from yunhan.engine.verdict import Decider, Mention

PAIR = "约翰昨天买了一本小说。", "约翰买了一本书。"


def parsed(markup):
    return ElementTree.fromstring(markup)


def rows(tree):
    texts = [text for text in tree.find(".//svg").findall("text") if not text.get("class")]
    heights = sorted({int(text.get("y")) for text in texts})
    return tuple("".join(t.text or "" for t in texts if int(t.get("y")) == y) for y in heights)


@pytest.mark.parametrize(("language", "name"), [("en", "hypernym"), ("zh", "上位")])
def test_a_labelled_line_joins_the_two_words(engine, language, name):
    verdict = engine.judge(*PAIR)
    tree = parsed(figure(verdict, language))
    assert rows(tree) == PAIR
    [line] = tree.findall(".//g[@class='line implied']")
    assert line.findtext("text") == name
    curve = line.find("path").get("d").removeprefix("M").split()
    middles = {text.text: text.get("x") for text in tree.iter("text")}
    assert (curve[0], curve[-2]) == (middles["小说"], middles["书"])
    items = tree.find("ul")
    assert [li.findtext(".//summary") or li.text for li in items] == verdict.explain(language)


def test_a_notebook_shows_the_whole_sentences(engine):
    verdicts = engine.judge(*PAIR), engine.check(*PAIR).claims[0].verdict
    for verdict in (*verdicts, pickle.loads(pickle.dumps(verdicts[0]))):
        assert rows(parsed(verdict._repr_html_().partition("</style>")[2])) == PAIR


def test_an_estimate_does_not_look_like_a_proof(engine):
    guess = engine.judge("他在吃饭。", "他很高兴。")._repr_html_()
    assert "Estimate, not proved" in guess
    assert "✓ Proved" not in guess
    assert "✓ Proved" in engine.judge(*PAIR)._repr_html_()


def test_a_long_text_shows_only_the_aligned_sentence(engine):
    pair = "天气很好。" * 2000 + PAIR[0] + "大家都来了。" * 2000, PAIR[1]
    assert rows(parsed(figure(engine.judge(*pair)))) == (f"…{PAIR[0]}…", PAIR[1])


def test_any_text_and_any_spans_stay_text():
    chance = random.Random(1)
    parts = ["<b>", "&amp;", '"', "'", "猫", "😀", "\x00", "\ud800", " ", "。", "</svg>"]

    def mention(string):
        start, end = sorted(chance.choices(range(len(string) + 1), k=2))
        return Mention(string[start:end], (start, end))

    for _ in range(200):
        text, other = ("".join(chance.choices(parts, k=12)) for _ in range(2))
        steps = tuple(Step(mention(other), mention(text), "synonym", "word", 1) for _ in range(4))
        both = chance.choice([None, (text, other)])
        tree = parsed(figure(Verdict(Label.ENTAILMENT, 1, Decider.PROOF, steps, sentences=both)))
        assert len(tree.findall(".//b")) == 1  # the label


def test_a_report_has_every_row_and_keeps_its_input(command, tmp_path):
    content = f"text,hypothesis\n{','.join(PAIR)}\n<script>猫,\n"
    (tmp_path / "pairs.html").write_text(content, "utf-8")
    done = command("judge", "--file", "pairs.html", "--out", "report.html", "--lang", "zh")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert (done.returncode, report.count("<svg")) == (2, 1)
    assert "已证明" in report
    assert "3. the hypothesis is empty" in report
    assert "input file" in command("judge", "--file", "pairs.html", "--out", "pairs.html").stderr
    assert (tmp_path / "pairs.html").read_text("utf-8") == content
