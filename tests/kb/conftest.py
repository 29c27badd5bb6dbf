import pytest

from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.records import Fact, Layer, Relation, Source, Synset, SynsetId


def _small_graph():
    yield Source("small", Layer.IMPORTED, "CC0")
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


@pytest.fixture
def empty_store(tmp_path):
    store = EmbeddedStore(tmp_path / "graph.sqlite", lexicon=False)
    yield store
    store.close()


@pytest.fixture
def store(empty_store):
    empty_store.write(lambda transaction: transaction.put(_small_graph()))
    return empty_store
