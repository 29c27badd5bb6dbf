"""What every store must do."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import (
    CURATED,
    SYMMETRIC,
    Fact,
    Layer,
    Relation,
    Source,
    Suppression,
    Synset,
    SynsetId,
    node_key,
)
from yunhan.kb.store import identity

BICYCLE = Fact.of("单车", Relation.SYNONYM, "自行车", "small")


def put(store, *records):
    store.write(lambda transaction: transaction.put(records))


def delete(store, *records):
    store.write(lambda transaction: transaction.delete(records))


def around(store, *nodes):
    return sorted(map(str, store.around(nodes)[0]))


def test_words_are_found_by_prefix_at_either_end_of_a_fact(store):
    put(store, CURATED, Fact("自行车", Relation.HYPERNYM, "自行工具"))
    put(store, Fact.of("自行其是", Relation.BLOCKED, "猫"))
    assert store.words_starting(["自行", "单", "%", "dog"]) == {"自行车", "自行工具", "单车"}


def test_around_a_word_are_its_senses_with_their_synsets(store):
    facts, synsets = store.around(["狗"])
    assert {(fact.tail.id, fact.rank) for fact in facts} == {("dog", 1), ("villain", 2)}
    assert Synset("dog", "n", "a dog", source="small") in synsets
    assert len(synsets) == 2


def test_a_word_fetched_without_its_senses_gets_them_when_they_are_needed(store):
    facts, synsets = store.around([], ["自行车", "狗"])
    assert (facts, synsets) == ([BICYCLE], [])
    graph = Neighbourhood(store)
    graph.fetch([SynsetId("bicycle")], ["自行车"])
    assert graph.facts("自行车") == (BICYCLE,)
    graph.fetch(["自行车"])
    assert sorted(map(str, graph.facts("自行车"))) == [str(BICYCLE), "自行车 sense bicycle"]


def test_hyponyms_are_below_a_synset_and_not_around_it(store):
    animal = SynsetId("animal")
    assert around(store, animal) == ["动物 sense animal"]
    assert {fact.head.id for fact in store.below([animal], 10)} == {"dog", "cat"}
    assert len(store.below([animal], 1)) == 1


def test_a_symmetric_fact_is_around_both_ends_and_listed_once(store):
    assert around(store, "单车") == [str(BICYCLE)]
    assert around(store, "单车", "自行车") == [str(BICYCLE), "自行车 sense bicycle"]


def test_a_word_is_not_the_synset_of_the_same_name(store):
    assert around(store, "dog") == []


def test_a_suppression_hides_later_imports_but_not_a_curated_fact(store):
    put(store, Suppression.of(BICYCLE))
    put(
        store, Source("later", Layer.IMPORTED), Fact.of("单车", Relation.SYNONYM, "自行车", "later")
    )
    assert around(store, "单车") == []
    assert store.words_starting(["单"]) == set()
    assert {BICYCLE, Suppression.of(BICYCLE)} <= set(store.records())
    put(store, CURATED, Fact.of("单车", Relation.SYNONYM, "自行车"))
    assert [fact.source for fact in store.around(["单车"])[0]] == ["curated"]
    delete(store, Suppression.of(BICYCLE))
    assert {fact.source for fact in store.around(["单车"])[0]} == {"curated", "later", "small"}


def test_the_revision_follows_changes_and_only_changes(store):
    first = store.revision()
    store.write(lambda transaction: transaction.sources())
    assert store.revision() == first
    delete(store, BICYCLE)
    assert store.revision() != first


def test_a_failed_transaction_leaves_nothing(store):
    before = set(store.records())

    def work(transaction):
        transaction.delete([BICYCLE])
        assert transaction.around(["单车"])[0] == []
        raise KeyError

    with pytest.raises(KeyError):
        store.write(work)
    assert set(store.records()) == before


def test_query_syntax_in_a_word_stays_text(store):
    word = """'"}); DROP TABLE facts; MATCH (n) DELETE n //\\"""
    put(store, CURATED, Fact(word, Relation.HYPERNYM, "狗"))
    assert around(store, word) == [f"{word} hypernym 狗"]


def test_a_store_pickles_as_its_address(store):
    copy = pickle.loads(pickle.dumps(store))
    assert around(copy, "狗") == around(store, "狗") != []
    copy.close()


def test_the_first_of_many_facts_below_are_the_same_everywhere(empty_store):
    heads = ["b", "狗", "𠀀", "\ufffd", "B", SynsetId("z"), "ab", "a"]
    facts = [Fact(head, Relation.HYPERNYM, "物") for head in heads]
    put(empty_store, *facts)
    facts.sort(key=lambda fact: node_key(fact.head))
    for limit in range(1, len(facts)):
        assert set(empty_store.below(["物"], limit)) == set(facts[:limit])


def test_writers_take_turns(empty_store):
    def count(transaction):
        (counter,) = transaction.synsets(["counter"])
        transaction.put([Synset("counter", note=f"{counter.note}|")])

    def edit(_):
        own_connection = pickle.loads(pickle.dumps(empty_store))
        for _ in range(5):
            own_connection.write(count)
        own_connection.close()

    put(empty_store, Synset("counter"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(edit, range(4)))
    assert empty_store.synsets(["counter"])[0].note == "|" * 20


def test_a_long_stream_is_stored_whole(empty_store):
    def facts():
        return (Fact(f"词{number}", Relation.HYPERNYM, "词") for number in range(10_500))

    empty_store.write(lambda transaction: transaction.put(facts()))
    assert sorted(map(str, empty_store.records())) == sorted(map(str, facts()))


def test_random_edits_leave_what_a_dictionary_would_hold(empty_store):
    rng = random.Random(3)
    words, synsets, sources = ["甲", "乙"], [SynsetId("甲"), SynsetId("s")], ["a", "b"]

    def record():
        relation = rng.choice([Relation.SENSE, Relation.SYNONYM, Relation.HYPERNYM])
        sense = relation is Relation.SENSE
        ends = (rng.choice(words), synsets[0]) if sense else rng.choices(words + synsets[1:], k=2)
        fact = Fact.of(ends[0], relation, ends[1], rng.choice(sources), rng.randrange(3) * sense)
        source = Source(rng.choice(sources), rng.choice(list(Layer)), provable=rng.random() < 0.5)
        synset = Synset(rng.choice(synsets).id, rng.choice("nv"))
        return rng.choice([fact, fact, fact, Suppression.of(fact), source, synset])

    model = {}
    for _ in range(60):
        records = [record() for _ in range(5)]
        if rng.random() < 0.6:
            put(empty_store, *records)
            model |= {identity(each): each for each in records}
        else:
            delete(empty_store, *records)
            model = {key: each for key, each in model.items() if key not in map(identity, records)}
        held = list(model.values())
        assert sorted(map(repr, empty_store.records())) == sorted(map(repr, held))
        uncurated = {s.name for s in held if isinstance(s, Source) and s.layer is not Layer.CURATED}
        node = rng.choice(words + synsets)
        assert set(empty_store.around([node])[0]) == {
            f
            for f in held
            if isinstance(f, Fact)
            and (f.source not in uncurated or Suppression.of(f) not in held)
            and node in (f.head, f.tail if f.relation in {*SYMMETRIC, Relation.SENSE} else None)
        }
    assert set(empty_store.own_records()) == set(held) != set()
    empty_store.write(lambda transaction: transaction.clear())
    assert list(empty_store.records()) == []
