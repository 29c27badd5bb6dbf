"""Edits that other programs make in plain Cypher, and the data that they keep beside ours."""

import pytest

from yunhan import Engine
from yunhan.kb.records import Fact, Relation, SynsetId


@pytest.fixture
def running(server):
    return Engine(store=server)


def test_a_running_engine_follows_additions_renames_and_deletions(running, in_cypher):
    assert not running.relate("心梗", "心肌梗死")
    in_cypher(
        "MERGE (a:Word {text:'心梗'}) MERGE (b:Word {text:'心肌梗死'}) MERGE (a)-[:SYNONYM]->(b)"
    )
    assert [fact.source for fact in running.relate("心梗", "心肌梗死").path] == ["curated"]
    in_cypher("MATCH (w:Word {text:'心梗'}) SET w.text = '心肌梗塞'")
    assert not running.relate("心梗", "心肌梗死")
    assert running.relate("心肌梗塞", "心肌梗死")
    in_cypher("MATCH (:Word {text:'心肌梗塞'})-[r]-() DELETE r")
    assert not running.relate("心肌梗塞", "心肌梗死")


def test_a_new_rank_alone_changes_the_answer(running, in_cypher):
    running.kb.add("哈士奇", "hypernym", "狗")
    assert not running.relate("哈士奇", "人")
    in_cypher("MATCH (:Word {text:'狗'})-[r:SENSE]->() SET r.rank = 3 - r.rank")
    assert running.relate("哈士奇", "人").relation == "hypernym"


def test_loosely_stated_facts_are_read_once_and_can_be_removed(server, running, in_cypher):
    in_cypher(
        """CREATE (a:Word {text:'電腦'}), (b:Word {text:'电脑'}), (c:Word {text:'ＰＣ'}),
        (a)-[:SYNONYM]->(c), (c)-[:SYNONYM]->(a), (b)-[:SYNONYM {source: ''}]->(c),
        (a)-[:SENSE {source: 2024, rank: '2'}]->(s:Synset {id: 'computer'}), (c)-[:SENSE]->(s),
        (s)-[:SENSE]->(b), (b)-[:HYPERNYM]->(:Word {text: 7}), (b)-[:HYPERNYM]->(:Word)"""
    )
    assert sorted(server.own_records(), key=str) == [
        Fact("PC", Relation.SENSE, SynsetId("computer")),
        Fact("PC", Relation.SYNONYM, "电脑"),
        Fact("电脑", Relation.SENSE, SynsetId("computer"), "2024", 2),
    ]
    assert server.words_starting(["电", "電", "P"]) == {"电脑", "PC"}
    assert running.relate("电脑", "PC").relation == "synonym"
    running.kb.remove("电脑", "synonym", "PC")
    assert running.relate("电脑", "PC").relation == "blocked"
    assert in_cypher("MATCH (:Word {text:'ＰＣ'})-[r:SYNONYM]-() RETURN r") == []


def test_reasoning_tolerates_cycles_and_conflicts(running, in_cypher):
    in_cypher(
        """CREATE (a:Word {text:'甲'})-[:HYPERNYM]->(b:Word {text:'乙'})-[:HYPERNYM]->(a),
        (a)-[:HYPERNYM]->(a), (a)-[:SYNONYM]->(a), (a)-[:SYNONYM]->(b), (a)-[:ANTONYM]->(b)"""
    )
    assert running.relate("甲", "乙").relation == "synonym"
    assert len(running.lookup("甲").relations) >= 5


def test_no_query_meets_a_suppressed_edge(running, in_cypher):
    any_edge = "MATCH (:Word {text:'单车'})-[r]-() RETURN type(r), r.source"
    assert in_cypher(any_edge) == [["SYNONYM", "small"]]
    running.kb.remove("单车", "synonym", "自行车")
    assert in_cypher(any_edge) == []


def test_other_data_is_neither_read_nor_touched(server, running, in_cypher, release, tmp_path):
    running.kb.add("甲", "synonym", "乙")
    in_cypher(
        """MATCH (bike:Word {text:'单车'}), (a:Word {text:'甲'}), (b:Word {text:'乙'}),
            (cat:Synset {id:'cat'})
        CREATE (p:Person {text:'张三'})-[:RIDES]->(bike), (p)-[:SYNONYM]->(a),
            (cat)-[:PART_OF]->(p), (a)-[:FOLLOWS]->(bike), (:Source {name:'small'})
        SET b.frequency = 3"""
    )
    theirs = """MATCH (n) WHERE n:Person OR n:Source OR n.frequency = 3 OR n.text = '甲'
        OPTIONAL MATCH (n)-[r]-(m) WHERE n:Person OR r:FOLLOWS
        RETURN elementId(n) AS id, properties(n), elementId(r) AS edge ORDER BY id, edge"""
    before = in_cypher(theirs)
    assert len(before) == 6
    assert "张三" not in repr(list(server.records()))
    running.kb.remove("单车", "synonym", "自行车")
    running.kb.remove("甲", "synonym", "乙")
    release(drop=[record for record in server.records() if "cat" in repr(record)])
    server.load()
    empty = Engine(store=tmp_path / "empty.db")
    empty.kb.add("丙", "synonym", "丁")
    empty.kb.copy(server.name, replace=True)
    assert in_cypher(theirs) == before


def test_routing_finds_the_same_graph(server):
    routed = Engine(store=server.name.replace("bolt://", "neo4j://"))
    routed.kb.add("哈士奇", "hypernym", "狗")
    assert routed.relate("哈士奇", "动物").relation == "hypernym"
