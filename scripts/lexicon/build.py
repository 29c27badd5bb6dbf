"""From the sources to the four tables."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from scripts.lexicon import (
    cedict,
    choices,
    consistency,
    cow,
    derived,
    gazetteer,
    jieba,
    paraphrases,
    places,
    ranking,
    wiktionary,
    wordnet,
)
from scripts.lexicon.evidence import Evidence
from scripts.lexicon.ranking import Sense
from yunhan.kb.records import Fact, Node, Relation, Synset, SynsetId


def tables(corpora: Path, pypi: Path) -> dict[str, bytes]:
    """The content of each file, by its name."""
    english = wordnet.WordNet(corpora)
    entries, usage, divisions = cedict.read(pypi), jieba.read(pypi), places.read(pypi)
    glosses = cedict.glosses(entries)
    links = {source.SOURCE: source.links(corpora) for source in (cow, wiktionary)}
    evidence = Evidence(english, links, glosses, usage)
    senses = {word: ranking.senses(word, evidence) for word in evidence.words()}
    senses |= {word: ranking.chosen(word, ids, evidence) for word, ids in choices.read().items()}
    absorbed = gazetteer.join(divisions, senses, english, entries, usage)

    facts = [fact for place in divisions for fact in place.facts()]
    facts += _redirected(english.facts(), absorbed)
    facts = consistency.acyclic([*facts, *derived.facts(english, senses)])
    consistency.separate_opposites(senses, facts)
    word_facts = consistency.unopposed(paraphrases.facts(entries, glosses, english), senses, facts)

    needed = _needed(senses, facts)
    synsets = [place.synset() for place in divisions] + [
        Synset(concept.id, concept.pos, concept.definition, source=wordnet.SOURCE)
        for concept in english.concepts.values()
    ]
    return {
        "synsets.tsv": _table(
            ("id", "pos", "definition", "source"),
            ((s.id, s.pos, s.definition, s.source) for s in synsets if SynsetId(s.id) in needed),
        ),
        "senses.tsv": _table(
            ("word", "synset", "rank", "source"),
            (
                (word, sense.synset, str(rank), sense.source)
                for word, own in senses.items()
                for rank, sense in enumerate(own, 1)
            ),
        ),
        "synset_relations.tsv": _relations(f for f in facts if {f.head, f.tail} <= needed),
        "word_relations.tsv": _relations(word_facts),
    }


def _redirected(facts: Iterable[Fact], absorbed: dict[str, str]) -> Iterable[Fact]:
    """WordNet's facts, with places for its own synsets. The list says what and where they are."""
    for fact in facts:
        if str(fact.head) not in absorbed:
            yield replace(fact, tail=SynsetId(absorbed.get(str(fact.tail), str(fact.tail))))


def _needed(senses: dict[str, list[Sense]], facts: list[Fact]) -> set[Node]:
    """The synsets that have a word, and those through which one reaches a word or an opposite."""
    worded: set[Node] = {SynsetId(sense.synset) for own in senses.values() for sense in own}
    above: dict[Node, list[Node]] = defaultdict(list)
    below: dict[Node, list[Node]] = defaultdict(list)
    for fact in facts:
        if fact.relation in consistency.UPWARD:
            above[fact.head].append(fact.tail)
            below[fact.tail].append(fact.head)
    reached = consistency.reachable(worded, above)
    opposites = [{fact.head, fact.tail} for fact in facts if fact.relation is Relation.ANTONYM]
    goals = worded.union(*(pair for pair in opposites if pair <= reached))
    return reached & consistency.reachable(goals, below)


def _relations(facts: Iterable[Fact]) -> bytes:
    rows = ((str(fact.head), fact.relation, str(fact.tail), fact.source) for fact in facts)
    return _table(("head", "relation", "tail", "source"), rows)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    return "".join(
        f"{line}\n" for line in ["\t".join(header), *sorted(map("\t".join, rows))]
    ).encode()
