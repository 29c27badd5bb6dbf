"""A SKOS thesaurus: each concept is a synset, and its labels are the words."""

from rdflib.term import Node as Term

from yunhan.kb.records import Relation, Source
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import OTHER_LANGUAGE, OUTSIDE, REPEATED, Statements
from yunhan.loaders.lexicons.triples import Triples, in_chinese, parse

_LABELS = ("skos:prefLabel", "skosxl:prefLabel", "skos:altLabel", "skosxl:altLabel")
# The exact kinds of ISO 25964 come first, because a file repeats each of them as plain `broader`.
_LINKS = (
    ("isothes:broaderPartitive", "isothes:narrowerPartitive", Relation.PART_OF),
    ("isothes:broaderInstantial", "isothes:narrowerInstantial", Relation.INSTANCE_OF),
    ("isothes:broaderGeneric", "isothes:narrowerGeneric", Relation.HYPERNYM),
    ("skos:broader", "skos:narrower", Relation.HYPERNYM),
    ("skos:broadMatch", "skos:narrowMatch", Relation.HYPERNYM),
    ("skos:exactMatch", "", Relation.SYNONYM),
)
_UNUSED = ("skos:related", "skos:closeMatch", "skos:relatedMatch", "skos:hiddenLabel")
_NOT_CONCEPTS = ("skos:ConceptScheme", "skos:Collection", "skos:OrderedCollection")


def read(file: LexiconFile) -> Lexicon:
    return lexicon(file, parse(file))


def lexicon(file: LexiconFile, triples: Triples) -> Lexicon:
    others = set(triples.typed(*_NOT_CONCEPTS))
    labelled = (subject for subject, _ in triples.pairs(*_LABELS) if subject not in others)
    concepts = list(dict.fromkeys((*triples.typed("skos:Concept"), *labelled)))
    if not concepts:
        raise file.bad(0, "is RDF, but has no OntoLex entries and no SKOS concepts")
    titles = ("dct:title", "dc:title", "skos:prefLabel", "rdfs:label")
    credit = "; ".join(triples.text(each, *titles) for each in triples.typed("skos:ConceptScheme"))
    source = file.imported(file.name_after("skos"), triples.licence("skos:ConceptScheme"), credit)
    return Lexicon("skos", (source,), lambda: _entries(file, triples, concepts, source))


def _entries(file: LexiconFile, triples: Triples, concepts: list[Term], source: Source) -> Entries:
    statements = Statements(source)
    ids = {concept: statements.id(triples.local_id(concept)) for concept in concepts}
    for concept, id in ids.items():
        definition = triples.text(concept, "skos:definition")
        note = triples.text(concept, "skos:scopeNote", "skos:note")
        yield statements.synset(0, id, "", definition, note)
    # Preferred labels come first, and so give a word its top sense.
    for predicate in _LABELS:
        for concept, label in triples.pairs(predicate):
            wrapped = predicate.startswith("skosxl")
            spellings = triples.values(label, "skosxl:literalForm") if wrapped else [label]
            for spelling in spellings if concept in ids else ():
                if not in_chinese(spelling):
                    yield Skipped(0, OTHER_LANGUAGE)
                    continue
                with file.at(0, triples.local_id(concept)):
                    yield statements.sense(0, str(spelling), ids[concept])
    linked: set[tuple[Term, Term]] = set()
    for forward, backward, relation in _LINKS:
        inverses = ((head, tail) for tail, head in triples.pairs(backward))
        for head, tail in (*triples.pairs(forward), *inverses):
            if head not in ids or tail not in ids:
                yield Skipped(0, OUTSIDE)
            elif (head, tail) in linked:
                yield Skipped(0, REPEATED)
            else:
                linked.add((head, tail))
                yield statements.fact(0, ids[head], relation, ids[tail])
    for predicate in _UNUSED:
        yield from (Skipped(0, f"the property {predicate}") for _ in triples.pairs(predicate))
