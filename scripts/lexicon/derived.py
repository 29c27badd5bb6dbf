"""Relations that follow from WordNet's, where its own would not join two Chinese words."""

from collections.abc import Iterator

from scripts.lexicon.ranking import Sense
from scripts.lexicon.wordnet import SOURCE, WordNet
from yunhan.kb.records import Fact, Relation, SynsetId

_NEGATORS = frozenset("不无非未没半欠")


def facts(wordnet: WordNet, senses: dict[str, list[Sense]]) -> Iterator[Fact]:
    yield from _narrower_adjectives(wordnet, senses)
    yield from _named_wholes(wordnet, {sense.synset for own in senses.values() for sense in own})


def _named_wholes(wordnet: WordNet, worded: set[str]) -> Iterator[Fact]:
    """A wheel is part of a "wheeled vehicle", which has no Chinese word, and so of a vehicle."""
    for part in wordnet.concepts.values():
        for whole in (wordnet.concepts[id] for id in part.targets("#p") if id not in worded):
            for kind in sorted(worded.intersection(whole.targets("@"))):
                if whole.lemmas[0].endswith(f" {wordnet.concepts[kind].lemmas[0]}"):
                    yield Fact(SynsetId(part.id), Relation.PART_OF, SynsetId(kind), SOURCE)


def _narrower_adjectives(wordnet: WordNet, senses: dict[str, list[Sense]]) -> Iterator[Fact]:
    """A satellite below the head of its cluster, where Chinese agrees: 巨大 ends in 大."""
    for word, own in senses.items():
        if not own or not _NEGATORS.isdisjoint(word):
            continue
        concept = wordnet.concepts.get(own[0].synset)
        if concept and concept.satellite:
            ends = {s.synset for cut in range(1, len(word)) for s in senses.get(word[cut:], [])}
            for head in sorted(ends.intersection(concept.targets("&"))):
                yield Fact(SynsetId(concept.id), Relation.HYPERNYM, SynsetId(head), SOURCE)
