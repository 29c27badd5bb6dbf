"""Facts as cells, the same in tables and in the text format.

`[wn:02084071-n]` is a synset. A word in backticks is taken letter for letter.
"""

import re
from functools import lru_cache

from yunhan.kb.errors import InputError
from yunhan.kb.records import Fact, Node, Relation, SynsetId
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import MAX_WORD, checked_word, normalise

_BARE_ID = re.compile(r"(wn|place|(open)?hownet|cilin|(ccd|omw|lmf|rdf|skos)[\w.-]*):\S+")
_BLOCKED = ("blocked", "屏蔽")


def read_node(cell: str) -> Node:
    if len(cell) > 2:
        if cell[0] == "[" and cell[-1] == "]":
            return SynsetId(cell[1:-1])
        if cell[0] == cell[-1] == "`" and len(cell) <= MAX_WORD + 2:
            return cell[1:-1]
        if ":" in cell and _BARE_ID.fullmatch(cell):
            raise InputError(f"write a synset's id in square brackets, as [{cell}]")
    return checked_word(cell)


def write_node(node: Node) -> str:
    if isinstance(node, SynsetId):
        return f"[{node.id}]"
    plain = node[:1] not in "[`'" and not _BARE_ID.fullmatch(node) and normalise(node) == node
    return node if plain else f"`{node}`"


@lru_cache(maxsize=256)
def read_relation(name: str) -> tuple[Relation, bool]:
    """As `relation_named`, and also a block, which a file may state and `kb add` may not."""
    return (Relation.BLOCKED, False) if name.lower() in _BLOCKED else relation_named(name)


def is_relation(name: str) -> bool:
    try:
        read_relation(name)
    except InputError:
        return False
    return True


def read_fact(first: str, name: str, second: str, source: str, rank: str = "") -> Fact:
    relation, backward = read_relation(name)
    head, tail = read_node(first), read_node(second)
    if backward:
        head, tail = tail, head
    return checked_fact(head, relation, tail, source, rank)


def checked_fact(head: Node, relation: Relation, tail: Node, source: str, rank: str) -> Fact:
    if head == tail:
        raise InputError(f"{head} cannot be its own {relation}; correct or delete the row")
    if relation is Relation.SENSE and (isinstance(head, SynsetId) or isinstance(tail, str)):
        raise InputError("a sense joins a word to a synset, whose id goes in square brackets")
    if rank and not re.fullmatch(r"\d{1,9}", rank):
        raise InputError(f"a sense's rank is a whole number, and {rank!r} is not")
    return Fact.of(head, relation, tail, source, int(rank or 0))
