"""What holds of every pair, checked with the real analyser on seeded samples."""

import random

import pytest
from opencc import OpenCC

import yunhan
from yunhan.engine import wordlists
from yunhan.engine.lexical import estimate
from yunhan.engine.lexical.grammar import FUNCTION_WORDS
from yunhan.engine.lexical.model import LexicalModel
from yunhan.engine.pipeline import Pipeline
from yunhan.engine.presentation.explanation import explain_gap, explain_step

from .test_phenomena import ROWS

PAIRS = [tuple(row.values[1:]) for row in ROWS]
SAMPLE = random.Random(0).sample(PAIRS, 60)
CONTENT = [
    "他",
    "张三",
    "猫",
    "书",
    "北京",
    "买",
    "来",
    "高",
    "是",
    "有",
    "说",
    "比",
    "把",
    "被",
    "在",
    "的",
    "了",
    "三本",
    "五点",
    "2020年",
]
NOISE = [
    "😀",
    "👨‍👩‍👧",
    "not",
    "New York",
    "Привет",
    "٣",
    "５",
    "²",
    "-5",
    "1e999",
    "9" * 400,
    *"，。？！、“”（）%/",
]


def noise(seed, count):
    rng = random.Random(seed)
    pools = [
        CONTENT,
        CONTENT,
        sorted(FUNCTION_WORDS),
        sorted(wordlists.words("implicatives")),
        NOISE,
    ]
    return [[rng.choice(rng.choice(pools)) for _ in range(rng.randint(1, 9))] for _ in range(count)]


def outcome(verdict):
    return verdict.label, verdict.proved


@pytest.fixture(scope="module")
def verdicts(engine):
    return dict(zip(PAIRS, engine.judge_many(PAIRS), strict=True))


@pytest.fixture
def editable(tmp_path):
    return yunhan.Engine(store=tmp_path / "graph.db", strict=True)


def test_a_text_entails_itself(engine):
    texts = ["他来了吗？", "😀", "It is not raining.", "。", "？！", "……", "的", "-5"]
    texts += [text for text, _ in SAMPLE] + ["".join(words) for words in noise(1, 150)]
    texts = [text for text in texts if len(text) <= 500]
    for text, verdict in zip(texts, engine.judge_many((text, text) for text in texts), strict=True):
        assert outcome(verdict) == ("entailment", True), text


def test_the_negation_of_a_proved_hypothesis_is_not_entailed(engine, verdicts):
    rng = random.Random(2)
    pairs = [
        (text, f"并非{hypothesis}")
        for (text, hypothesis), verdict in verdicts.items()
        if outcome(verdict) == ("entailment", True)
    ]
    for _ in range(60):
        who, when = rng.choice(["他", "张三", "老师", "我们"]), rng.choice(["", "昨天", "在北京"])
        verb, thing, kind = rng.choice(
            [("买", "小说", "书"), ("吃", "苹果", "水果"), ("养", "猫", "动物")]
        )
        text = f"{who}{when}{verb}了{thing}"
        assert outcome(engine.judge(text, f"{who}{verb}了{kind}")) == ("entailment", True), text
        pairs.append((text, f"{who}{rng.choice(['没', '没有', '并未'])}{verb}{kind}"))
    for pair, verdict in zip(pairs, engine.judge_many(pairs), strict=True):
        assert verdict.label != "entailment", pair


def full_width(text):
    return "".join(chr(ord(char) + 0xFEE0) if "!" <= char <= "~" else char for char in text)


def spaced(text):
    return "".join(char if char.isascii() else f" {char}\u3000" for char in text)


@pytest.mark.parametrize(
    "respell",
    [OpenCC("s2t").convert, full_width, spaced],
    ids=["traditional", "full-width", "spaced"],
)
def test_spelling_variants_agree(engine, verdicts, respell):
    variants = [(respell(text), respell(hypothesis)) for text, hypothesis in SAMPLE]
    for pair, (text, hypothesis), verdict in zip(
        SAMPLE, variants, engine.judge_many(variants), strict=True
    ):
        assert (outcome(verdict), verdict.score) == (
            outcome(verdicts[pair]),
            verdicts[pair].score,
        ), pair
        for each, plain in zip(verdict.steps, verdicts[pair].steps, strict=True):
            assert hypothesis[slice(*each.hypothesis.span)] == each.hypothesis.word
            assert len("".join(each.hypothesis.word.split())) == len(plain.hypothesis.word)
            assert not each.text or text[slice(*each.text.span)] == each.text.word


def test_batch_order_changes_nothing(engine, verdicts):
    assert list(engine.judge_many(SAMPLE)) == [verdicts[pair] for pair in SAMPLE]
    assert [engine.judge(*pair) for pair in SAMPLE[:10]] == [verdicts[pair] for pair in SAMPLE[:10]]


def test_removing_a_cited_fact_removes_the_proof(editable, verdicts):
    cited = [
        (pair, fact)
        for pair, verdict in verdicts.items()
        if verdict.proved
        for step in verdict.steps
        for fact in step.path
    ]
    for pair, fact in random.Random(3).sample(cited, 25):
        editable.kb.remove(str(fact.head), fact.relation, str(fact.tail))
        after = editable.judge(*pair)
        assert not after.proved or all(fact not in step.path for step in after.steps), (pair, fact)
        assert not after.proved or any(step.path for step in after.steps), (pair, fact)
        editable.kb.undo()


def test_a_missing_fact_completes_a_proof(editable):
    pairs = [
        ("他养了一只柴犬", "他养了一只宠物"),
        ("他买了一台咕噜机", "他买了一台电器"),
        ("他没买电器", "他没买咕噜机"),
        *SAMPLE,
    ]
    missing = [
        (pair, gap.missing_fact)
        for pair, verdict in zip(pairs, editable.judge_many(pairs), strict=True)
        for gap in verdict.gaps
        if gap.missing_fact
    ]
    assert len(missing) >= 2
    for pair, fact in missing:
        editable.kb.add(*fact)
        assert editable.judge(*pair).proved, (pair, fact)
        editable.kb.undo()


def test_strict_loads_no_weights(editable, verdicts):
    estimate.load.cache_clear()
    for pair, verdict in zip(SAMPLE, editable.judge_many(SAMPLE), strict=True):
        assert verdict.label == (verdicts[pair].label if verdicts[pair].proved else "neutral")
        assert verdict.probabilities is None
    assert estimate.load.cache_info().misses == 0


def test_no_estimate_is_entailment_over_a_mismatch(engine):
    assessments = LexicalModel().assess(Pipeline(engine.settings).analyse(PAIRS))
    labels = [each.verdict.label for each in assessments if each.mismatch]
    assert len(labels) > 20
    assert "entailment" not in labels


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_step_and_gap_has_a_sentence(verdicts, language):
    for pair, verdict in verdicts.items():
        assert verdict.proved or verdict.gaps, pair
        for step in verdict.steps:
            assert step.relation in ("same", "none") or explain_step(step, language), (pair, step)
        for gap in verdict.gaps:
            assert gap.hypothesis.word in explain_gap(gap, language), (pair, gap)


def test_shuffled_words_get_a_verdict(engine):
    rng = random.Random(4)
    pairs = [
        ("".join(words)[:500], "".join(rng.sample(words, rng.randint(1, len(words)))))
        for words in noise(5, 400)
    ]
    for (_, hypothesis), verdict in zip(pairs, engine.judge_many(pairs), strict=True):
        assert sum(verdict.probabilities.values()) == pytest.approx(1)
        for each in (*verdict.steps, *verdict.gaps):
            assert 0 <= each.hypothesis.span[0] < each.hypothesis.span[1] <= len(hypothesis)


def test_marks_alone_prove_nothing(engine):
    marks = ["😀", "。", "？", "……", "“”", "OK", "not", "-", "%"]
    pairs = [(text, mark) for text, _ in SAMPLE[:8] for mark in marks]
    pairs += [(mark, text) for text, mark in pairs]
    clauses = [text.rstrip("。") for text, _ in SAMPLE]
    pairs += [(text + "？", text) for text in clauses if not set(text) & set("，。？")]
    for pair, verdict in zip(pairs, engine.judge_many(pairs), strict=True):
        assert not verdict.proved, pair
