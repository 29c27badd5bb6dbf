"""Facts as cells, the same in tables and in the text format."""

import re

from yunhan.kb.errors import InputError
from yunhan.kb.naming import checked_fact, looks_like_id, looks_like_sense, marked_node
from yunhan.kb.records import Fact, Node, SynsetId
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import checked_word, normalise
from yunhan.loaders.rows import FORMULA_ERRORS, cell_text

_NOT_ONE_WORD = re.compile(r"""[、;；]|^["“‘'].+["”’']$""")


def read_node(cell: str) -> Node:
    if looks_like_id(cell):
        raise InputError(f"write a synset's id in square brackets, as [{cell}]")
    if looks_like_sense(cell):
        raise InputError(
            f"{cell} may be a sense, whose number can change; write its synset's id in square"
            " brackets, or a word in backticks"
        )
    if node := marked_node(cell):
        return node
    if _NOT_ONE_WORD.search(cell):
        raise InputError(
            f"{cell[:40]!r} is a list or has quotes; write one bare word, or put it in backticks"
        )
    return checked_word(cell_text(cell))


def write_node(node: Node) -> str:
    if isinstance(node, SynsetId):
        return f"[{node.id}]"
    misread = node[:1] in "[`'" or looks_like_id(node) or looks_like_sense(node)
    misread = misread or node in FORMULA_ERRORS or bool(_NOT_ONE_WORD.search(node))
    return f"`{node}`" if misread or normalise(node) != node else node


def is_relation(name: str) -> bool:
    try:
        relation_named(name)
    except InputError:
        return False
    return True


def read_fact(first: str, name: str, second: str, source: str, rank: str = "") -> Fact:
    relation, backward = relation_named(name)
    head, tail = read_node(first), read_node(second)
    if backward:
        head, tail = tail, head
    return checked_fact(head, relation, tail, source, read_rank(rank))


def read_rank(rank: str) -> int:
    """pandas writes 1.0 in a column that also has empty cells."""
    if rank and not re.fullmatch(r"\d{1,9}(\.0)?", rank):
        raise InputError(f"a sense's rank is a whole number, and {rank!r} is not")
    return int(rank.removesuffix(".0") or 0)
