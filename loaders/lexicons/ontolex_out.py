"""The graph as OntoLex-Lemon with the Global WordNet vocabulary, and `yh:` terms for the rest."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from urllib.parse import quote

from rdflib import BNode, Literal, URIRef

from yunhan.kb.records import Fact, Node, Record, Relation, Source, Suppression, Synset, SynsetId
from yunhan.loaders.lexicons.triples import term
from yunhan.loaders.lexicons.triples_out import Triple, serialise
from yunhan.loaders.lexicons.wordnets import NAMES, POS_NAMES

OWN = "urn:yunhan:"
CATEGORIES = {
    relation: f"wn:{NAMES[relation][0]}" if relation in NAMES else f"yh:{relation}"
    for relation in Relation
}


def write(path: Path, records: Iterable[Record]) -> int:
    serialise(path, _Description().of(records))
    return 0


def _iri(kind: str, name: str) -> URIRef:
    escaped = re.sub("[^一-鿿]+", lambda run: quote(run[0], safe=":"), name)
    return URIRef(f"{OWN}{kind}:{escaped}")


def _node(node: Node) -> URIRef:
    return _iri("synset" if isinstance(node, SynsetId) else "word", str(node))


class _Description:
    def __init__(self) -> None:
        self._words: set[str] = set()
        self._blanks = (BNode(f"b{number}") for number in count())

    def of(self, records: Iterable[Record]) -> Iterator[Triple]:
        # Marks the file as an export even if it has no records.
        yield URIRef(f"{OWN}graph"), "rdf:type", term("yh:Graph")
        for record in records:
            match record:
                case Source():
                    yield from self._source(record)
                case Synset():
                    yield from self._synset(record)
                case _:
                    yield from self._word(record.head)
                    yield from self._word(record.tail)
                    yield from self._statement(record)

    def _source(self, source: Source) -> Iterator[Triple]:
        subject = _iri("source", source.name)
        yield subject, "rdf:type", term("lime:Lexicon")
        yield subject, "rdfs:label", Literal(source.name)
        yield subject, "lime:language", Literal("zh")
        yield subject, "yh:layer", Literal(source.layer.value)
        yield subject, "yh:provable", Literal(source.provable)
        for predicate, text in (("dc:rights", source.licence), ("dc:creator", source.credit)):
            if text:
                yield subject, predicate, Literal(text)

    def _synset(self, synset: Synset) -> Iterator[Triple]:
        subject = _node(SynsetId(synset.id))
        yield subject, "rdf:type", term("ontolex:LexicalConcept")
        yield subject, "skos:inScheme", _iri("source", synset.source)
        if synset.pos:
            yield subject, "wn:partOfSpeech", term(f"wn:{POS_NAMES[synset.pos]}")
        if synset.note:
            yield subject, "skos:note", Literal(synset.note)
        if synset.definition:
            definition = next(self._blanks)
            yield subject, "wn:definition", definition
            yield definition, "rdf:value", Literal(synset.definition)

    def _word(self, node: Node) -> Iterator[Triple]:
        if isinstance(node, str) and node not in self._words:
            self._words.add(node)
            subject, form = _node(node), next(self._blanks)
            yield subject, "rdf:type", term("ontolex:LexicalEntry")
            yield subject, "ontolex:canonicalForm", form
            yield form, "ontolex:writtenRep", Literal(node, lang="zh")

    def _statement(self, record: Fact | Suppression) -> Iterator[Triple]:
        subject, head, tail = next(self._blanks), _node(record.head), _node(record.tail)
        category = term(CATEGORIES[record.relation])
        if isinstance(record, Suppression):
            # In terms of its own, so that no other reader takes it for a fact.
            yield subject, "rdf:type", term("yh:Suppression")
            yield subject, "yh:head", head
            yield subject, "yh:relation", category
            yield subject, "yh:tail", tail
            return
        if record.relation is Relation.SENSE:
            yield head, "ontolex:sense", subject
            yield subject, "rdf:type", term("ontolex:LexicalSense")
            yield subject, "ontolex:reference", tail
        else:
            yield subject, "vartrans:source", head
            yield subject, "vartrans:category", category
            yield subject, "vartrans:target", tail
        if record.rank:
            yield subject, "yh:rank", Literal(record.rank)
        yield subject, "dc:source", _iri("source", record.source)
