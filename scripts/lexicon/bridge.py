"""The CC-CEDICT bridge: which of the synsets that a word's glosses name it really means."""

from collections import defaultdict

from scripts.lexicon.evidence import Candidate, Match
from scripts.lexicon.jieba import Usage

_LEADING = 0.85  # the least weight of a gloss in an entry's first sense
_SECOND = 0.7
_RARE_CHARACTER = 100  # in jieba's corpus; its glosses are classical, or describe compounds
_CLEAR_LEAD = 0.7


def accepted(candidates: list[Candidate], usage: Usage) -> set[str]:
    """Each gloss's best synset, if more than the gloss alone speaks for it."""
    by_gloss = defaultdict(list)
    for candidate in candidates:
        if len(candidate.word) > 1 or usage.count > _RARE_CHARACTER:
            for match in candidate.matches:
                by_gloss[match.gloss].append((candidate, match))
    chosen = set()
    for options in by_gloss.values():
        (best, match), *rest = sorted(options, key=lambda option: -_strength(*option))
        clear = not rest or _strength(best, match) - _strength(*rest[0]) >= _CLEAR_LEAD
        # A gloss such as "whirling" describes a verb or an adjective, but names only a noun.
        misread = best.concept.pos == "n" and usage.pos in ("a", "r") and not best.kin
        if not misread and _confirmed(best, match, clear):
            chosen.add(best.concept.id)
    return chosen


def _strength(candidate: Candidate, match: Match) -> float:
    return round(
        1.5 * match.share
        + 0.8 * min(len(candidate.matches) - 1, 2)
        + 0.4 * min(candidate.echoes, 2)
        + 0.4 * min(candidate.kin, 2)
        + 0.4 * candidate.fits
        + 0.3 * len(candidate.listed_by),
        6,
    )


def _confirmed(candidate: Candidate, match: Match, clear: bool) -> bool:
    gloss = match.gloss
    if gloss.weight < (_LEADING if len(candidate.word) == 1 else _SECOND):
        return False
    if gloss.proper:
        # Many places and people share a name, so a description has to agree.
        agrees = candidate.echoes > 0 if gloss.note else not match.rivals
        return gloss.weight >= _LEADING and clear and agrees
    if len(candidate.matches) > 1:
        return clear or (gloss.weight >= _LEADING and candidate.kin > 0)
    if gloss.weight < _LEADING:
        return not match.rivals and candidate.kin > 1
    if not match.rivals:
        # WordNet often has only one of a phrasal verb's meanings.
        phrasal = candidate.concept.pos == "v" and " " in gloss.phrase
        return not phrasal or candidate.kin > 0
    dominant = match.share >= 0.65 and candidate.tags >= 10 and candidate.fits and not gloss.note
    supported = match.share >= 0.3 and candidate.kin + min(candidate.echoes, 2) >= 2
    return clear and (dominant or supported)
