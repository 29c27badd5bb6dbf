"""What every store must do."""

import pickle

import pytest

from yunhan.kb.records import CURATED, Fact, Layer, Relation, Source, Suppression, Synset, SynsetId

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
