"""Sharing batches, and refusing when full."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import yunhan
from yunhan.service import access, queueing
from yunhan.service.queueing import JobQueue, PairQueue
from yunhan.service.replies import Refusal

PAIRS = [(f"他买了{count}本小说。", f"他买了{count}本书。") for count in range(2, 22)]


class Watched:
    """The default model, which notes its batches, can be held back, and fails on one word."""

    def __init__(self, model):
        self._model, self.name, self.sizes = model, model.name, []
        self.entered, self.released = threading.Event(), threading.Event()
        self.released.set()

    def judge(self, batch):
        self.entered.set()
        self.released.wait()
        verdicts = self._model.judge(batch)
        self.sizes.append(len(verdicts))
        if any(step.hypothesis.word == "炸弹" for each in verdicts for step in each.steps):
            raise RuntimeError("a fault in the model")
        return verdicts


@pytest.fixture
def model(engine):
    return Watched(engine.settings.model)


def together(model, requests):
    async def run():
        queue = PairQueue(yunhan.Engine(model=model))
        return await asyncio.gather(*map(queue.judge, requests), return_exceptions=True)

    return asyncio.run(run())


def test_concurrent_requests_share_a_batch_and_get_their_own_verdicts(model, engine):
    answers = together(model, [[pair] for pair in PAIRS])
    assert model.sizes == [len(PAIRS)]
    assert answers == [[engine.judge(*pair)] for pair in PAIRS]


def test_a_short_request_does_not_wait_for_all_of_a_long_one(model):
    together(model, [PAIRS * 20, PAIRS[:1]])
    assert model.sizes == [200, 1, 200]


def test_one_failure_spares_the_rest_of_its_batch(model):
    before, broken, after = together(model, [PAIRS[:1], [("有猫。", "有炸弹。")], PAIRS[1:3]])
    assert isinstance(broken, RuntimeError)
    assert [verdict.proved for verdict in before + after] == [True] * 3


@pytest.mark.parametrize(
    ("module", "limit"), [(queueing, "MAX_WAITING_PAIRS"), (access, "MAX_REQUESTS")]
)
def test_a_full_queue_answers_503_and_recovers(serve, model, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    client = serve(yunhan.Engine(model=model))
    body = dict(zip(("text", "hypothesis"), PAIRS[0], strict=True))
    model.released.clear()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/api/judge", json=body)
        model.entered.wait()
        refused = client.post("/api/judge", json=body)
        model.released.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert first.result().json() == client.post("/api/judge", json=body).json()


def test_long_jobs_are_bounded_too():
    async def run():
        jobs = JobQueue()
        asked = (jobs.run(int) for _ in range(queueing.MAX_WAITING_JOBS + 1))
        return await asyncio.gather(*asked, return_exceptions=True)

    *done, last = asyncio.run(run())
    assert (set(done), type(last), last.status_code) == ({0}, Refusal, 503)
