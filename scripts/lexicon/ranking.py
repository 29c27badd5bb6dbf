"""Which senses a word keeps, and in what order."""

import math
from dataclasses import dataclass

from scripts.lexicon import bridge, cedict, choices, cow, wiktionary
from scripts.lexicon.evidence import Candidate, Evidence
from scripts.lexicon.jieba import Usage

_LISTING = {cow.SOURCE: 0.9, wiktionary.SOURCE: 0.8}
_MOST_SENSES = 6
_SHARE_OF_BEST = 0.5
_LONGEST_UNATTESTED = 4


@dataclass(frozen=True, slots=True)
class Sense:
    synset: str
    source: str
    score: float


def senses(word: str, evidence: Evidence) -> list[Sense]:
    """The word's senses, commonest first."""
    glossed = word in evidence.glosses
    if not (glossed or word in evidence.usage or _may_be_a_term(word)):
        return []
    candidates = evidence.candidates(word)
    bridged = bridge.accepted(candidates, evidence.usage.get(word, Usage()))
    kept = [each for each in candidates if each.concept.id in bridged or _credible(each, glossed)]
    if any(each.concept.pos in "nv" for each in kept):
        kept = [each for each in kept if not _derived(each)]
    ranked = sorted(
        (_sense(each, _score(each)) for each in kept), key=lambda s: (-s.score, s.synset)
    )
    # The best sense in each part of speech stays, since a proof asks for one that fits.
    best: dict[str, float] = {}
    for sense in ranked:
        best.setdefault(sense.synset[-1], sense.score)
    return [
        sense
        for position, sense in enumerate(ranked)
        if sense.score == best[sense.synset[-1]]
        or (position < _MOST_SENSES and sense.score >= _SHARE_OF_BEST * ranked[0].score)
    ]


def chosen(word: str, synsets: list[str], evidence: Evidence) -> list[Sense]:
    """The senses that were picked for a word. A choice cannot add what no source suggests."""
    candidates = {each.concept.id: each for each in evidence.candidates(word)}
    for synset in synsets:
        if synset not in candidates:
            raise choices.unsupported(word, synset)
    return [_sense(candidates[synset], math.inf) for synset in synsets]


def _sense(candidate: Candidate, score: float) -> Sense:
    return Sense(candidate.concept.id, (*candidate.listed_by, cedict.SOURCE)[0], score)


def _derived(candidate: Candidate) -> bool:
    """汽车+的 and 使用+的 are a noun and a verb with a particle, and no adjectives."""
    concept = candidate.concept
    return concept.relational or (concept.pos in "ar" and not candidate.matches)


def _may_be_a_term(word: str) -> bool:
    """Where Chinese has no word for a synset, the wordnets often give a description."""
    return len(word) <= _LONGEST_UNATTESTED and not set(word) & set("的地得使被把或")


def _credible(candidate: Candidate, glossed: bool) -> bool:
    """Whether a wordnet's sense stands up against the dictionary."""
    if len(candidate.listed_by) != 1:
        return bool(candidate.listed_by)
    if candidate.listed_by == (cow.SOURCE,):
        return not glossed or bool(candidate.matches or candidate.echoes)
    # Wiktionary's usual fault is the right English word in the wrong sense.
    likely = any(match.share >= 0.3 for match in candidate.matches)
    if not glossed:
        return candidate.kin > 0 or candidate.concept.pos == "n"
    return likely or len(candidate.matches) + bool(candidate.kin) + bool(candidate.echoes) >= 2


def _score(candidate: Candidate) -> float:
    support = sorted(
        (match.gloss.weight * (0.7 + 1.8 * match.share) for match in candidate.matches),
        reverse=True,
    )
    score = (
        sum(_LISTING[source] for source in candidate.listed_by)
        + sum(value / position for position, value in enumerate(support, 1))
        + 0.2 * math.log1p(candidate.tags)
        + 0.15 * min(candidate.echoes, 2)
        + 0.1 * min(candidate.kin, 3)
        + 0.7 * candidate.fits
    )
    # Rounded, so that no platform's last digit decides an order.
    return round(score, 6)
