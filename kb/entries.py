"""A word's dictionary entry: its senses and its direct relations."""

from dataclasses import dataclass

from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import Fact, Node, Relation, Synset, SynsetId, node_key
from yunhan.kb.spelling import checked_word
from yunhan.kb.store import Reader

MAX_BELOW = 200
"""How many hyponyms, parts and the like an entry lists for a word and its senses."""

_INVERSES = {
    Relation.HYPERNYM: "hyponym",
    Relation.INSTANCE_OF: "instance",
    Relation.PART_OF: "part",
    Relation.ATTRIBUTE: "value",
    Relation.ENTAILS: "entailed_by",
}


@dataclass(frozen=True, slots=True)
class Neighbour:
    relation: str
    words: tuple[str, ...]
    synset: str | None
    source: str


@dataclass(frozen=True, slots=True)
class Sense:
    synset: Synset
    rank: int
    source: str
    words: tuple[str, ...]
    relations: tuple[Neighbour, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    senses: tuple[Sense, ...]
    relations: tuple[Neighbour, ...]
    truncated: bool  # whether there are more hyponyms or parts than are listed


def look_up(reader: Reader, word: str) -> Entry:
    word = checked_word(word)
    graph = Neighbourhood(reader)
    graph.fetch([word])
    senses = [fact for fact in graph.facts(word) if fact.relation is Relation.SENSE]
    nodes: list[Node] = [word, *dict.fromkeys(sense.tail for sense in senses)]
    graph.fetch(nodes)
    below = sorted(reader.below(nodes, MAX_BELOW + 1), key=lambda fact: node_key(fact.head))
    edges = {
        node: [fact for fact in graph.facts(node) if fact.relation is not Relation.SENSE]
        + [fact for fact in below[:MAX_BELOW] if fact.tail == node]
        for node in nodes
    }
    ends = {fact.other(node) for node, facts in edges.items() for fact in facts}
    graph.fetch(end for end in ends if isinstance(end, SynsetId))

    def relations(node: Node) -> tuple[Neighbour, ...]:
        return tuple(_neighbour(graph, node, fact) for fact in edges[node])

    return Entry(
        word,
        tuple(
            Sense(
                graph.synsets.get(str(sense.tail), Synset(str(sense.tail))),
                rank,
                sense.source,
                members(graph, sense.tail),
                relations(sense.tail),
            )
            for rank, sense in enumerate(senses, 1)
        ),
        relations(word),
        len(below) > MAX_BELOW,
    )


def members(graph: Neighbourhood, node: Node) -> tuple[str, ...]:
    """The words that a fetched node stands for."""
    if isinstance(node, str):
        return (node,)
    senses = (fact for fact in graph.facts(node) if fact.relation is Relation.SENSE)
    return tuple(dict.fromkeys(str(sense.head) for sense in senses))


def _neighbour(graph: Neighbourhood, node: Node, fact: Fact) -> Neighbour:
    other = fact.other(node)
    name = fact.relation if fact.head == node else _INVERSES.get(fact.relation, fact.relation)
    synset = other.id if isinstance(other, SynsetId) else None
    return Neighbour(str(name), members(graph, other), synset, fact.source)
