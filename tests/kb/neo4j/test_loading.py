"""Loading a server, bringing it up to date, and copying graphs to it and from it."""

import pickle

import pytest

from yunhan import Engine, InputError, StoreError
from yunhan.kb import bundled
from yunhan.kb.neo4j import writing
from yunhan.kb.neo4j.store import Neo4jStore
from yunhan.kb.records import CURATED, Fact, Layer, Relation, Source, Suppression, Synset, SynsetId

BICYCLE = Fact.of("单车", Relation.SYNONYM, "自行车", "small")
CAT = Fact(SynsetId("cat"), Relation.HYPERNYM, SynsetId("animal"), "small")
PET = Fact("猫", Relation.HYPERNYM, "宠物", "small")
IMPORT = [
    Source("mine", Layer.IMPORTED, "CC0", "me", provable=False),
    Synset("bird", "n", "a bird", "flies", "mine"),
    Fact("鸟", Relation.SENSE, SynsetId("bird"), "mine", 1),
    Fact("鸟", Relation.HYPERNYM, "植物", "mine"),
]


def put(store, *records):
    store.write(lambda transaction: transaction.put(records))


def edit(engine):
    put(engine.kb.store, *IMPORT, Synset("dog", "n", "a pet", source="small"))
    engine.kb.add("哈士奇", "hypernym", "狗")
    engine.kb.remove("鸟", "hypernym", "植物")
    engine.kb.remove("rise", "antonym", "fall")
    engine.kb.remove("狗", "synonym", "犬")


def graph(store):
    return sorted(map(repr, store.records()))


def test_an_empty_or_half_loaded_server_is_refused(empty_server, release, monkeypatch):
    with pytest.raises(StoreError, match="no Yunhan graph; run `yunhan neo4j start`"):
        Engine(store=empty_server.uri)

    def interrupted(records):
        yield from records
        raise KeyboardInterrupt

    monkeypatch.setattr(writing, "CHUNK", 1)
    store = Neo4jStore(empty_server.uri)
    with pytest.raises(KeyboardInterrupt):
        store.load(track=interrupted)
    unchecked = Engine(store=store)
    for use in (
        lambda: Engine(store=empty_server.uri),
        lambda: unchecked.relate("狗", "犬"),
        lambda: unchecked.lookup("狗"),
        lambda: unchecked.kb.add("甲", "synonym", "乙"),
    ):
        with pytest.raises(StoreError, match="only part of a Yunhan graph"):
            use()
    release(drop=[BICYCLE])
    store.load()
    assert graph(store) == sorted(map(repr, bundled.records()))


def test_a_running_engine_refuses_a_server_that_lost_its_words(server, in_cypher):
    engine = Engine(store=server)
    assert engine.relate("狗", "犬")
    in_cypher("MATCH (w:Word) DETACH DELETE w")
    with pytest.raises(StoreError, match="yunhan neo4j start"):
        engine.relate("狗", "犬")
    server.load()
    assert engine.relate("狗", "犬")


def test_a_newer_format_is_refused_untouched(server, in_cypher):
    in_cypher("MATCH (g:YunhanGraph) SET g.format = 99")
    for use in (server.load, server.revision, lambda: put(server, PET)):
        with pytest.raises(StoreError, match="upgrade Yunhan"):
            use()
    assert in_cypher("MATCH (w:Word {text:'宠物'}) RETURN w") == []


def test_a_new_lexicon_is_noticed_and_keeps_every_edit(
    server, release, in_cypher, tmp_path, caplog
):
    edit(Engine(store=server))
    edit(Engine(store=tmp_path / "graph.db"))
    in_cypher("MATCH (w:Word {text:'单车'}) DETACH DELETE w")
    in_cypher("CREATE (:Word {text:'甲'})-[:HYPERNYM]->(:Word {text:'乙'})")
    release(add=[PET], drop=[CAT])
    assert Engine(store=server.name).relate("猫", "动物")
    assert "another release" in caplog.text

    server.load()
    file = Engine(store=tmp_path / "graph.db").kb.store
    put(file, Suppression.of(BICYCLE), Fact("甲", Relation.HYPERNYM, "乙"))
    assert server.current()
    assert graph(server) == graph(file)
    assert PET in set(server.records()) and CAT not in set(server.records())


def test_a_copy_goes_to_an_empty_server_and_back_whole(empty_server, release, tmp_path):
    first = Engine(store=tmp_path / "first.db")
    edit(first)
    first.kb.copy(empty_server.uri)
    there = Engine(store=empty_server.uri)
    there.kb.copy(tmp_path / "second.db")
    second = Engine(store=tmp_path / "second.db")
    assert graph(first.kb.store) == graph(there.kb.store) == graph(second.kb.store)
    assert list(second.kb.store.own_records()) == list(first.kb.store.own_records())


def test_cypher_edits_to_bundled_facts_reach_a_file(server, in_cypher, tmp_path):
    in_cypher("MATCH (:Word {text:'单车'})-[r]-() DELETE r")
    in_cypher("MATCH (:Word {text:'狗'})-[r:SENSE]->(:Synset {id:'dog'}) SET r.rank = 3")
    Engine(store=server).kb.copy(tmp_path / "graph.db")
    file = Engine(store=tmp_path / "graph.db")
    assert set(file.kb.store.own_records()) == {
        Suppression.of(BICYCLE),
        Fact("狗", Relation.SENSE, SynsetId("dog"), "small", 3),
    }
    for word in ("单车", "狗"):
        assert file.lookup(word) == Engine(store=server).lookup(word)


@pytest.mark.parametrize("to_server", [True, False])
def test_a_copy_drops_the_targets_records_only_when_told_to(server, tmp_path, to_server):
    source, target = Engine(store=tmp_path / "graph.db"), Engine(store=server)
    if not to_server:
        source, target = target, source
    name = target.kb.store.name
    edit(target)
    source.kb.add("甲", "synonym", "乙")
    theirs = set(target.kb.store.own_records())
    assert source.kb.copy(name).extra == len(theirs - {CURATED})
    assert set(target.kb.store.own_records()) == theirs | set(source.kb.store.own_records())

    put(source.kb.store, Synset("bird", "n", "a fowl"), PET)
    before = graph(target.kb.store)
    with pytest.raises(InputError, match="another version of the synset bird"):
        source.kb.copy(name)
    with pytest.raises(InputError, match="does not exist"):
        Engine(store=tmp_path / "misspelt.db").kb.copy(name, replace=True)
    assert graph(target.kb.store) == before
    source.kb.copy(name, replace=True)
    assert graph(target.kb.store) == graph(source.kb.store)


def test_a_graph_that_is_edited_during_a_copy_is_not_read_by_halves(server):
    records = server.records()
    next(records)
    put(server, PET)
    with pytest.raises(StoreError, match="edited while"):
        list(records)


def test_a_pickle_holds_no_password(server, neo4j_server):
    assert neo4j_server.password().encode() not in pickle.dumps(Engine(store=server))


def test_a_first_load_brings_the_files_history(empty_server, release, tmp_path):
    file = Engine(store=tmp_path / "graph.db")
    file.kb.add("哈士奇", "hypernym", "狗")
    store = Neo4jStore(empty_server.uri)
    store.load(file.kb.store)
    there = Engine(store=store)
    assert there.kb.log() == file.kb.log() and there.relate("哈士奇", "动物")
    there.kb.undo(1)
    assert list(store.own_records()) == []
