"""The bundled lexicon's files keep the promises of docs/lexicon.md."""

import tomllib
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files

import pytest

from yunhan.kb.records import SYMMETRIC, Relation
from yunhan.kb.spelling import normalise

DATA = files("yunhan.kb") / "data"
HEADERS = {
    "synsets": ["id", "pos", "definition", "source"],
    "senses": ["word", "synset", "rank", "source"],
    "synset_relations": ["head", "relation", "tail", "source"],
    "word_relations": ["head", "relation", "tail", "source"],
}
UPWARD = ("hypernym", "instance_of", "whole")


def content(name):
    return (DATA / "lexicon" / f"{name}.tsv").read_bytes()


@cache
def rows(name):
    return [line.split("\t") for line in content(name).decode().split("\n")[1:-1]]


@cache
def senses():
    found = defaultdict(list)
    for word, synset, _, _ in sorted(rows("senses"), key=lambda row: int(row[2])):
        found[word].append(synset)
    return dict(found)


@cache
def edges(*relations):
    found = defaultdict(set)
    for head, relation, tail, _ in rows("synset_relations") + rows("word_relations"):
        if relation in relations:
            found[head].add(tail)
            if relation in SYMMETRIC:
                found[tail].add(head)
    return dict(found)


def top(word):
    return set(senses()[word][:3])


def reached(word, *relations):
    seen, fresh = set(), top(word)
    while fresh:
        fresh = {tail for node in fresh for tail in edges(*relations).get(node, ())} - seen
        seen |= fresh
    return seen


@pytest.mark.parametrize("name", HEADERS)
def test_a_file_is_a_sorted_table_of_credited_facts(name):
    sources = tomllib.loads((DATA / "sources.toml").read_text("utf-8"))
    header, *lines, end = content(name).decode().split("\n")
    assert (header.split("\t"), end) == (HEADERS[name], "")
    assert b"\r" not in content(name)
    assert lines == sorted(lines)
    assert {len(row) for row in rows(name)} == {4}
    assert {row[3] for row in rows(name)} <= set(sources)
    width = {"synsets": 1, "senses": 2}.get(name, 3)
    assert len({tuple(row[:width]) for row in rows(name)}) == len(lines)


def test_the_files_stay_under_12_megabytes():
    assert sum(len(content(name)) for name in HEADERS) < 12_000_000


def test_every_synset_is_both_defined_and_used():
    used = {row[1] for row in rows("senses")}
    used |= {end for head, _, tail, _ in rows("synset_relations") for end in (head, tail)}
    assert used == {row[0] for row in rows("synsets")}
    assert {row[1] for row in rows("synsets")} == set("nvar")


def test_ranks_count_from_one():
    ranks = defaultdict(list)
    for word, _, rank, _ in rows("senses"):
        ranks[word].append(int(rank))
    assert [word for word, own in ranks.items() if sorted(own) != [*range(1, len(own) + 1)]] == []


def test_words_have_their_normal_spelling():
    words = {*senses(), *(end for row in rows("word_relations") for end in (row[0], row[2]))}
    assert [word for word in words if normalise(word) != word or "+" in word] == []


def test_relations_are_known_and_symmetric_ones_stand_once():
    for head, relation, tail, _ in rows("synset_relations") + rows("word_relations"):
        assert head < tail if Relation(relation) in SYMMETRIC else head != tail
    assert "synonym" not in {row[1] for row in rows("synset_relations")}


def test_nothing_lies_above_itself():
    graph = edges(*UPWARD)
    assert set(TopologicalSorter(graph).static_order()) >= set(graph)


def test_no_two_words_are_both_synonyms_and_antonyms():
    members = defaultdict(set)
    for word, synset, _, _ in rows("senses"):
        members[synset].add(word)
    opposed = {
        (left, right)
        for head, tails in edges("antonym").items()
        for tail in tails
        for left in members.get(head, [head])
        for right in members.get(tail, [tail])
    }
    assert ("下降", "上升") in opposed
    for left, right in opposed:
        assert set(senses().get(left, ())).isdisjoint(senses().get(right, ())), (left, right)
        assert right not in edges("synonym").get(left, ())


@pytest.mark.parametrize(
    ("word", "relations", "other"),
    [
        ("小说", ["hypernym"], "书"),
        ("售价", ["hypernym"], "价格"),
        ("狗", ["hypernym"], "动物"),
        ("巨大", ["hypernym"], "大"),
        ("长江", ["instance_of"], "河流"),
        ("上海", ["instance_of"], "城市"),
        ("车轮", ["whole"], "车"),
        ("义乌", ["whole"], "浙江"),
        ("重", ["attribute"], "重量"),
        ("打鼾", ["entails"], "睡觉"),
        ("下降", ["antonym"], "上升"),
    ],
)
def test_leading_senses_reach_what_they_should(word, relations, other):
    assert reached(word, *relations) & top(other)


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("上海市", "上海"),
        ("广西壮族自治区", "广西"),
        ("延边朝鲜族自治州", "延边"),
        ("吉林省", "吉林"),
    ],
)
def test_a_place_has_one_synset_for_both_its_names(full, short):
    assert senses()[full] == senses()[short]
    assert senses()[full][0].startswith("place:")


@pytest.mark.parametrize("word", ["东方", "合作", "和平", "朝阳", "来宾", "白银", "郊区", "解放区"])
def test_an_ordinary_word_is_no_place(word):
    assert not any(synset.startswith("place:") for synset in senses().get(word, ()))


def test_every_place_lies_in_china():
    for synset, *_ in rows("synsets"):
        while synset.startswith("place:"):
            (synset,) = edges("whole")[synset]
            assert synset.startswith("place:") or synset == senses()["中国"][0]
