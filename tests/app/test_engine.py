import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from yunhan import Engine, InputError

PAIRS = [
    ("约翰昨天买了一本小说。", "约翰买了一本书。"),
    ("油价上涨了", "油价下跌了"),
    ("他喜欢游泳", "他喜欢滑雪"),
]


def test_a_verdict_has_the_documented_keys(engine):
    verdict = json.loads(json.dumps(engine.judge(*PAIRS[0]).to_dict()))
    assert (verdict["label"], verdict["proved"], verdict["score"]) == ("entailment", True, 1)
    assert (verdict["decided_by"], verdict["model"], verdict["gaps"]) == ("proof", "lexical", [])
    assert sum(verdict["probabilities"].values()) == pytest.approx(1)
    assert verdict["analyzer"].startswith("spacy:")
    assert verdict["kb_revision"] == engine.kb.store.revision()
    step = verdict["steps"][-1]
    assert step["hypothesis"] == {"word": "书", "span": [6, 7]}
    assert step["text"] == {"word": "小说", "span": [8, 10]}
    assert step["path"] == [
        {"head": "小说", "relation": "hypernym", "tail": "书", "source": "core"}
    ]


def test_two_way_and_strict():
    contradiction = Engine(two_way=True).judge(*PAIRS[1])
    assert (contradiction.label, contradiction.proved) == ("not_entailment", True)
    assert set(contradiction.probabilities) == {"entailment", "not_entailment"}
    unproved = Engine(strict=True).judge("他养了一只猫", "他很喜欢小动物")
    assert (unproved.label, unproved.proved, unproved.probabilities) == ("neutral", False, None)


def test_one_fact_changes_the_next_verdict(tmp_path):
    engine = Engine(store=tmp_path / "graph.sqlite")
    pair = "他养了一只柯尔鸭", "他养了一只宠物"
    before = engine.judge(*pair)
    engine.kb.add("柯尔鸭", "hypernym", "宠物")
    after = engine.judge(*pair)
    engine.kb.remove("柯尔鸭", "hypernym", "宠物")
    assert [before.proved, after.proved, engine.judge(*pair).proved] == [False, True, False]
    assert before.kb_revision != after.kb_revision


def test_judge_many_is_lazy_and_in_order(engine):
    endless = ((f"他买了{number}本书", f"他买了{number}本书") for number in count(1))
    verdicts = list(islice(engine.judge_many(endless), 250))
    assert [verdict.steps[2].text.word for verdict in verdicts] == [f"{n}本" for n in range(1, 251)]


def test_threads_processes_and_a_pickled_copy_agree(engine):
    pairs = PAIRS * 80
    expected = list(engine.judge_many(pairs))
    assert expected[:3] == [engine.judge(*pair) for pair in PAIRS]
    assert list(engine.judge_many(pairs, jobs=2)) == expected
    assert pickle.loads(pickle.dumps(engine)).judge(*PAIRS[0]) == expected[0]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: engine.judge(*pair), pairs[:24])) == expected[:24]
        assert list(engine.judge_many(pairs, executor=pool)) == expected


@pytest.mark.parametrize("bad", [("", "他"), ("他", " \u200b"), ("他", None), "他们", ("他",), 3])
def test_a_bad_pair_is_named_after_the_pairs_before_it(engine, bad):
    verdicts = engine.judge_many([PAIRS[0], bad, PAIRS[1]])
    assert next(verdicts).proved
    with pytest.raises(InputError, match="pair 2"):
        next(verdicts)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "bert"}, "unknown model"),
        ({"analyzer": "jieba"}, "unknown analyzer"),
        ({"model": "paper", "strict": True}, "strict"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        Engine(**settings)


def test_markup_in_a_sentence_stays_text(engine):
    sentence = "[bold]他<script>说\x1b了"
    verdict = engine.judge(sentence, sentence)
    assert "<script>" not in verdict._repr_html_()
    assert "bold" in str(verdict)
    assert "\x1b" not in str(verdict)


@pytest.mark.parametrize("running", [False, True])
def test_the_callers_garbage_collector_is_left_as_it_was(engine, running):
    engine.judge(*PAIRS[0])  # a first run compiles the analyser, and spaCy turns it on
    (gc.enable if running else gc.disable)()
    engine.judge(*PAIRS[0])
    left = gc.isenabled()
    gc.enable()
    assert left is running


def test_a_missing_fact_is_named_in_the_language_asked_for(engine):
    verdict = engine.judge("他养了一只柯尔鸭", "他养了一只宠物")
    assert "柯尔鸭 hypernym 宠物" in "".join(verdict.explain("en"))
    assert "柯尔鸭 上位 宠物" in "".join(verdict.explain("zh"))


def test_an_outdated_view_of_the_graph_is_freed_without_a_full_collection(tmp_path):
    engine = Engine(store=tmp_path / "own.sqlite")
    engine.judge(*PAIRS[0])
    gc.collect()
    gc.disable()
    cached = weakref.ref(engine._pipeline.graph.view().neighbourhood)
    engine.kb.add("柯尔鸭", "hypernym", "宠物")
    engine.judge(*PAIRS[0])
    gc.collect(0)
    gc.enable()
    assert cached() is None
