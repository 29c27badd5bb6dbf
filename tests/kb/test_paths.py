import random

import pytest

from yunhan.kb.curation.knowledge_base import KnowledgeBase
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.errors import InputError
from yunhan.kb.graph import Graph
from yunhan.kb.neighbourhood import MAX_STEPS
from yunhan.kb.records import CURATED, Fact, Relation
from yunhan.kb.relating import relate


@pytest.fixture
def kb(store):
    return KnowledgeBase(store)


@pytest.fixture
def relation(store):
    graph = Graph(store)
    return lambda first, second: relate(graph.view(), first, second).relation


@pytest.mark.parametrize(
    ("facts", "first", "second", "expected"),
    [
        ("", "狗", "犬", "synonym"),
        ("", "狗", "动物", "hypernym"),
        ("", "动物", "狗", "hyponym"),
        ("", "狗", "猫", "none"),
        ("", "下降", "上升", "antonym"),
        ("", "单车", "脚踏车", "synonym"),
        # No path hops from one sense of a word to another.
        ("", "犬", "人", "none"),
        ("", "花费", "植物", "none"),
        # A word-level fact goes on through the top sense alone.
        ("哈士奇 hypernym 狗", "哈士奇", "动物", "hypernym"),
        ("哈士奇 hypernym 狗", "哈士奇", "人", "none"),
        ("狗 hypernym 宠物", "犬", "宠物", "hypernym"),
        ("狗 hypernym 宠物", "坏蛋", "宠物", "none"),
        ("甲 synonym 乙, 乙 synonym 丙", "甲", "丙", "none"),
        ("狗 excludes 猫, 狗 hyponym 哈士奇", "猫", "哈士奇", "excludes"),
        ("车轮 whole 单车, 车轮 part 辐条", "辐条", "单车", "whole"),
        ("尾巴 whole 狗", "尾巴", "动物", "none"),
        ("打鼾 entails 睡觉", "睡觉", "打鼾", "entailed_by"),
        ("买 converse 卖", "卖", "买", "converse"),
        ("重 属性 重量", "重", "重量", "attribute"),
        ("长江 instance_of 河流", "长江", "河流", "hypernym"),
        # A curated fact outranks what follows from the others.
        ("猫 excludes 坏蛋, 狗 hypernym 猫", "狗", "猫", "hypernym"),
    ],
)
def test_relation(kb, relation, facts, first, second, expected):
    for fact in filter(None, facts.split(",")):
        kb.add(*fact.split())
    assert relation(first, second) == expected


def test_removing_a_stored_fact_suppresses_it_and_adding_restores_it(kb, relation):
    kb.remove("自行车", "synonym", "单车")
    assert relation("单车", "自行车") == "none"
    kb.add("单车", "synonym", "自行车")
    assert relation("单车", "自行车") == "synonym"


def test_a_block_parts_two_words_on_every_path_and_spares_the_rest(kb, relation):
    kb.add("哈士奇", "hypernym", "狗")
    kb.remove("狗", "synonym", "犬")
    assert relation("狗", "犬") == "blocked"
    assert relation("哈士奇", "犬") == "none"
    assert relation("狗", "动物") == relation("犬", "动物") == "hypernym"
    kb.add("犬", "hypernym", "狗")
    assert relation("犬", "狗") == "hypernym"


def test_any_fact_of_a_path_can_be_removed(kb, store, relation):
    for fact in relate(Graph(store).view(), "犬", "动物").path:
        cited = str(fact.head), fact.relation, str(fact.tail)
        kb.remove(*cited)
        assert relation("犬", "动物") == "none"
        kb.add(*cited)
        assert relation("犬", "动物") == "hypernym"


def test_removing_what_does_not_hold_is_an_error(kb):
    with pytest.raises(InputError, match="does not hold"):
        kb.remove("猫", "synonym", "狗")


def test_links_mirror_each_other_on_a_random_graph_with_cycles(empty_store):
    rng = random.Random(1)
    words = [f"词{number}" for number in range(25)]
    relations = [relation for relation in Relation if relation is not Relation.SENSE]
    ends = (rng.sample(words, 2) for _ in range(70))
    facts = [Fact.of(head, rng.choice(relations), tail) for head, tail in ends]
    empty_store.write(lambda transaction: transaction.put([CURATED, *facts]))
    view = Graph(empty_store).view()
    view.load(words)
    linked = 0
    for first in words:
        for second in set(words) - {first}:
            forward = {link.kinship.reversed for link in view.paths.links(first, second)}
            assert forward == {link.kinship for link in view.paths.links(second, first)}
            linked += bool(forward)
    assert linked > 100


def test_round_trips_do_not_grow_with_the_batch(empty_store, monkeypatch):
    chains = [
        Fact(f"{c}-{i}", Relation.HYPERNYM, f"{c}-{i + 1}") for c in range(50) for i in range(30)
    ]
    empty_store.write(lambda transaction: transaction.put([CURATED, *chains]))
    trips, around = [], empty_store.around
    monkeypatch.setattr(empty_store, "around", lambda *asked: trips.append(1) or around(*asked))
    view = Graph(empty_store).view()
    view.load(f"{chain}-0" for chain in range(50))
    assert len(trips) == MAX_STEPS
    view.load(["7-0"])
    assert len(trips) == MAX_STEPS


def test_paths_see_only_the_words_they_were_given(store):
    view = Graph(store).view()
    assert view.paths.links("犬", "动物") == []
    view.load(["犬", "猫", "动物"])
    narrowed = view.paths.within({"犬", "动物"})
    assert [link.kinship for link in narrowed.links("犬", "动物")] == ["hypernym"]
    assert (narrowed.knows("猫"), narrowed.links("猫", "动物")) == (False, [])
    assert view.paths.knows("猫")


def test_a_partly_loaded_word_leaves_no_short_ascent_behind(tmp_path):
    view = Graph(EmbeddedStore(tmp_path / "graph.sqlite")).view()
    view.load(["哈士奇", "动物"], 1)
    assert view.paths.knows("哈士奇") and not view.paths.links("哈士奇", "动物")
    view.load(["哈士奇", "动物"])
    assert view.paths.links("哈士奇", "动物")[0].kinship == "hypernym"
