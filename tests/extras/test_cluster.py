"""A real Dask cluster on loopback, each part a process of its own, over a real Neo4j."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import loky
import pytest
from distributed import Client

from yunhan import Engine, StoreError, YunhanError, cluster, loaders
from yunhan.engine import worker
from yunhan.kb import bundled
from yunhan.kb.neo4j.store import Neo4jStore

PAIRS = [
    (text.format(n), hypothesis)
    for n in range(1, 11)
    for text, hypothesis in [
        ("约翰买了{}只柯尔鸭", "约翰买了宠物"),
        ("油价上涨了{}元", "油价下跌了"),
        ("他养了{}只猫", "他喜欢音乐"),
    ]
]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Cluster:
    def __init__(self, folder):
        self.folder, self.log, self.processes = folder, folder / "dask.log", []
        self.address = f"tcp://127.0.0.1:{free_port()}"
        # The scheduler cannot import Yunhan, and need not.
        self.scheduler = self._start(
            "scheduler", "--host", self.address, PYTHONPATH=self.lacking_yunhan()
        )
        self.client = Client(self.address, timeout=120, set_as_default=False)

    def lacking_yunhan(self):
        (folder := self.folder / "lacking").mkdir(exist_ok=True)
        (folder / "sitecustomize.py").write_text("import sys; sys.modules['yunhan'] = None")
        return str(folder)

    def add_worker(self, **environment):
        before = set(self.client.nthreads())
        options = "--host", "127.0.0.1", "--nthreads", "2", "--no-nanny"
        process = self._start("worker", self.address, *options, **environment)
        until(lambda: set(self.client.nthreads()) - before)
        return process

    def _start(self, *arguments, **environment):
        quiet = "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *quiet],
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=os.environ | environment,
            )
        self.processes.append(process)
        return process

    def close(self):
        if self.scheduler.poll() is None:
            self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def dask(tmp_path):
    with closing(Cluster(tmp_path)) as started:
        yield started


@pytest.fixture
def served(empty_server):
    """An engine on a graph of two facts, since loading the lexicon takes half a minute."""
    with closing(Neo4jStore(empty_server.uri, lexicon=False)) as store:
        store.load()
        engine = Engine(store=store)
        engine.kb.add("柯尔鸭", "hypernym", "宠物")
        engine.kb.add("上涨", "antonym", "下跌")
        yield engine


def write_pairs(path, count):
    pairs = (PAIRS * count)[:count]
    rows = ({"text": text, "hypothesis": hypothesis} for text, hypothesis in pairs)
    path.write_text("".join(f"{json.dumps(row | {'label': 'neutral'})}\n" for row in rows))
    return path


def start(*arguments):
    command = [sys.executable, "-m", "yunhan", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    out, error = process.communicate(timeout=300)
    usual = "Rows judged", "another release of the bundled lexicon"
    notes = [line for line in error.splitlines() if not any(each in line for each in usual)]
    return process.returncode, out, notes


def rows_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def test_killing_a_worker_or_the_scheduler_changes_no_result(served, neo4j_server, dask, tmp_path):
    uri = served.kb.store.name
    file = write_pairs(tmp_path / "pairs.jsonl", 2100)
    local, out = tmp_path / "local.jsonl", tmp_path / "out.jsonl"
    judge = "judge", "--file", file, "--store", uri, "--out"
    assert finish(start(*judge, local, "--jobs", "1"))[0] == 0
    doomed, _ = dask.add_worker(), dask.add_worker()

    run = start(*judge, out, "--scheduler", dask.address)
    until(lambda: rows_in(out) or run.poll() is not None)
    doomed.kill()
    assert rows_in(out) < 2100
    assert finish(run) == (0, "", [f"wrote 2,100 rows to {out}"])
    assert json.loads(out.read_bytes().splitlines()[-3])["proved"]
    assert out.read_bytes() == local.read_bytes()
    until(lambda: not dask.client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.tasks))

    scoring = "eval", write_pairs(tmp_path / "few.jsonl", 60), "--store", uri, "--json"
    assert finish(start(*scoring, "--scheduler", dask.address)) == finish(start(*scoring))

    out.unlink()
    run = start(*judge, out, "--scheduler", dask.address)
    until(lambda: rows_in(out) or run.poll() is not None)
    dask.client.close()
    dask.scheduler.kill()
    status, _, notes = finish(run)
    assert (status, [note[:30] for note in notes]) == (2, ["error: lost the Dask scheduler"])
    assert finish(start(*judge, out, "--resume", "--jobs", "1"))[0] == 0
    assert out.read_bytes() == local.read_bytes()
    assert neo4j_server.password() not in dask.log.read_text()


def test_a_worker_that_cannot_use_the_graph_stops_the_run(served, neo4j_server, dask, tmp_path):
    engine, expected = served, list(served.judge_many(PAIRS)) * 200
    stranger = dask.add_worker(YUNHAN_HOME=str(tmp_path), NEO4J_PASSWORD="not-the-password")
    dask.add_worker()
    with cluster.cluster_executor(dask.address) as executor:
        with pytest.raises(StoreError, match=rf"worker {stranger.pid} .* refused the user name"):
            next(engine.judge_many([("绝密的前提", "secret hypothesis")], executor=executor))
        stranger.kill()
        verdicts = engine.judge_many(PAIRS * 200, executor=executor)
        assert next(verdicts).proved
        neo4j_server.process().kill()
        with pytest.raises(StoreError, match="Neo4j"):
            for number, verdict in enumerate(verdicts, 1):
                assert verdict == expected[number]
    log = dask.log.read_text()
    assert "Compute Failed" in log
    assert not any(each in log for each in ("绝密", "\\xe7\\xbb", "secret", "not-the-password"))


def test_workers_that_join_late_are_checked_too(engine, dask, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "_WAIT_FOR_WORKERS", 0.2)
    other = tmp_path / "other" / "yunhan"
    shutil.copytree(Path(cluster.__file__).parent, other)
    for part in Path(worker.__file__).parent, bundled.DATA.parent, Path(loaders.__file__).parent:
        shutil.copytree(part, other / part.name, dirs_exist_ok=True)
    with (other / "kb/data/core/nouns/synonyms.txt").open("a", encoding="utf-8") as words:
        words.write("柯尔鸭 科尔鸭\n")

    def after(joining):
        late.append(dask.add_worker(PYTHONPATH=joining))
        yield PAIRS[0]

    with cluster.cluster_executor(dask.address) as executor:
        with pytest.raises(YunhanError, match="has had no worker"):
            next(engine.judge_many(PAIRS, executor=executor))
        assert "waiting for a worker" in caplog.text
        for path, cause in [
            (dask.lacking_yunhan(), "install the same release of Yunhan on every worker"),
            (str(other.parent), "its Yunhan or its bundled lexicon differs"),
        ]:
            late = []
            with pytest.raises(YunhanError, match=cause):
                next(engine.judge_many(after(path), executor=executor))
            late[0].kill()
            until(lambda: not dask.client.nthreads())


def test_the_executors_of_dask_and_loky_themselves(engine):
    expected = list(engine.judge_many(PAIRS)) * 40  # equal batches, which Dask would merge
    where = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False}}
    with Client(n_workers=1, threads_per_worker=2, dashboard_address="127.0.0.1:0", **where) as own:
        assert list(engine.judge_many(PAIRS * 40, executor=own.get_executor())) == expected
    with loky.ProcessPoolExecutor(1) as pool:
        assert list(engine.judge_many(PAIRS * 40, executor=pool)) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--scheduler", "tcp://me:hunter2@127.0.0.1:1"], "with no user"),
        (["--scheduler", ""], "looks like"),
        (["--scheduler", "ftp://127.0.0.1:1"], "cannot reach"),
        (["--scheduler", "tcp://127.0.0.1:1", "--jobs", "2"], "not both"),
    ],
)
def test_a_bad_address_gets_one_line(command, tmp_path, options, cause):
    result = command("judge", "--file", write_pairs(tmp_path / "a.jsonl", 3), *options)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert cause in result.stderr
    assert "hunter2" not in result.stderr


def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    absent = cluster.cluster_executor(f"tcp://127.0.0.1:{free_port()}")
    with pytest.raises(YunhanError, match="cannot reach a Dask scheduler"), absent:
        pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(YunhanError, match="the extra `dask`"), cluster.cluster_executor("here"):
        pass
