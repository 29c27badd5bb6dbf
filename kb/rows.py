"""Records as flat rows: how SQLite holds them, and how both stores pack them."""

from collections.abc import Sequence
from sys import intern
from typing import Any

from yunhan.kb.records import (
    Fact,
    Layer,
    Record,
    Relation,
    Source,
    Suppression,
    Synset,
    keyed_node,
    node_key,
)

_RELATIONS = {relation.value: relation for relation in Relation}


def fact_of(head: str, relation: str, tail: str, source: str, rank: int) -> Fact:
    return Fact(keyed_node(head), _RELATIONS[relation], keyed_node(tail), intern(source), rank)


def source_of(name: str, layer: str, licence: str, credit: str, provable: int) -> Source:
    return Source(name, Layer(layer), licence, credit, bool(provable))


def record_of(table: str, values: Sequence[Any]) -> Record:
    match table:
        case "facts":
            return fact_of(*values)
        case "synsets":
            return Synset(*values)
        case "sources":
            return source_of(*values)
    head, relation, tail = values
    return Suppression(keyed_node(head), Relation(relation), keyed_node(tail))


def row_of(record: Record) -> tuple[str, tuple[object, ...]]:
    if isinstance(record, Fact):
        return "facts", (*content_row(record), record.source, record.rank)
    if isinstance(record, Synset):
        return "synsets", (record.id, record.pos, record.definition, record.note, record.source)
    if isinstance(record, Source):
        about = record.licence, record.credit, record.provable
        return "sources", (record.name, record.layer.value, *about)
    return "suppressions", content_row(record)


def content_row(record: Fact | Suppression) -> tuple[str, str, str]:
    return node_key(record.head), str(record.relation), node_key(record.tail)
