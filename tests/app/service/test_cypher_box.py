"""The Cypher box, on the test run's own Neo4j."""

import json
import re
import select
import socket
from pathlib import Path

import pytest

from yunhan.service import application, querying

COOKBOOK = json.loads(
    Path(application.__file__).with_name("static").joinpath("cookbook.json").read_text("utf-8")
)


@pytest.fixture
def ask(graph_server, serve):
    client = serve(graph_server)
    return lambda query: client.post("/api/cypher", json={"query": query})


def test_the_cookbook_is_the_manuals():
    manual = (Path(__file__).parents[3] / "docs" / "cypher.md").read_text("utf-8")
    queries = re.findall(r"```cypher\n(.*?)\n```", manual, re.DOTALL)
    assert [each["query"] for each in COOKBOOK] == [q for q in queries if "MERGE" not in q]


def test_reading_is_allowed_within_limits(ask, monkeypatch):
    for query in [
        *(each["query"] for each in COOKBOOK),
        "RETURN 'LOAD CSV' AS words, date.truncate('day', date()) AS day // CALL",
        "MATCH (w:Word) WHERE EXISTS { (w)-[:HYPERNYM]->() } RETURN count(w) AS n",
    ]:
        assert "rows" in ask(query).json(), query
    graph = ask("MATCH path = (:Word)-[:HYPERNYM]->() RETURN path").json()["graph"]
    assert [(edge["head"], edge["tail"]) for edge in graph["edges"]] == [("哈士奇", "狗")]

    assert ask("UNWIND range(0, 1000) AS n RETURN n").json()["error"].endswith("add a LIMIT")
    monkeypatch.setattr(querying, "CYPHER_SECONDS", 2)
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(b % a)"
    assert ask(endless).json()["error"] == "the query ran past 2 s"


def test_all_else_is_refused_before_it_runs(ask, graph_server, neo4j_server):
    (neo4j_server.folder / "import").mkdir(exist_ok=True)
    (neo4j_server.folder / "import" / "own.csv").write_text("private\n")
    load = "LOAD CSV FROM 'file:///own.csv' AS line RETURN line"
    assert graph_server.kb.cypher(load).rows == ((["private"],),)  # in a read transaction
    records = set(graph_server.kb.store.records())
    with socket.create_server(("127.0.0.1", 0)) as own:
        fetch = load.replace("file://", f"http://127.0.0.1:{own.getsockname()[1]}")
        for query, cause in [
            ("MATCH (w:Word) DETACH DELETE w", "would change"),
            ("CREATE INDEX other FOR (n:Other) ON n.name", "would change"),
            ("SHOW USERS", "administer"),
            ("CALL dbms.listConfig()", "administer"),
            ("SHOW SETTINGS", "ShowSettings"),
            ("CALL db.labels()", "ProcedureCall"),
            (load, "LoadCSV"),
            (fetch, "LoadCSV"),
            (load.replace("LOAD CSV", "load /* a comment */ csv"), "LoadCSV"),
            (f"RETURN [1] AS line UNION {load}", "LoadCSV"),
            (f"RETURN COLLECT {{ {load} }} AS lines", "LoadCSV"),
            (f"RETURN [i IN [1] | COLLECT {{ {fetch} }}] AS lines", "subquery"),
            (f"MATCH (w:Word) WHERE any(i IN [1] WHERE EXISTS {{ {load} }}) RETURN w", "subquery"),
            ("RETURN [i IN [1] | COUNT { CALL db.labels() YIELD label }] AS n", "subquery"),
            ("RETURN vector.similarity.cosine([1.0], [1.0]) AS n", "calls vector."),
            (f"PROFILE {load}", "conflicting"),
            (f"RETURN 1; {load}", "one statement"),
        ]:
            reply = ask(query)
            assert (reply.status_code, reply.json()["field"]) == (422, "query"), query
            assert cause in reply.json()["error"], query
        assert not select.select([own], [], [], 0)[0]
    assert set(graph_server.kb.store.records()) == records
