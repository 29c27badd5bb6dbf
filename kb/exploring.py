"""Small parts of the graph, as nodes and edges to draw."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from typing import Any

from yunhan.kb.entries import members
from yunhan.kb.naming import node_named
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import Fact, Node, Relation, SynsetId, node_key
from yunhan.kb.spelling import MAX_WORD
from yunhan.kb.store import Reader

MAX_EDGES = 60
"""How many of a node's facts `surroundings` gives, unless asked for more."""

_NAMING_WORDS = 2


@dataclass(frozen=True, slots=True)
class Vertex:
    id: str  # a `node_key`
    name: str  # a word, or a synset's first words
    definition: str = ""


@dataclass(frozen=True, slots=True)
class Subgraph:
    nodes: tuple[Vertex, ...]
    facts: tuple[Fact, ...]
    truncated: bool = False

    def to_dict(self) -> dict[str, Any]:
        edges = [
            fact.to_dict() | {"from": node_key(fact.head), "to": node_key(fact.tail)}
            for fact in self.facts
        ]
        nodes = [asdict(node) for node in self.nodes]
        return {"nodes": nodes, "edges": edges, "truncated": self.truncated}


def surroundings(reader: Reader, name: str, limit: int = MAX_EDGES) -> Subgraph:
    """A word or a synset, as the first node, with its facts and those of its senses.

    Past the limit, hyponyms and parts are the first to go.
    """
    centre = node_named(reader, name)
    graph = Neighbourhood(reader)
    graph.fetch([centre])
    facts = sorted(graph.facts(centre), key=lambda fact: list(Relation).index(fact.relation))
    senses = [f.tail for f in facts if f.relation is Relation.SENSE and f.head == centre]
    graph.fetch(senses)
    facts += (f for sense in senses for f in graph.facts(sense) if f.relation is not Relation.SENSE)
    below = reader.below([centre, *senses], limit + 1)
    facts = list(dict.fromkeys([*facts, *sorted(below, key=lambda fact: node_key(fact.head))]))
    return _drawn(reader, graph, [centre], facts[:limit], len(facts) > limit)


def along(reader: Reader, facts: Iterable[Fact]) -> Subgraph:
    """These facts, with names for their ends."""
    return _drawn(reader, Neighbourhood(reader), (), list(dict.fromkeys(facts)), False)


def among(reader: Reader, names: Iterable[str], limit: int) -> Subgraph:
    """Those of `names` that are words or synset ids, and the facts that join them."""
    wanted = list(dict.fromkeys(name for name in names if 0 < len(name) <= MAX_WORD))
    kept = wanted[:limit]
    ids = {synset.id for synset in reader.synsets(kept)}
    nodes: list[Node] = [SynsetId(name) if name in ids else name for name in kept]
    graph = Neighbourhood(reader)
    graph.fetch(nodes)
    ends = set(nodes)
    facts = {f: None for node in nodes for f in graph.facts(node) if f.other(node) in ends}
    known = [node for node in nodes if graph.facts(node)]
    return _drawn(reader, graph, known, facts, len(wanted) > limit)


def _drawn(
    reader: Reader,
    graph: Neighbourhood,
    nodes: Iterable[Node],
    facts: Collection[Fact],
    truncated: bool,
) -> Subgraph:
    ends = dict.fromkeys([*nodes, *(end for fact in facts for end in (fact.head, fact.tail))])
    ids = [end for end in ends if isinstance(end, SynsetId)]
    graph.fetch(ids)
    definitions = {s.id: s.definition for s in reader.synsets([each.id for each in ids])}

    def vertex(node: Node) -> Vertex:
        name = "/".join(members(graph, node)[:_NAMING_WORDS]) or str(node)
        definition = definitions.get(node.id, "") if isinstance(node, SynsetId) else ""
        return Vertex(node_key(node), name, definition)

    return Subgraph(tuple(map(vertex, ends)), tuple(facts), truncated)
