"""Reads back the RDF that Yunhan wrote, record for record."""

from collections.abc import Iterator
from urllib.parse import unquote

from rdflib.term import Node as Term

from yunhan.kb.errors import InputError
from yunhan.kb.naming import checked_fact
from yunhan.kb.records import (
    CURATED,
    Fact,
    Layer,
    Node,
    Record,
    Relation,
    Source,
    Suppression,
    Synset,
    SynsetId,
)
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Entry, Lexicon
from yunhan.loaders.lexicons.notation import read_rank
from yunhan.loaders.lexicons.ontolex_out import CATEGORIES, OWN
from yunhan.loaders.lexicons.triples import Triples, prefixed
from yunhan.loaders.lexicons.wordnets import part_of_speech

_RELATIONS = {category: relation for relation, category in CATEGORIES.items()}


def lexicon(file: LexiconFile, triples: Triples) -> Lexicon:
    if file.source:
        raise InputError(f"{file.path} names its own sources; leave out --source")
    with file.at(0):
        sources = tuple(_source(triples, subject) for subject in triples.typed("lime:Lexicon"))

    def entries() -> Entries:
        names = {CURATED.name, *(source.name for source in sources)}
        with file.at(0):
            for record in _records(triples):
                if isinstance(record, Fact | Synset) and record.source not in names:
                    raise InputError(f"no lime:Lexicon declares the source {record.source}")
                yield Entry(0, record)

    return Lexicon("rdf", sources or (CURATED,), entries)


def _source(triples: Triples, subject: Term) -> Source:
    name, layer = _name(subject, "source"), triples.text(subject, "yh:layer")
    if layer not in list(Layer):
        raise InputError(f"the source {name} needs a yh:layer, one of {', '.join(Layer)}")
    licence, credit = triples.text(subject, "dc:rights"), triples.text(subject, "dc:creator")
    provable = triples.text(subject, "yh:provable") != "false"
    return Source(name, Layer(layer), licence, credit, provable)


def _records(triples: Triples) -> Iterator[Record]:
    def one(subject: Term, predicate: str) -> Term:
        values = set(triples.values(subject, predicate))
        if len(values) != 1:
            raise InputError(f"{subject.n3()} needs exactly one {predicate}")
        return values.pop()

    def fact(subject: Term, head: Term, relation: Relation, tail: Term) -> Fact:
        source = _name(one(subject, "dc:source"), "source")
        rank = triples.text(subject, "yh:rank")
        return checked_fact(_node(head), relation, _node(tail), source, read_rank(rank))

    for subject in triples.typed("ontolex:LexicalConcept"):
        pos = prefixed(next(iter(triples.values(subject, "wn:partOfSpeech")), subject))
        yield Synset(
            _name(subject, "synset"),
            part_of_speech(pos.removeprefix("wn:")),
            triples.text(subject, "wn:definition"),
            triples.text(subject, "skos:note"),
            _name(one(subject, "skos:inScheme"), "source"),
        )
    for word, sense in triples.pairs("ontolex:sense"):
        yield fact(sense, word, Relation.SENSE, one(sense, "ontolex:reference"))
    for subject, head in triples.pairs("vartrans:source"):
        relation = _relation(one(subject, "vartrans:category"))
        yield fact(subject, head, relation, one(subject, "vartrans:target"))
    for subject, head in triples.pairs("yh:head"):
        relation, tail = _relation(one(subject, "yh:relation")), one(subject, "yh:tail")
        yield Suppression.of(Fact.of(_node(head), relation, _node(tail)))


def _relation(category: Term) -> Relation:
    if relation := _RELATIONS.get(prefixed(category)):
        return relation
    raise InputError(f"unknown relation {prefixed(category)}; use one of {', '.join(_RELATIONS)}")


def _node(iri: Term) -> Node:
    is_synset = str(iri).startswith(f"{OWN}synset:")
    return SynsetId(_name(iri, "synset")) if is_synset else _name(iri, "word")


def _name(iri: Term, kind: str) -> str:
    before, _, name = str(iri).partition(f"{OWN}{kind}:")
    if before or not name:
        raise InputError(f"in an export a {kind} is <{OWN}{kind}:…>, and {str(iri)!r} is not")
    return unquote(name)
