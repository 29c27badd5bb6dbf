"""What the sources say for each synset that a Chinese word might mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from scripts.lexicon.cedict import Gloss
from scripts.lexicon.jieba import Usage
from scripts.lexicon.wordnet import Concept, WordNet

_EMPTY_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        "the and for with from that which who into out off not one some something someone etc sth"
        " esp usually especially used having being make give take get has have are its other",
    )
)
_EMPTY_CHINESE = frozenset("的地得子儿头人者性化使不有无大小一")


@dataclass(frozen=True, slots=True)
class Match:
    """A gloss that is one of a synset's English lemmas."""

    gloss: Gloss
    share: float  # the estimated share of the gloss's uses in English that mean this synset
    rivals: int  # the gloss's other synsets


@dataclass(frozen=True, slots=True)
class Candidate:
    word: str
    concept: Concept
    listed_by: tuple[str, ...]  # the wordnets that have this sense
    matches: tuple[Match, ...]
    echoes: int  # words of the other glosses that recur in the definition or the nearest synsets
    kin: int  # how alike in their characters the words are that the wordnets list here
    fits: bool  # the synset has the word's usual part of speech
    tags: int


class Evidence:
    def __init__(
        self,
        wordnet: WordNet,
        links: Mapping[str, Iterable[tuple[str, str]]],
        glosses: dict[str, list[Gloss]],
        usage: dict[str, Usage],
    ) -> None:
        self.wordnet, self.glosses, self.usage = wordnet, glosses, usage
        self._listed: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._members: dict[str, set[str]] = defaultdict(set)
        for source, pairs in links.items():
            for word, synset in sorted(set(pairs)):
                if synset in wordnet.concepts:
                    self._listed[word][synset].append(source)
                    self._members[synset].add(word)

    def words(self) -> list[str]:
        return sorted({*self._listed, *self.glosses})

    def candidates(self, word: str) -> list[Candidate]:
        glosses = self.glosses.get(word, [])
        listed = self._listed.get(word, {})
        matches = self._matches(glosses)
        stems = frozenset().union(*(_stems(f"{gloss.phrase} {gloss.note}") for gloss in glosses))
        candidates = []
        for synset in sorted({*listed, *matches}):
            concept = self.wordnet.concepts[synset]
            found = tuple(matches.get(synset, ()))
            others = stems.difference(*(_stems(match.gloss.phrase) for match in found))
            candidates.append(
                Candidate(
                    word,
                    concept,
                    listed_by=tuple(listed.get(synset, ())),
                    matches=found,
                    echoes=len(others & self._context(concept)),
                    kin=sum(_likeness(word, other) for other in self._members[synset] - {word}),
                    fits=self.usage.get(word, Usage()).pos == concept.pos,
                    tags=self.wordnet.tags[synset],
                )
            )
        return candidates

    def _matches(self, glosses: list[Gloss]) -> dict[str, list[Match]]:
        matches = defaultdict(list)
        for gloss in glosses:
            senses = self.wordnet.senses.get(gloss.phrase, [])
            senses = [sense for sense in senses if sense.concept.pos in gloss.pos]
            # Sense order stands in for counts where the tagged corpus has few.
            uses = [sense.tags + 2 / sense.number for sense in senses]
            for sense, count in zip(senses, uses, strict=True):
                matches[sense.concept.id].append(Match(gloss, count / sum(uses), len(senses) - 1))
        return matches

    def _context(self, concept: Concept) -> frozenset[str]:
        near = [self.wordnet.concepts[id] for id in concept.targets("@", "@i", "&", ";c", "#p")]
        lemmas = (lemma for each in (concept, *near) for lemma in each.lemmas)
        return _stems(" ".join((concept.definition, *lemmas)))


def _likeness(word: str, other: str) -> int:
    """1 for a shared character; 2 for two of them, or for one word inside the other."""
    shared = len((set(word) & set(other)) - _EMPTY_CHINESE)
    return 2 if shared and (word in other or other in word) else min(shared, 2)


@cache
def _stems(text: str) -> frozenset[str]:
    words = set(re.findall("[a-z]{3,}", text.lower())) - _EMPTY_ENGLISH
    return frozenset(re.sub("(?<=...)(ing|ed|es|ly|e|s)$", "", word)[:6] for word in words)
