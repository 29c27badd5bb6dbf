"""Formula (5) within the paper's model."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from yunhan import Engine, PaperModel
from yunhan.engine.search.settings import Web
from yunhan.kb.embedded import EmbeddedStore

HOME = ("家乡", "出生")


@pytest.fixture
def searching(server, tmp_path):
    store = EmbeddedStore(tmp_path / "graph.sqlite", lexicon=False)
    Engine(store=store).kb.add("下降", "antonym", "上升")

    def engine(**settings):
        web = Web(server.url, helpers=["是"], **settings)
        return Engine(store=store, model=PaperModel(smoothing=False), web=web)

    yield engine
    store.close()


def test_hometown_entails_birth_with_its_citation(searching, server):
    verdict = searching().judge(*HOME)
    assert (verdict.label, verdict.score, verdict.proved) == ("entailment", 1, False)
    [step] = verdict.to_dict()["steps"]
    assert (step["rule"], step["value"]) == ("search", 1)
    assert step["citation"] == {"snippet": server.pages[0], "address": f"{server.url}/page"}


def test_search_is_off_unless_asked_for(search_cache):
    assert Engine(model="paper").judge(*HOME).steps[0].citation is None
    assert not search_cache.exists()


def test_settled_words_are_not_asked_about(searching, server):
    server.pages = ["价格是上升的"]
    assert searching().judge("价格下降了。", "价格上升了。").score == -1
    assert server.queries == []


def test_each_distinct_pair_is_asked_once(searching, server):
    list(searching().judge_many([("价格下降了。", "价格变化了。"), ("价格下降", "变化")] * 150))
    assert sorted(server.queries) == ["下降 变化 是", "价格 变化 是"]


def test_a_verdict_does_not_depend_on_its_batch(searching, server):
    server.pages = ["价格是上升的"]
    pairs = [("价格不下降。", "价格上升。"), ("价格", "上升")]
    assert list(searching().judge_many(pairs)) == [searching().judge(*pair) for pair in pairs]


def test_the_verdict_says_that_search_failed(searching, server):
    server.always = lambda request: request.send(b"", 500)
    engine = searching(retries=0)
    [gap] = engine.judge(*HOME).gaps
    assert (gap.kind, gap.hypothesis.span) == ("search_failed", (0, 2))
    assert "HTTP 500" in gap.reason
    server.always = None
    assert engine.judge(*HOME).gaps == ()


def test_too_many_pairs_of_words_are_reported_and_not_asked(searching, server):
    text, hypothesis = (",".join(f"{letter}{number}" for number in range(90)) for letter in "ab")
    verdict = searching(budget=0).judge(text, hypothesis)
    assert "shorten the text" in verdict.gaps[-1].reason
    assert server.queries == []


def test_workers_stop_asking_when_the_caller_leaves(searching, server):
    server.delay = 0.02
    pairs = [("家乡", "家乡")] * 200 + [(f"a{number}", "医生") for number in range(200)]
    engine = searching(concurrency=1)
    with ThreadPoolExecutor(2) as pool:
        verdicts = engine.judge_many(pairs, jobs=2, executor=pool)
        next(verdicts)
        verdicts.close()
        asked = len(server.requests)
    assert len(server.requests) <= asked + 1
    assert engine.judge(*HOME).gaps == ()


def test_a_pickled_engine_shares_the_budget(searching):
    engine = searching(budget=1)
    assert engine.judge(*HOME).gaps == ()
    assert "budget" in pickle.loads(pickle.dumps(engine)).judge("天气", "医生").gaps[0].reason
