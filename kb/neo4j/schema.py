"""How records are laid out as nodes and relationships.

Labels and relationship types cannot be parameters, so statements take them from here. Everything
else is a parameter.
"""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from yunhan.kb.records import CURATED, SYMMETRIC, Fact, Node, Relation, Suppression

Edge = TypeVar("Edge", Fact, Suppression)

FORMAT_VERSION = 1

CONSTRAINTS = [
    f"CREATE CONSTRAINT yunhan_{name} IF NOT EXISTS FOR (n:{label}) REQUIRE ({key}) IS UNIQUE"
    for name, label, key in (
        ("word", "Word", "n.text"),
        ("synset", "Synset", "n.id"),
        ("source", "YunhanSource", "n.name"),
        ("suppression", "YunhanSuppression", "n.head, n.relation, n.tail"),
        ("change", "YunhanChange", "n.number"),
        ("page", "YunhanPage", "n.change, n.number"),
        ("graph", "YunhanGraph", "n.name"),
        ("lexicon", "YunhanLexicon", "n.name"),
    )
]
TEXT_INDEX = "CREATE TEXT INDEX yunhan_word_parts IF NOT EXISTS FOR (w:Word) ON (w.text)"

SOURCE_OF_R = f"coalesce(nullIf(toStringOrNull(r.source), ''), '{CURATED.name}')"
SUPPRESSION = "(s:YunhanSuppression {head: row[0], relation: row[1], tail: row[2]})"


class Ask(Protocol):
    """Runs a statement, and gives the one value that it returns, if any.

    Answers are collected into one value because the driver is slow for each row.
    """

    def __call__(self, statement: str, /, **parameters: object) -> Any: ...


def types(relations: Iterable[Relation]) -> str:
    return "|".join(sorted(relation.name for relation in relations))


def grouped(facts: Iterable[Edge]) -> Iterable[list[Edge]]:
    """Facts that one statement suits: those with the same relation and kinds of end."""
    groups: dict[object, list[Edge]] = {}
    for fact in facts:
        groups.setdefault((type(fact.head), fact.relation, type(fact.tail)), []).append(fact)
    return groups.values()


def between(fact: Fact | Suppression) -> str:
    """Matches the relationships `r` of this fact's kind between the two ends in each `row`."""
    ends = f"{node_pattern('a', fact.head, 0)}, {node_pattern('b', fact.tail, 1)}"
    # Ending the query part makes the planner find both ends by index, not scan a hub's edges.
    return f"UNWIND $rows AS row MATCH {ends} WITH row, a, b SKIP 0 MATCH {edge_pattern(fact)}"


def node_pattern(name: str, node: Node, column: int) -> str:
    label, key = ("Word", "text") if isinstance(node, str) else ("Synset", "id")
    return f"({name}:{label} {{{key}: row[{column}]}})"


def edge_pattern(fact: Fact | Suppression, properties: str = "") -> str:
    arrow = "-" if fact.relation in SYMMETRIC else "->"
    return f"(a)-[r:{fact.relation.name}{properties}]{arrow}(b)"
