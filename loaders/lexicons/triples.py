"""RDF files, parsed by rdflib. Nothing outside the file is ever read."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from rdflib import BNode, Graph, Literal, Namespace, URIRef
from rdflib.store import Store
from rdflib.term import Node as Term

from yunhan.kb.errors import InputError
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.statements import content_id, is_chinese
from yunhan.loaders.lexicons.xml_stream import elements
from yunhan.loaders.text import read_text

# A statement may name a node that the last line describes, so the whole graph is held in memory.
MAX_CHARACTERS = 200_000_000

PREFIXES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "dct": "http://purl.org/dc/terms/",
    "cc": "http://creativecommons.org/ns#",
    "isothes": "http://purl.org/iso25964/skos-thes#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "vartrans": "http://www.w3.org/ns/lemon/vartrans#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "yh": "urn:yunhan:terms#",
}
# The Association's own example still has the older address.
_PREFIX_OF = {iri: prefix for prefix, iri in PREFIXES.items()}
_PREFIX_OF["http://globalwordnet.github.io/schemas/wn#"] = "wn"
# Relative IRIs resolve against this and not the file's path, so ids survive a move.
_BASE = "http://lexicon.invalid/"


def term(name: str) -> URIRef:
    prefix, _, local = name.partition(":")
    return Namespace(PREFIXES[prefix])[local]


def prefixed(iri: Term) -> str:
    """The prefixed name, or else the IRI."""
    text = str(iri)
    cut = max(text.rfind("#"), text.rfind("/")) + 1
    return f"{_PREFIX_OF[text[:cut]]}:{text[cut:]}" if text[:cut] in _PREFIX_OF else text


class Triples(Store):
    """A parsed file, in file order. It has one index, where rdflib's own store keeps several."""

    context_aware = graph_aware = formula_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.by_predicate: dict[str, dict[Term, list[Term]]] = {}
        self._terms: dict[Term, Term] = {}
        self._names: dict[Term, str] = {}

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = (self._terms.setdefault(each, each) for each in triple)
        name = self._names.get(predicate) or self._names.setdefault(predicate, prefixed(predicate))
        self.by_predicate.setdefault(name, {}).setdefault(subject, []).append(value)

    def add_graph(self, graph: Graph) -> None:
        """Named graphs are merged."""

    def pairs(self, *predicates: str) -> Iterator[tuple[Term, Term]]:
        for predicate in predicates:
            for subject, values in self.by_predicate.get(predicate, {}).items():
                yield from ((subject, value) for value in values)

    def values(self, subject: Term, *predicates: str) -> list[Term]:
        indexes = (self.by_predicate.get(predicate, {}) for predicate in predicates)
        return [value for index in indexes for value in index.get(subject, ())]

    def text(self, subject: Term, *predicates: str) -> str:
        """The first value, Chinese if there is one. It may be wrapped as an `rdf:value`."""
        found = self.values(subject, *predicates)
        found = [inner for value in found for inner in self.values(value, "rdf:value") or [value]]
        return str(min(found, key=lambda value: not in_chinese(value), default=""))

    def typed(self, *classes: str) -> list[Term]:
        iris = {term(name) for name in classes}
        return list(dict.fromkeys(each for each, kind in self.pairs("rdf:type") if kind in iris))

    def local_id(self, subject: Term) -> str:
        """A name for a node that is the same at every reading."""
        if not isinstance(subject, BNode):
            return str(subject).removeprefix(_BASE).removeprefix("#")
        values = self.values(subject, *self.by_predicate)
        values += [inner for each in values for inner in self.values(each, *self.by_predicate)]
        return content_id(*sorted(str(value) for value in values if isinstance(value, Literal)))

    def licence(self, *classes: str) -> str:
        about = ("cc:license", "dct:license", "dct:rights", "dc:rights")
        found = (self.text(subject, *about) for subject in self.typed(*classes))
        return "; ".join(dict.fromkeys(filter(None, found)))


def in_chinese(value: Term) -> bool:
    """Pinyin, tagged `zh-Latn`, is not how a text spells a word."""
    tag = value.language if isinstance(value, Literal) else None
    return is_chinese(tag) and not re.search("(?i)-(latn|pinyin)", tag or "")


def parse(file: LexiconFile) -> Triples:
    text = read_text(file.path, file.encoding, limit=MAX_CHARACTERS)
    start = text.lstrip()[:2000]
    if re.match(r"""<[?!]|<(\w+:)?RDF\s""", start):
        syntax = "xml"
        deque(elements(file, 1), maxlen=0)  # refuses the entities that are not safe
        text = re.sub(r"\A\s*<\?xml[^>]*>", "", text)  # which may name another encoding
    elif re.match(r"\{|\[\s*\{", start):
        syntax = "json-ld"
    else:
        syntax = "turtle"  # N-Triples is a subset
    triples = Triples()
    try:
        if syntax == "json-ld":
            json.loads(text, object_pairs_hook=_local_contexts)
        Graph(store=triples, bind_namespaces="none").parse(data=text, format=syntax, publicID=_BASE)
    except InputError as error:
        raise file.bad(0, error) from None
    except MemoryError:
        raise
    except Exception as error:  # rdflib's parsers raise a dozen unrelated kinds.
        place = re.search(r"line (\d+)|:(\d+):\d+:", str(error))
        line = int(place[1] or place[2]) if place else 0
        why = getattr(error, "_why", None) or " ".join(str(error).split())[:120]
        raise file.bad(line, f"is not valid RDF in {syntax} ({why})") from None
    return triples


def _local_contexts(members: list[tuple[str, object]]) -> Mapping[str, object]:
    """Refuses each form in which JSON-LD names a document to fetch."""
    for key, value in members:
        if key in ("@context", "@import") and _has_address(value):
            raise InputError(
                "its JSON-LD context is in another document, which Yunhan does not fetch; "
                "paste the context in, or convert the file to Turtle"
            )
    return dict(members)


def _has_address(value: object) -> bool:
    return any(map(_has_address, value)) if isinstance(value, list) else isinstance(value, str)
