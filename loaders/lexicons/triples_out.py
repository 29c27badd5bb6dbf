"""Triples written as an RDF file."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from rdflib import Graph, Literal, URIRef
from rdflib.term import Node as Term

from yunhan.kb.errors import InputError
from yunhan.loaders.lexicons.detection import RDF_SYNTAXES
from yunhan.loaders.lexicons.triples import PREFIXES, prefixed, term
from yunhan.loaders.lexicons.xml_stream import NOT_XML

Triple = tuple[Term, str, Term]
"""The predicate is a prefixed name, such as `skos:broader`."""


def serialise(path: Path, triples: Iterable[Triple]) -> None:
    """Turtle and N-Triples stream. The other syntaxes need the whole graph in memory."""
    syntax = RDF_SYNTAXES.get(path.suffix.lower(), "turtle")
    if syntax in ("turtle", "nt"):
        with path.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(_turtle(triples) if syntax == "turtle" else _n_triples(triples))
        return
    graph = Graph(bind_namespaces="none")
    for prefix, iri in PREFIXES.items():
        graph.bind(prefix, iri)
    for subject, predicate, value in triples:
        if syntax == "xml" and NOT_XML.search(str(value)):
            raise InputError(f"XML cannot hold the text {str(value)[:40]!r}. Export to .ttl.")
        graph.add((subject, term(predicate), value))
    with path.open("wb") as binary:
        graph.serialize(binary, format=syntax, encoding="utf-8")


def _turtle(triples: Iterable[Triple]) -> Iterator[str]:
    yield from (f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items())
    for subject, about in groupby(triples, lambda triple: triple[0]):
        said = " ;\n  ".join(f"{predicate} {_short(value)}" for _, predicate, value in about)
        yield f"\n{_full(subject)} {said} .\n"


def _n_triples(triples: Iterable[Triple]) -> Iterator[str]:
    for subject, predicate, value in triples:
        yield f"{_full(subject)} <{term(predicate)}> {_full(value)} .\n"


def _short(value: Term) -> str:
    name = prefixed(value)
    return name if isinstance(value, URIRef) and name != str(value) else _full(value)


def _full(value: Term) -> str:
    if not isinstance(value, Literal):
        return value.n3()
    # rdflib would spread a literal over lines, which N-Triples forbids. JSON's escapes suit both.
    quoted = json.dumps(str(value), ensure_ascii=False)
    if value.language:
        return f"{quoted}@{value.language}"
    return f"{quoted}^^<{value.datatype}>" if value.datatype else quoted
