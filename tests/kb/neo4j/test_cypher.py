"""`yunhan cypher`, and `KnowledgeBase.cypher` beneath it."""

import csv
import json

import pytest

from yunhan import Engine, InputError


@pytest.fixture
def kb(server):
    return Engine(store=server).kb


@pytest.fixture
def cypher(command, server, neo4j_server):
    home = str(neo4j_server.folder.parent)
    return lambda *arguments, **rest: command("cypher", *arguments, YUNHAN_HOME=home, **rest)


@pytest.mark.parametrize(
    "query",
    [
        "MATCH (w:Word) DETACH DELETE w",
        "CALL db.createLabel('Other')",
        "CREATE INDEX other FOR (n:Other) ON n.name",
    ],
)
def test_the_server_refuses_a_change_without_write(kb, query):
    with pytest.raises(InputError, match="--write"):
        kb.cypher(query)


def test_a_query_past_a_limit_is_rolled_back(kb):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(b % a)"
    with pytest.raises(InputError, match=r"ran past 0\.2 s"):
        kb.cypher(f"CREATE (:Other) WITH 1 AS one {endless}", write=True, timeout=0.2)
    with pytest.raises(InputError, match="over 2 rows"):
        kb.cypher("UNWIND [1, 2, 3] AS n CREATE (:Other) RETURN n", write=True, max_rows=2)
    assert kb.cypher("MATCH (n:Other) RETURN n").rows == ()


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("MATCH w", {}, "Invalid input"),
        (" ", {}, "empty"),
        ("RETURN $word", {}, "word"),
        ("RETURN $n", {"n": 2**70}, "cannot be sent"),
        ("RETURN $n", {"n": "\ud800"}, "cannot be sent"),
    ],
)
def test_a_bad_query_gets_one_line(kb, query, parameters, message):
    with pytest.raises(InputError, match=message) as refusal:
        kb.cypher(query, parameters)
    assert "\n" not in str(refusal.value)


def test_nodes_paths_and_dates_come_back_as_plain_values(kb):
    answer = kb.cypher("MATCH p = (:Word {text:'单车'})--() RETURN p, date('2024-02-29') AS day")
    path = [{"text": "单车"}, {"type": "SYNONYM", "source": "small"}, {"text": "自行车"}]
    assert list(answer) == [{"p": path, "day": "2024-02-29"}]


def test_a_file_store_names_the_repair():
    with pytest.raises(InputError, match="yunhan neo4j start"):
        Engine().kb.cypher("RETURN 1")


def test_text_stays_text_in_every_format(cypher):
    text = "=[red]'狗\"\x1b"
    query = ("RETURN $word AS word, $n + 1 AS n", "-p", f"word={text}", "-p", "n:=2")
    assert json.loads(cypher(*query, "--json").stdout) == {"word": text, "n": 3}
    rows = csv.reader(cypher(*query, "--csv").stdout.splitlines())
    assert list(rows) == [["word", "n"], [f"'{text}", "3"]]
    assert "=[red]'狗\"\ufffd" in cypher(*query).stdout


def test_a_write_names_the_store_it_changed(cypher, server):
    done = cypher("-", "--write", stdin="CREATE (:Other)")
    assert f"1 nodes created in {server.name}" in done.stderr
