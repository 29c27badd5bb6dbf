import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count, islice
from multiprocessing import get_context

import pytest

from yunhan import Engine, InputError, StoreError, YunhanError
from yunhan.engine import worker
from yunhan.engine.batching import tapered
from yunhan.engine.lexical.model import LexicalModel
from yunhan.engine.renderings import whole
from yunhan.kb.embedded import EmbeddedStore
from yunhan.loaders.pairs import BadRow, Pair
from yunhan.rows import judge_rows

DUCK = "他养了一只柯尔鸭", "他养了一只宠物"
FACT = "柯尔鸭", "hypernym", "宠物"


class Meeting(LexicalModel):
    """Judges only once a number of batches are being judged at the same time."""

    def __init__(self, parties):
        super().__init__()
        object.__setattr__(self, "all_here", threading.Event())
        object.__setattr__(self, "threads", set())
        object.__setattr__(self, "parties", parties)

    def judge(self, batch):
        self.threads.add(threading.get_ident())
        if len(self.threads) >= self.parties:
            self.all_here.set()
        assert self.all_here.wait(60), "some workers were left without work"
        return super().judge(batch)


class Elsewhere(EmbeddedStore):
    """On a worker its path holds the file `there`, as another machine's disk might."""

    def __init__(self, path, there):
        super().__init__(path)
        self.there = there

    def __reduce__(self):
        return EmbeddedStore, (self.there,)


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        yield pool


def edited(path, *fact):
    engine = Engine(store=path)
    engine.kb.add(*fact)
    engine.kb.store.close()
    return path


def test_a_large_executor_is_kept_busy_without_being_told_its_size():
    with ThreadPoolExecutor(12) as pool:
        verdicts = Engine(model=Meeting(12)).judge_many([("他来了", "他来了")] * 600, executor=pool)
        assert sum(verdict.proved for verdict in verdicts) == 600


def test_an_executor_that_hides_its_size_gets_more_work_as_its_workers_answer(engine):
    class Hidden(Executor):
        """Each task has a new thread, and none starts until the caller has to wait."""

        most = 0

        def submit(self, *task):
            held.append((future := Awaited(), task))
            self.most = max(self.most, len(held))
            return future

    class Awaited(Future):
        def result(self):
            for future, task in held:
                pool = stack.enter_context(ThreadPoolExecutor(1))
                future.set_result(pool.submit(*task).result())
            held.clear()
            return super().result()

    held, executor = [], Hidden()
    with ExitStack() as stack:
        rows = (BadRow(line, "broken", {}) for line in range(200 * 60))
        assert len(list(judge_rows(engine, rows, whole, executor=executor))) == 200 * 60
    assert executor.most > 12


def test_an_endless_input_is_read_only_a_little_ahead(engine):
    numbers = count()
    with ThreadPoolExecutor(2) as pool:
        verdicts = engine.judge_many((("他来了", "他来了") for _ in numbers), executor=pool)
        next(verdicts)
        verdicts.close()
    assert next(numbers) <= 200 * 12


@pytest.mark.parametrize("size", [0, 1, 30, 200, 1001])
def test_the_last_batches_are_small_and_nothing_is_lost(size):
    items = list(range(size))
    pieces = list(tapered((items[i : i + 200] for i in range(0, size, 200)), 2))
    assert [item for piece in pieces for item in piece] == items
    assert all(len(piece) <= 50 for piece in pieces[-4:])


def test_a_long_run_of_bad_rows_is_not_held_in_memory(engine):
    lines = count(2)
    rows = (Pair(1, *DUCK, None, {}) if n < 3 else BadRow(n, "broken", {}) for n in lines)
    with ThreadPoolExecutor(2) as pool:
        results = judge_rows(engine, rows, whole, executor=pool)
        assert [type(each) for each in islice(results, 2)] == [tuple, BadRow]
        results.close()
    assert next(lines) <= 200 * 13


@pytest.mark.parametrize("there", ["absent", "different"])
def test_a_worker_with_another_file_is_refused_until_it_has_a_copy(tmp_path, processes, there):
    here, other = edited(tmp_path / "here.sqlite", *FACT), tmp_path / "there.sqlite"
    if there == "different":
        edited(other, "柯尔鸭", "hypernym", "家禽")
    engine = Engine(store=Elsewhere(here, other))
    with pytest.raises(StoreError, match=r"worker \d+ on .* sees another graph at .*here.sqlite"):
        next(engine.judge_many([DUCK], executor=processes))
    for stale in tmp_path.glob("there.sqlite*"):
        stale.unlink()
    shutil.copy(here, other)
    assert list(engine.judge_many([DUCK], executor=processes)) == [engine.judge(*DUCK)]
    engine.kb.remove(*FACT)
    with pytest.raises(StoreError, match="sees another graph"):
        next(engine.judge_many([DUCK], executor=processes))


def test_workers_follow_edits_made_during_the_run(tmp_path, processes):
    engine = Engine(store=tmp_path / "shared.sqlite")
    revisions = {engine.kb.store.revision()}

    def pairs():
        for number in range(8):
            yield from [("他来了", "他来了")] * 200
            engine.kb.add(f"柯尔鸭{number}号", "hypernym", "宠物")
            revisions.add(engine.kb.store.revision())
        engine.kb.add(*FACT)
        revisions.add(engine.kb.store.revision())
        yield DUCK

    verdicts = list(engine.judge_many(pairs(), executor=processes))
    assert (len(verdicts), verdicts[-1].proved) == (1601, True)
    assert {verdict.kb_revision for verdict in verdicts} <= revisions


def test_a_worker_that_came_between_two_edits_is_asked_again(tmp_path):
    engine = Engine(store=tmp_path / "shared.sqlite")

    class Editing(ThreadPoolExecutor):
        asked = 0

        def submit(self, *task):
            self.asked += 1
            if self.asked == 1:
                engine.kb.add(*FACT)
            (future := super().submit(*task)).result()
            if self.asked == 1:
                engine.kb.remove(*FACT)
            return future

    with Editing(1) as pool:
        assert list(engine.judge_many([DUCK], executor=pool)) == [engine.judge(*DUCK)]
    assert pool.asked == 2


def test_threads_of_one_worker_that_start_together_open_the_store_once(engine):
    order = worker.Order(worker._pickled(engine.settings), whole, worker.release())
    revision = engine.kb.store.revision()
    worker._opened.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        tasks = [pool.submit(worker.judge_batch, order, [DUCK], revision, "") for _ in range(8)]
    assert [task.result().results for task in tasks] == [[engine.judge(*DUCK)]] * 8
    assert worker._opened.cache_info().misses == 1


def test_an_engine_that_cannot_be_pickled_says_so(processes):
    with pytest.raises(InputError, match="cannot be sent to another process"):
        next(Engine(model=Meeting(1)).judge_many([DUCK], executor=processes))


def test_a_worker_that_dies_is_named_in_one_line(engine):
    pool = ProcessPoolExecutor(1, get_context("spawn"), os._exit, (1,))
    with pool, pytest.raises(YunhanError, match="a worker process died"):
        next(engine.judge_many([DUCK], executor=pool))


@pytest.mark.parametrize("options", [[], ["--jobs", "1"]])
def test_a_slow_producer_gets_each_verdict_before_it_sends_the_next_row(options):
    arguments = [sys.executable, "-m", "yunhan", "judge", "--file", "-", "--json", *options]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        (stuck := threading.Timer(120, process.kill)).start()
        try:
            for hypothesis, label in ("他来了", "entailment"), ("他没来", "contradiction"):
                row = json.dumps({"text": "他来了", "hypothesis": hypothesis})
                process.stdin.write(f"{row}\n".encode())
                process.stdin.flush()
                assert json.loads(process.stdout.readline())["label"] == label
        finally:
            stuck.cancel()
    assert process.returncode == 0


@pytest.mark.skipif(os.name != "posix", reason="signal masks")
def test_ctrl_c_is_left_to_the_parent_while_a_worker_starts(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import os, signal\n"
        "from yunhan.engine.pool import process_pool\n"
        "if __name__ == '__main__':\n"
        "    with process_pool(1) as pool:\n"
        "        print(pool.submit(abs, -1).result())\n"
        "        print(signal.pthread_sigmask(signal.SIG_BLOCK, []))\n"
        "else:\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("1\nset()\n", "")
