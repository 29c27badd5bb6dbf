"""The core lexicon is well formed, and agrees with itself and with the compiled lexicon."""

from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from itertools import product

import pytest

from yunhan.kb import bundled
from yunhan.kb.records import Fact, Relation
from yunhan.kb.spelling import normalise

CORE = bundled.DATA / bundled.CORE
FILES = sorted(path for path in CORE.glob("*/*") if not path.name.startswith("."))
DIRECTED = {"attributes", "entails", "hypernyms", "instances", "parts"}
PAIRED = {"antonyms", "converses"}
SETS = {"abbreviations", "excludes", "synonyms", "unrelated"}


def lines(path):
    stripped = (line.partition("#")[0].strip() for line in path.read_text("utf-8").splitlines())
    return [line for line in stripped if line]


@cache
def by_relation():
    found = defaultdict(list)
    for record in bundled.records():
        if isinstance(record, Fact):
            found[record.relation].append(record)
    return found


def facts(*relations):
    return [fact for relation in relations for fact in by_relation()[relation]]


@cache
def senses():
    found = defaultdict(list)
    for fact in sorted(facts(Relation.SENSE), key=lambda fact: fact.rank):
        found[fact.head].append(fact.tail)
    return dict(found)


def meaning(node):
    """A word stands for its first sense, through which a path continues."""
    return senses().get(node, [node])[0]


def well_formed(kind, line):
    parent, colon, rest = line.rpartition(":")
    words = [*parent.split(), *rest.split()]
    return (
        bool(colon) == (kind in DIRECTED) == (len(parent.split()) == 1)
        and len(set(words)) == len(words) >= 2
        and (kind not in PAIRED or len(words) == 2)
        and all(normalise(word) == word and not set(word) & set(":,、;") for word in words)
    )


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_file_is_credited_and_well_formed(path):
    assert path.suffix == ".txt"
    assert path.stem in DIRECTED | PAIRED | SETS
    assert "Model-labelled" in path.read_text("utf-8").partition("\n")[0]
    assert lines(path)
    assert [line for line in lines(path) if not well_formed(path.stem, line)] == []


def test_every_suppression_names_a_compiled_fact_and_removes_it():
    suppressed = lines(CORE / "suppressed.txt")
    compiled = {
        f"{row[0]} sense {row[1]}" if name == "senses" else " ".join(row[:3])
        for name in ("senses", "synset_relations", "word_relations")
        for row in map(str.split, lines(bundled.DATA / "lexicon" / f"{name}.tsv"))
    }
    assert len(set(suppressed)) == len(suppressed) > 0
    assert set(suppressed) - compiled == set()
    assert set(suppressed).isdisjoint(str(f) for f in facts(*Relation) if f.source != bundled.CORE)


def test_no_fact_joins_a_node_to_itself():
    assert [str(fact) for fact in facts(*Relation) if fact.head == fact.tail] == []


@pytest.mark.parametrize(
    "relations",
    [(Relation.HYPERNYM, Relation.INSTANCE_OF), (Relation.PART_OF,)],
    ids=["kinds", "parts"],
)
def test_nothing_lies_above_itself(relations):
    above = defaultdict(set)
    for fact in facts(*relations):
        above[meaning(fact.head)].add(meaning(fact.tail))
    assert set(TopologicalSorter(above).static_order()) >= set(above)


def test_no_two_words_are_both_synonyms_and_opposed():
    members = defaultdict(list)
    for fact in facts(Relation.SENSE):
        members[fact.tail].append(fact.head)
    synonyms = {frozenset((fact.head, fact.tail)) for fact in facts(Relation.SYNONYM)}
    clashes = [
        (one, other)
        for fact in facts(Relation.ANTONYM, Relation.EXCLUDES)
        for one, other in product(*(members.get(end, [end]) for end in (fact.head, fact.tail)))
        if frozenset((one, other)) in synonyms
        or set(senses().get(one, ())) & set(senses().get(other, ()))
    ]
    assert clashes == []
