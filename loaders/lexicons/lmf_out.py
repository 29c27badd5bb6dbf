"""The graph as one WN-LMF lexicon.

The format relates only synsets, so a word with relations of its own gets a synset to carry them.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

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
    node_key,
)
from yunhan.loaders.lexicons.lmf import STAND_IN
from yunhan.loaders.lexicons.wordnets import NAMES
from yunhan.loaders.lexicons.xml_stream import NOT_XML

_START = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_PRECEDENCE = list(Layer)


class _Wordnet:
    def __init__(self, records: Iterable[Record]) -> None:
        self.sources: dict[str, Source] = {}
        self.synsets: dict[Node, Synset] = {}
        facts: list[Fact] = []
        suppressed: set[Suppression] = set()
        for record in records:
            match record:
                case Source():
                    self.sources[record.name] = record
                case Synset():
                    self.synsets[SynsetId(record.id)] = record
                case Fact():
                    facts.append(record)
                case Suppression():
                    suppressed.add(record)
        kept = [
            fact
            for fact in facts
            if fact.relation is not Relation.BLOCKED
            and (self._layer(fact) is Layer.CURATED or Suppression.of(fact) not in suppressed)
        ]
        self.left_out = len(facts) - len(kept) + len(suppressed)
        # In each, the source that comes first speaks for content that several state.
        self.senses: dict[Node, dict[Node, str]] = defaultdict(dict)
        self.relations: dict[Node, dict[tuple[str, Node], str]] = defaultdict(dict)
        for fact in sorted(kept, key=self._order):
            self._add(fact)
        for word in [node for node in self.relations if isinstance(node, str)]:
            self.senses[word][word] = ""

    def _add(self, fact: Fact) -> None:
        if fact.relation is Relation.SENSE:
            self.senses[fact.head].setdefault(fact.tail, fact.source)
            return
        name, inverse = NAMES.get(fact.relation, (fact.relation.value,) * 2)
        self.relations[fact.head].setdefault((name, fact.tail), fact.source)
        back = self.relations[fact.tail]
        # Only the parts of speech could tell a reader which end of an attribute is the scale.
        poses = self.pos(fact.head), self.pos(fact.tail)
        if fact.relation is not Relation.ATTRIBUTE or poses == ("a", "n"):
            back.setdefault((inverse, fact.head), fact.source)

    def pos(self, node: Node) -> str:
        return (self.synsets[node].pos if node in self.synsets else "") or "u"

    def _layer(self, fact: Fact) -> Layer:
        return self.sources.get(fact.source, CURATED).layer

    def _order(self, fact: Fact) -> tuple[int, int, str, str, str]:
        layer = _PRECEDENCE.index(self._layer(fact))
        return layer, fact.rank, fact.relation, node_key(fact.tail), node_key(fact.head)


def write(path: Path, records: Iterable[Record]) -> int:
    """Returns how many suppressions, suppressed facts and blocks were left out."""
    wordnet = _Wordnet(records)
    with path.open("w", encoding="utf-8", newline="\n") as out:
        out.write(_START)
        out.writelines(NOT_XML.sub("\ufffd", line) + "\n" for line in _lexicon(wordnet))
        out.write("</LexicalResource>\n")
    return wordnet.left_out


def _lexicon(wordnet: _Wordnet) -> Iterator[str]:
    sources = wordnet.sources.values()
    licences = "; ".join(f"{each.name}: {each.licence or 'not stated'}" for each in sources)
    credits = "; ".join(each.credit for each in sources if each.credit)
    yield (
        '<Lexicon id="yunhan" label="Yunhan" language="zh-Hans" email="" version="1"'
        f" license={quoteattr(licences)}{_optional('dc:contributor', credits)}>"
    )
    for word in sorted(wordnet.senses, key=node_key):
        yield from _entries(wordnet, word)
    meant = {node for senses in wordnet.senses.values() for node in senses}
    for node in sorted({*wordnet.synsets, *wordnet.relations, *meant}, key=node_key):
        yield from _synset(wordnet, node)
    yield "</Lexicon>"


def _entries(wordnet: _Wordnet, word: Node) -> Iterator[str]:
    senses = wordnet.senses[word]
    by_pos: dict[str, list[Node]] = defaultdict(list)
    for synset in senses:
        by_pos[wordnet.pos(synset)].append(synset)
    for pos, synsets in by_pos.items():
        entry = f"yunhan-e{pos}-{_name(word)}"
        yield f'  <LexicalEntry id="{entry}">'
        yield f'    <Lemma writtenForm={quoteattr(str(word))} partOfSpeech="{pos}"/>'
        for number, synset in enumerate(synsets, 1):
            source = _optional("dc:source", senses[synset])
            yield f'    <Sense id="{entry}.{number}" synset="{_id(synset)}"{source}/>'
        yield "  </LexicalEntry>"


def _synset(wordnet: _Wordnet, node: Node) -> Iterator[str]:
    synset = wordnet.synsets.get(node) or Synset(str(node), source="")
    yield (
        f'  <Synset id="{_id(node)}" ili="" partOfSpeech="{wordnet.pos(node)}"'
        + _optional("dc:identifier", synset.id)
        + _optional("dc:type", STAND_IN if isinstance(node, str) else "")
        + _optional("dc:source", synset.source)
        + _optional("note", synset.note)
        + ">"
    )
    if synset.definition:
        yield f"    <Definition>{escape(synset.definition)}</Definition>"
    for (name, target), source in wordnet.relations.get(node, {}).items():
        kind = f'"other" dc:type="{name}"' if name == Relation.EXCLUDES else f'"{name}"'
        about = _optional("dc:source", source)
        yield f'    <SynsetRelation relType={kind} target="{_id(target)}"{about}/>'
    yield "  </Synset>"


def _id(node: Node) -> str:
    return f"yunhan-{'w' if isinstance(node, str) else 's'}-{_name(node)}"


def _name(node: Node) -> str:
    """In the characters that an XML id may have, and never the same for two nodes."""
    return re.sub(r"[^A-Za-z0-9一-龥-]", lambda char: f"_{ord(char[0]):x}_", str(node))


def _optional(attribute: str, value: str) -> str:
    return f" {attribute}={quoteattr(value)}" if value else ""
