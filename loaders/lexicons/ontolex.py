"""RDF: a wordnet in OntoLex-Lemon with the Global WordNet vocabulary, or whatever else it holds."""

from collections.abc import Iterator

from rdflib import Literal
from rdflib.term import Node as Term

from yunhan.kb.records import Node, Source, SynsetId
from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons import rdf_export, skos
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import OTHER_LANGUAGE, OUTSIDE, Statements
from yunhan.loaders.lexicons.triples import Triples, in_chinese, parse, prefixed
from yunhan.loaders.lexicons.wordnets import bare, is_mapped, part_of_speech, related

_DESCRIPTIVE = {"wn:definition", "wn:partOfSpeech", "wn:ili", "wn:sense", "wn:category"}


def read(file: LexiconFile) -> Lexicon:
    triples = parse(file)
    if triples.typed("yh:Graph"):
        return rdf_export.lexicon(file, triples)
    if not triples.typed("ontolex:LexicalConcept") and not any(_words(triples)):
        return skos.lexicon(file, triples)
    credit = "; ".join(triples.text(each, "rdfs:label") for each in triples.typed("lime:Lexicon"))
    source = file.imported(file.name_after("rdf"), triples.licence("lime:Lexicon"), credit)
    return Lexicon("rdf", (source,), lambda: _entries(file, triples, source))


def _entries(file: LexiconFile, triples: Triples, source: Source) -> Entries:
    statements = Statements(source)
    concepts = dict(triples.pairs("ontolex:reference", "ontolex:isLexicalizedSenseOf"))
    concepts |= {sense: concept for concept, sense in triples.pairs("ontolex:lexicalizedSense")}
    meanings: dict[Term, list[Term]] = {}
    senses = [*triples.pairs("ontolex:sense", "wn:sense")]
    senses += [(entry, sense) for sense, entry in triples.pairs("ontolex:isSenseOf")]
    evoked = [(entry, concepts[sense]) for entry, sense in senses if sense in concepts]
    for entry, concept in (*evoked, *triples.pairs("ontolex:evokes")):
        meanings.setdefault(entry, []).append(concept)
    meant = (concept for each in meanings.values() for concept in each)
    synsets: dict[Term, SynsetId] = {}
    for concept in dict.fromkeys((*triples.typed("ontolex:LexicalConcept"), *meant)):
        synsets[concept] = id = statements.id(triples.local_id(concept))
        definition = triples.text(concept, "wn:definition", "skos:definition")
        note = triples.text(concept, "skos:note")
        yield statements.synset(0, id, _pos(triples, concept), definition, note)

    nodes: dict[Term, Node] = {**synsets}
    for entry, spelling in _words(triples):
        if not in_chinese(spelling):
            yield Skipped(0, OTHER_LANGUAGE)
            continue
        with file.at(0, triples.local_id(entry)):
            nodes[entry] = word = checked_word(bare(str(spelling)))
        yield from (statements.sense(0, word, synsets[each]) for each in meanings.get(entry, ()))

    for head, name, tail in _relations(triples):
        # A relation between senses is kept between their synsets, as in the bundled lexicon.
        head, tail = concepts.get(head, head), concepts.get(tail, tail)
        if not is_mapped(name):
            yield Skipped(0, f"the relation {name}")
        elif head not in nodes or tail not in nodes:
            yield Skipped(0, OUTSIDE)
        else:
            poses = _pos(triples, head), _pos(triples, tail)
            yield related(statements, 0, nodes[head], name, nodes[tail], poses)


def _words(triples: Triples) -> Iterator[tuple[Term, Term]]:
    for entry, form in triples.pairs("ontolex:canonicalForm"):
        yield from ((entry, spelling) for spelling in triples.values(form, "ontolex:writtenRep"))


def _relations(triples: Triples) -> Iterator[tuple[Term, str, Term]]:
    """Stated through a node of their own, as the Association's example has them, or directly."""
    for subject, head in triples.pairs("vartrans:source"):
        for category in triples.values(subject, "vartrans:category"):
            name = prefixed(category).removeprefix("wn:")
            yield from ((head, name, tail) for tail in triples.values(subject, "vartrans:target"))
    for predicate in triples.by_predicate:
        if predicate.startswith("wn:") and predicate not in _DESCRIPTIVE:
            for head, tail in triples.pairs(predicate):
                if not isinstance(tail, Literal) and not triples.values(tail, "rdf:value"):
                    yield head, predicate.removeprefix("wn:"), tail


def _pos(triples: Triples, subject: Term) -> str:
    names = map(prefixed, triples.values(subject, "wn:partOfSpeech"))
    return part_of_speech(next(names, "").removeprefix("wn:"))
