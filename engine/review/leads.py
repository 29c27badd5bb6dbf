"""The edits that labelled pairs point to: facts that a proof lacks, and facts behind wrong ones."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from yunhan.engine import wordlists
from yunhan.engine.analysis.vectors import Vectors, unit
from yunhan.engine.evaluation import is_right
from yunhan.engine.search.findings import Finding
from yunhan.engine.verdict import GapKind, Verdict
from yunhan.kb.records import Fact, Relation, Suppression
from yunhan.kb.spelling import normalise
from yunhan.loaders.labels import Label

_CLOSED_CLASSES = (
    "bounds comparatives connectives degrees fillers localisers measures modals negators"
    " prepositions pronouns quantifiers questions time_words"
)
_GRAMMAR_VERBS = ("copula", "have", "amount", "light", "located")
_UNSURE, _ALIKE = 0.4, 0.6  # cosines
_WORD_GAPS = (GapKind.NOT_STATED, GapKind.UNKNOWN_WORD)


class Lead(NamedTuple):
    action: str  # add or remove
    content: Suppression

    @classmethod
    def to_add(cls, head: str, relation: str, tail: str) -> "Lead":
        return cls("add", Suppression.of(Fact.of(head, Relation(relation), tail)))


def leads(gold: Label, verdict: Verdict) -> set[Lead]:
    """Each is only a guess, until the pairs are judged again with it."""
    if verdict.proved:
        if is_right(gold, verdict.label):
            return set()
        found = _removals(verdict)
    else:
        found = set(_missing(gold, verdict))
    return {
        lead
        for lead in found
        if _function_words().isdisjoint((lead.content.head, lead.content.tail))
    }


def opposed_leads(gold: Label, verdict: Verdict) -> set[Lead]:
    """The leads that would probably make this verdict worse."""
    if verdict.proved:
        return _removals(verdict) if is_right(gold, verdict.label) else set()
    return set(_missing(Label.CONTRADICTION, verdict)) if gold is Label.NEUTRAL else set()


def plausibility(lead: Lead, vectors: Vectors) -> float:
    """From 0 to 1. Any two words can complete one proof by chance; related ones are alike."""
    if lead.action == "remove":
        return _UNSURE**2
    words = [str(lead.content.head).lower(), str(lead.content.tail).lower()]
    first, second = unit(vectors.of(words))
    likeness = max(float(first @ second), 0.0)
    listed = all(word in vectors.rows for word in words)
    # An unlisted word has only its characters to go by, and a rare one borrows another's vector.
    return (likeness if listed and likeness < 0.999 else min(max(likeness, _UNSURE), _ALIKE)) ** 2


def found_lead(words: tuple[str, str], finding: Finding) -> Lead | None:
    """The fact that a search's finding states, if the graph has a relation for it."""
    for kinship, (head, tail) in (
        (finding.kinship, words),
        (finding.kinship.reversed, words[::-1]),
    ):
        if kinship.value in list(Relation):
            return Lead.to_add(head, kinship, tail)
    return None


def _removals(verdict: Verdict) -> set[Lead]:
    return {Lead("remove", Suppression.of(fact)) for step in verdict.steps for fact in step.path}


def unrelated_words(verdict: Verdict) -> Iterator[tuple[str, str]]:
    """The text's word and the hypothesis's, wherever they alone differ."""
    for gap in verdict.gaps:
        if gap.text and gap.kind in _WORD_GAPS and gap.reason in ("word", "name"):
            words = normalise(gap.text.word), normalise(gap.hypothesis.word)
            if words[0] != words[1] and _function_words().isdisjoint(words):
                yield words


def _missing(gold: Label, verdict: Verdict) -> Iterator[Lead]:
    if gold is Label.NEUTRAL:
        return
    for gap in verdict.gaps:
        if gap.missing_fact:
            head, _, tail = gap.missing_fact
            # Under a negation, a synonym proves a contradiction too.
            yield Lead.to_add(*gap.missing_fact)
            if gold is not Label.ENTAILMENT:
                yield Lead.to_add(head, Relation.ANTONYM, tail)


@cache
def _function_words() -> frozenset[str]:
    closed = (wordlists.words(name) for name in _CLOSED_CLASSES.split())
    return wordlists.words("verb_classes", *_GRAMMAR_VERBS).union(*closed)
