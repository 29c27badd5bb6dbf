import hashlib

import pytest

from yunhan.kb import bundled
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.neo4j.store import Neo4jStore
from yunhan.kb.records import Fact, Layer, Relation, Source, Synset, SynsetId


def _small_graph(layer=Layer.IMPORTED):
    yield Source("small", layer, "CC0")
    members = {
        ("dog", "n"): "狗 犬",
        ("villain", "n"): "狗:2 坏蛋",
        ("animal", "n"): "动物",
        ("person", "n"): "人",
        ("cat", "n"): "猫",
        ("bicycle", "n"): "自行车 脚踏车",
        ("flower", "n"): "花",
        ("plant", "n"): "植物",
        ("spend", "v"): "花:2 花费",
        ("rise", "v"): "上升",
        ("fall", "v"): "下降",
    }
    for (name, pos), words in members.items():
        yield Synset(name, pos, f"a {name}", source="small")
        for member in words.split():
            word, _, rank = member.partition(":")
            yield Fact(word, Relation.SENSE, SynsetId(name), "small", int(rank or 1))
    for line in (
        "dog hypernym animal",
        "cat hypernym animal",
        "villain hypernym person",
        "flower hypernym plant",
        "rise antonym fall",
    ):
        head, relation, tail = line.split()
        yield Fact.of(SynsetId(head), Relation(relation), SynsetId(tail), "small")
    yield Fact.of("单车", Relation.SYNONYM, "自行车", "small")


@pytest.fixture(params=["embedded", "neo4j"])
def empty_store(request, tmp_path):
    if request.param == "embedded":
        store = EmbeddedStore(tmp_path / "graph.sqlite", lexicon=False)
    else:
        store = Neo4jStore(request.getfixturevalue("empty_server").uri, lexicon=False)
        store.load()
    yield store
    store.close()


@pytest.fixture
def store(empty_store):
    empty_store.write(lambda transaction: transaction.put(_small_graph()))
    return empty_store


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Ships the small graph as the bundled lexicon. Calling it ships a changed one."""

    def ship(add=(), drop=()):
        records = [record for record in _small_graph(Layer.BUNDLED) if record not in drop] + [*add]
        digest = hashlib.sha256(repr(records).encode()).hexdigest()[:12]
        monkeypatch.setattr(bundled, "records", lambda: iter(records))
        monkeypatch.setattr(bundled, "digest", lambda: digest)

    monkeypatch.setenv("YUNHAN_CACHE", str(tmp_path / "cache"))
    ship()
    return ship


@pytest.fixture
def server(empty_server, release):
    """A Neo4j store that has the small graph as its bundled lexicon."""
    store = Neo4jStore(empty_server.uri)
    store.load()
    yield store
    store.close()
