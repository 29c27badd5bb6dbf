"""The real lexicon on a real server: faults and verdicts."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import py2neo
import pytest

from yunhan import Engine, StoreError
from yunhan.kb.neo4j.store import Neo4jStore

PAIRS = [
    ("约翰昨天买了一本小说。", "约翰买了一本书。"),
    ("今年房价上升了。", "今年房价下降了。"),
    ("他骑单车去了杭州。", "他骑自行车去了浙江。"),
    ("她養了一隻狗。", "她喜欢音乐。"),
]


@pytest.fixture
def yunhan(command, neo4j_server):
    home = neo4j_server.folder.parent
    yield lambda *arguments, **rest: command(*arguments, YUNHAN_HOME=str(home), **rest)
    (home / "default-store").unlink(missing_ok=True)


@pytest.fixture
def loaded(neo4j_server, request):
    """An engine on the server. These tests share one load, and leave its facts as they are."""
    with closing(Neo4jStore(neo4j_server.uri)) as store:
        if not store.current():
            request.getfixturevalue("empty_server")
            store.load()
        yield Engine(store=store)


def kill(server):
    server.process().kill()
    while server.process():
        time.sleep(0.05)


def test_a_first_start_that_is_killed_can_be_rerun(empty_server, yunhan, in_cypher, tmp_path):
    own = Engine(store=tmp_path / "own.db")
    own.kb.add("蕴涵甲", "synonym", "蕴涵乙")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(yunhan, "neo4j", "start", YUNHAN_STORE=own.kb.store.name)
        while not first.done() and not in_cypher("MATCH (w:Word) RETURN w LIMIT 1"):
            time.sleep(0.05)
        kill(empty_server)
    assert first.result().returncode == 2
    assert "Traceback" not in first.result().stderr

    empty_server.start()
    refused = yunhan("judge", *PAIRS[0], "--store", empty_server.uri)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "only part of a Yunhan graph; run `yunhan neo4j start`" in refused.stderr

    second = yunhan("neo4j", "start", "--json", YUNHAN_STORE=own.kb.store.name)
    assert empty_server.password() not in second.stdout + second.stderr
    server = Engine(store=json.loads(second.stdout)["uri"]).kb.store
    assert set(server.records()) == set(own.kb.store.records())


def test_an_outage_in_a_batch_is_an_error_and_the_engine_recovers(
    loaded, neo4j_server, monkeypatch
):
    around = loaded.kb.store.around

    def dying(*asked):
        monkeypatch.setattr(loaded.kb.store, "around", around)
        kill(neo4j_server)
        return around(*asked)

    monkeypatch.setattr(loaded.kb.store, "around", dying)
    with pytest.raises(StoreError, match="is not running; run `yunhan neo4j start`"):
        list(loaded.judge_many(PAIRS))
    neo4j_server.start()
    assert loaded.judge(*PAIRS[0]).label == "entailment"


@pytest.mark.parametrize("model", ["paper", None])
def test_verdicts_are_the_embedded_stores(loaded, tmp_path, model):
    def verdicts(store):
        judged = Engine(store=store, model=model).judge_many(PAIRS)
        return [verdict.to_dict() | {"kb_revision": ""} for verdict in judged]

    assert verdicts(loaded.kb.store) == verdicts(tmp_path / "none.db")


def test_the_server_becomes_the_default_and_edits_name_it(loaded, yunhan, tmp_path):
    uri = loaded.kb.store.name
    assert f"yunhan kb use {uri}" in yunhan("neo4j", "start").stderr
    yunhan("neo4j", "start", "--default")
    assert f" in {uri}," in yunhan("kb", "add", "蕴涵丙", "synonym", "蕴涵丁").stdout
    assert loaded.relate("蕴涵丙", "蕴涵丁")
    status = json.loads(yunhan("neo4j", "status", "--json").stdout)
    assert (status["state"], status["default_store"]) == ("running", uri)
    assert yunhan("kb", "use", "mine.db").stdout == f"{tmp_path / 'mine.db'}\n"


def test_py2neo_reads_the_graph(loaded, neo4j_server):
    graph = py2neo.Graph(neo4j_server.uri, auth=("neo4j", neo4j_server.password()))
    dog = graph.nodes.match("Word", text="狗").first()
    senses = {edge.end_node["id"] for edge in graph.match((dog, None), "SENSE")}
    assert senses == {sense.synset.id for sense in loaded.lookup("狗").senses} != set()
    assert graph.evaluate("MATCH (w:Word {text: $word}) RETURN w.text", word="狗") == "狗"
