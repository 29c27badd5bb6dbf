"""From the names that a curator types to the words, synsets and facts that they mean."""

import re

from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import CURATED, Fact, Node, Relation, SynsetId
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import MAX_WORD, checked_word
from yunhan.kb.store import Reader

_SENSE = re.compile(r"(.+)#(\d{1,4})")
_SYNSET_ID = re.compile(r"(wn|place|curated|(open)?hownet|cilin|(ccd|omw|lmf|rdf|skos)[\w.-]*):\S+")
_SURROGATE = re.compile("[\ud800-\udfff]")


def marked_node(name: str) -> Node | None:
    """`[wn:02084071-n]` is a synset. A word in backticks is taken letter for letter."""
    if len(name) > 2 and not _SURROGATE.search(name):
        if name[0] == "[" and name[-1] == "]":
            return SynsetId(name[1:-1])
        if name[0] == name[-1] == "`" and len(name) <= MAX_WORD + 2:
            return name[1:-1]
    return None


def looks_like_id(name: str) -> bool:
    return ":" in name and bool(_SYNSET_ID.fullmatch(name))


def looks_like_sense(name: str) -> bool:
    return "#" in name and bool(_SENSE.fullmatch(name))


def node_named(reader: Reader, name: str) -> Node:
    """A word, a synset's id as proofs print it, or a sense as `lookup` numbers it: 狗#2."""
    marked = marked_node(name)
    if isinstance(marked, str):
        return marked
    word = checked_word(name)
    for id in [marked.id] if marked else {name.encode(errors="replace").decode(): 0, word: 0}:
        synset = SynsetId(id)
        if reader.synsets([id]) or reader.around([synset])[0] or reader.below([synset], 1):
            return synset
    if marked or looks_like_id(word):
        raise InputError(f"the graph has no synset {marked or word}; see `yunhan lookup WORD`")
    if not (chosen := _SENSE.fullmatch(word)):
        return word
    senses = senses_of(reader, chosen[1])
    if 1 <= int(chosen[2]) <= len(senses):
        return senses[int(chosen[2]) - 1].tail
    raise InputError(
        f"{chosen[1]} has no sense {chosen[2]}; see `yunhan lookup`, or put a word that ends in"
        f" #{chosen[2]} in backticks"
    )


def senses_of(reader: Reader, word: str) -> list[Fact]:
    graph = Neighbourhood(reader)
    graph.fetch([word])
    return [fact for fact in graph.facts(word) if fact.relation is Relation.SENSE]


def fact_named(reader: Reader, first: str, name: str, second: str) -> Fact:
    relation, backward = relation_named(name)
    head, tail = node_named(reader, first), node_named(reader, second)
    return checked_fact(tail, relation, head) if backward else checked_fact(head, relation, tail)


def checked_fact(
    head: Node, relation: Relation, tail: Node, source: str = CURATED.name, rank: int = 0
) -> Fact:
    if head == tail:
        raise InputError(f"{head} cannot be its own {relation}; name two different words or senses")
    if relation is Relation.SENSE and (isinstance(head, SynsetId) or isinstance(tail, str)):
        raise InputError("a sense joins a word to a synset, whose id goes in square brackets")
    return Fact.of(head, relation, tail, source, rank)
