"""Ranking edits by what they do to labelled pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from yunhan.engine.analysis.vectors import analyzer_vectors
from yunhan.engine.pipeline import Settings
from yunhan.engine.review.leads import (
    Lead,
    found_lead,
    leads,
    opposed_leads,
    plausibility,
    unrelated_words,
)
from yunhan.engine.review.suggestions import Suggestion
from yunhan.engine.review.trial import Trial
from yunhan.engine.search.findings import Finding
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError
from yunhan.kb.records import Relation
from yunhan.kb.spelling import normalise
from yunhan.loaders.pairs import Pair

_TRIED = 4  # leads for each suggestion asked for
_FEWEST_TRIED = 100


def suggest(
    settings: Settings, judged: Iterable[tuple[Pair, Verdict]], top: int
) -> list[Suggestion]:
    """Try the leads that most pairs point to, one at a time, and keep those that help."""
    rows: list[tuple[Pair, str]] = []
    support: defaultdict[Lead, list[int]] = defaultdict(list)
    against: Counter[Lead] = Counter()
    unrelated: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for pair, verdict in judged:
        if pair.label:
            for lead in leads(pair.label, verdict):
                support[lead].append(len(rows))
            against.update(opposed_leads(pair.label, verdict))
            for words in unrelated_words(verdict) if settings.search else ():
                unrelated[words].append(len(rows))
            rows.append((pair, normalise(f"{pair.text} {pair.hypothesis}")))
    if not rows:
        raise InputError("suggestions need pairs with gold labels; add a label column")
    findings: dict[Lead, Finding] = {}
    for words, answer in settings.search.relations(unrelated).items() if settings.search else ():
        if isinstance(answer, tuple) and answer and (found := found_lead(words, answer[0])):
            findings[found] = answer[0]
            support[found] = sorted({*support[found], *unrelated[words]})

    vectors = analyzer_vectors(settings.analyzer if isinstance(settings.analyzer, str) else "spacy")
    prior = {lead: 1.0 if lead in findings else plausibility(lead, vectors) for lead in support}

    def promise(lead: Lead) -> tuple[float, bool, str]:
        """A word's sense is removed only where no narrower fact does as well."""
        hoped = (len(support[lead]) - against[lead]) * prior[lead]
        return -hoped, lead.content.relation is Relation.SENSE, str(lead)

    trial = Trial(settings, rows)
    helpful = [
        (each.gain * prior[lead], each)
        for lead in sorted(support, key=promise)[: max(_TRIED * top, _FEWEST_TRIED)]
        if (each := trial.of(lead, support[lead], findings.get(lead)))
        if each.proofs and each.gain > 0
    ]
    helpful.sort(key=lambda scored: -scored[0])
    return list(_distinct(each for _, each in helpful))[:top]


def _distinct(ranked: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """One relation for two words, and one fact of those that the same wrong proofs rest on."""
    related: set[frozenset[str]] = set()
    mended: set[int] = set()
    for each in ranked:
        ends = frozenset((each.head, each.tail))
        pairs = {id(flip.pair) for flip in each.flips[: each.proofs]}
        if ends not in related and not pairs <= mended:
            related.add(ends)
            mended |= pairs
            yield each
