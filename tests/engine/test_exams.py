import json
from dataclasses import replace

import pytest

from yunhan import Engine, InputError
from yunhan.engine.exams.discourse import markers
from yunhan.engine.exams.reading import kind_of
from yunhan.engine.onlstm import settings
from yunhan.exams import answer, exam_pairs
from yunhan.loaders.pairs import read_pairs
from yunhan.loaders.questions import Question

THESIS = "因此，城市应该修建更多的自行车道。"
MAIN = Question(
    f"近年来，私家车越来越多。比如，我家楼下就停满了汽车。骑车的人常常无路可走。{THESIS}天气也暖了。",
    ["私家车越来越多", "楼下停满了汽车", "城市需要多修自行车道", "汽车与火车的区别"],
    "这段文字意在说明：",
    "C",
)
DETAIL = Question(
    "约翰昨天买了一本小说。", ["玛丽卖了一辆车", "约翰买了一本书"], "下列说法正确的是："
)


@pytest.mark.parametrize(
    ("asked", "kind"),
    [
        ("", "main"),
        ("对这段文字的主旨理解正确的是：", "main"),
        ("根据这段文字可知：", "detail"),
        ("下列說法不正確的是：", "negated"),
        ("这段文字没有提及：", "negated"),
    ],
)
def test_kinds_of_question(asked, kind):
    assert kind_of(asked) == kind


def test_a_marker_inside_another_word_is_none():
    assert markers("可见光不但重要") == {"lookalike"}
    assert markers("可见,但") == {"conclusion", "turn"}


def test_markers_lead_to_the_thesis(engine):
    found = answer(engine, MAIN, sentences=1)
    assert [sentence.word for sentence in found.reading.summary] == [THESIS]
    assert (found.choice, found.correct) == ("C", True)
    assert sum(option.score for option in found.options) == pytest.approx(1, abs=1e-5)


def test_the_order_of_options_changes_no_score(engine):
    turned = answer(engine, replace(MAIN, options=MAIN.options[::-1]))
    scores = [option.score for option in answer(engine, MAIN).options]
    assert [option.score for option in turned.options] == scores[::-1]


@pytest.mark.parametrize("model", ["lexical", "paper"])
def test_a_model_can_decide_alone(model):
    engine = Engine(model=model)
    assert answer(engine, DETAIL, method="model").choice == "B"
    assert answer(engine, replace(DETAIL, question="与文意不符的是"), method="model").choice == "A"


def test_a_proof_outweighs_the_other_cues(engine):
    passage = "约翰昨天在北京买了一本小说。"
    question = replace(DETAIL, passage=passage, options=["可能下雨", "约翰昨天在北京买了一本书"])
    assert answer(engine, question).choice == "B"


def test_text_without_words_still_gets_an_answer(engine):
    assert answer(engine, Question("……", ["？", "？"])).choice == "A"


def test_pairs_in_the_papers_manner():
    right, wrong = exam_pairs(MAIN, summary="none")
    assert (right.text, right.hypothesis, right.label) == (
        MAIN.passage,
        MAIN.options[2],
        "entailment",
    )
    assert wrong.label == "contradiction" and wrong.hypothesis in {*MAIN.options} - {
        right.hypothesis
    }
    assert exam_pairs(DETAIL) == exam_pairs(replace(MAIN, question="说法错误的是")) == []


def test_a_passages_pairs_share_a_split():
    seen = set()
    for number in range(40):
        first = replace(MAIN, passage=f"第{number}天。{MAIN.passage}")
        second = replace(first, passage=first.passage.replace("，", ", "), answer="A")
        (split,) = {pair.split for pair in exam_pairs(first) + exam_pairs(second, sentences=1)}
        seen.add(split)
    assert seen == {"train", "dev", "test"}


def test_without_torch_the_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(settings, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="the extra `neural`"):
        Engine(model=str(tmp_path))


def test_the_command(command, tmp_path):
    row = {key: getattr(MAIN, key) for key in ("passage", "question", "options", "answer")}
    rows = f"{json.dumps(row | {'id': 7})}\n{json.dumps(row | {'answer': 'E'})}\n"
    done = command("exam", "-", "--json", stdin=rows)
    good, bad = map(json.loads, done.stdout.splitlines())
    assert (good["choice"], good["input"], bad["line"], done.returncode) == ("C", {"id": 7}, 2, 2)
    assert "1 of 1 right" in done.stderr
    command("exam", "-", "--pairs", "cseq", "--summary", "none", stdin=rows)
    written = tmp_path / "cseq" / f"{exam_pairs(MAIN)[0].split}.jsonl"
    assert [p.label for p in read_pairs(written, labelled=True)] == ["entailment", "contradiction"]
