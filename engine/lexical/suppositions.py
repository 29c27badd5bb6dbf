"""What would be proved if the graph had one more fact."""

from collections.abc import Iterator, Mapping

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.prover import Outcome, prove
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship
from yunhan.kb.paths import Link

_GRAMMAR_VERBS = wordlists.words(
    "verb_classes", "copula", "have", "located", "light", "amount"
) | wordlists.words("implicatives", "-o", "-+")


class Supposing(Meanings):
    """The graph's meanings, and some kinships between pairs of words besides."""

    def __init__(self, meanings: Meanings, supposed: Mapping[tuple[str, str], Kinship]) -> None:
        self.__dict__ = meanings.__dict__.copy()
        self._supposed = {(b, a): kinship.reversed for (a, b), kinship in supposed.items()}
        self._supposed |= supposed

    def links(self, first: Word, second: Word) -> tuple[Link, ...]:
        if kinship := self._supposed.get((first.text, second.text)):
            return (Link(kinship, (), 0.0, provable=True),)
        return super().links(first, second)


def word_pairs(outcome: Outcome) -> Iterator[Defect]:
    """Each place where the two sentences have different words that the graph does not relate."""
    for attempt in (outcome.attempt, outcome.refutation):
        for defect in attempt.defects if attempt is not None else ():
            given, wanted = defect.given, defect.wanted
            relatable = given and wanted and _lexical(given) and _lexical(wanted)
            if relatable and defect.flaw in (Flaw.WORD, Flaw.NAME):
                yield defect


def _lexical(word: Word) -> bool:
    """Whether a lexicon could relate it, which rules out figures, pronouns and grammar's verbs."""
    grammatical = word.text in _GRAMMAR_VERBS or word.pos is Pos.PRONOUN
    return bool(word.text) and word.content and not word.amount and not grammatical


def missing_fact(
    meanings: Meanings, text: Reading, hypothesis: Reading, outcome: Outcome
) -> tuple[Defect, tuple[str, str, str]] | None:
    """The one fact that would complete a proof, checked by proving with it."""
    for defect in word_pairs(outcome):
        attempt = outcome.attempt if defect in outcome.attempt.defects else outcome.refutation
        given, wanted = defect.given, defect.wanted
        if attempt is None or not given or not wanted or not _one_fault(attempt):
            continue
        settled = given.text == wanted.text or meanings.links(given, wanted)
        if settled or meanings.paths.blocked((), given.text, wanted.text):
            continue
        narrow, wide = (wanted, given) if defect.downward else (given, wanted)
        for kinship in _likely(narrow, wide):
            if prove(
                Supposing(meanings, {(narrow.text, wide.text): kinship}), text, hypothesis
            ).label:
                return defect, (narrow.text, kinship.value, wide.text)
    return None


def _likely(narrow: Word, wide: Word) -> tuple[Kinship, ...]:
    """Nouns are mostly kinds of one another, unless one looks like the other shortened."""
    short, long = sorted((narrow.text, wide.text), key=len)
    shortened = len(short) > 1 and set(short) <= set(long)
    if wide.part is Part.NOUN and wide.pos is not Pos.NAME and not shortened:
        return Kinship.HYPERNYM, Kinship.SYNONYM
    return (Kinship.SYNONYM,)


def _one_fault(attempt: Attempt) -> bool:
    faults = ((str(defect.given), str(defect.wanted)) for defect in attempt.defects)
    first = next(faults)
    return all(fault == first for fault in faults)
