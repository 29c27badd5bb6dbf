"""What the graph is made of."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self, TypeAlias


class Relation(StrEnum):
    """A stored relation. `A relation B` reads "A has the relation B"."""

    SENSE = "sense"
    SYNONYM = "synonym"
    HYPERNYM = "hypernym"
    INSTANCE_OF = "instance_of"
    PART_OF = "whole"
    ATTRIBUTE = "attribute"
    ENTAILS = "entails"
    CONVERSE = "converse"
    ANTONYM = "antonym"
    EXCLUDES = "excludes"
    BLOCKED = "blocked"  # no path may join these two words


SYMMETRIC = frozenset(
    {Relation.SYNONYM, Relation.CONVERSE, Relation.ANTONYM, Relation.EXCLUDES, Relation.BLOCKED}
)
TWO_WAY = SYMMETRIC | {Relation.SENSE}
"""The relations that lead away from their tail as well as from their head."""


class Layer(StrEnum):
    """Where a source comes from, in order of precedence."""

    CURATED = "curated"
    BUNDLED = "bundled"
    IMPORTED = "imported"


class SynsetId(NamedTuple):
    """A synset as the end of a fact. A tuple, because path search hashes it at every step."""

    id: str

    def __str__(self) -> str:
        return self.id


Node: TypeAlias = str | SynsetId
"""A word in its normal spelling, or a synset."""


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    layer: Layer
    licence: str = ""
    credit: str = ""
    provable: bool = True  # false for a noisy source, which may inform estimates but not proofs


CURATED = Source("curated", Layer.CURATED, licence="the user's own")


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    pos: str = ""  # n, v, a or r; empty fits any part of speech
    definition: str = ""
    note: str = ""
    source: str = CURATED.name


@dataclass(frozen=True, slots=True)
class Fact:
    """One edge, as one source states it. Several sources may state the same content."""

    head: Node
    relation: Relation
    tail: Node
    source: str = CURATED.name
    rank: int = 0  # of a sense among its word's senses, from 1

    @classmethod
    def of(
        cls, head: Node, relation: Relation, tail: Node, source: str = CURATED.name, rank: int = 0
    ) -> Self:
        """The fact as stores keep it: a symmetric one has its ends in order."""
        if relation in SYMMETRIC and node_key(tail) < node_key(head):
            head, tail = tail, head
        return cls(head, relation, tail, source, rank)

    def other(self, node: Node) -> Node:
        return self.tail if node == self.head else self.head

    def to_dict(self) -> dict[str, str]:
        return {
            "head": str(self.head),
            "relation": self.relation.value,
            "tail": str(self.tail),
            "source": self.source,
        }

    def cited(self) -> str:
        return f"{self} ({self.source})"

    def __str__(self) -> str:
        return f"{self.head} {self.relation} {self.tail}"


@dataclass(frozen=True, slots=True)
class Suppression:
    """Hides every bundled or imported fact with this content, present or future.

    It is all that a fact says apart from its source, so it also serves as the key of a content.
    """

    head: Node
    relation: Relation
    tail: Node

    @classmethod
    def of(cls, fact: "Fact | Suppression") -> Self:
        return cls(fact.head, fact.relation, fact.tail)

    def __str__(self) -> str:
        return f"{self.head} {self.relation} {self.tail}"


Record: TypeAlias = Source | Synset | Fact | Suppression


def node_key(node: Node) -> str:
    """A string that sorts nodes, and tells a word from a synset of the same name."""
    return f"w:{node}" if isinstance(node, str) else f"s:{node.id}"


@lru_cache(maxsize=4096)  # so that the facts of one fetch share their nodes
def keyed_node(key: str) -> Node:
    return key[2:] if key[0] == "w" else SynsetId(key[2:])
