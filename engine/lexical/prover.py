"""From the two readings to a proof, or to the nearest thing to one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from yunhan.engine import wordlists
from yunhan.engine.lexical import chains, choices, comparatives, conditions, superlatives
from yunhan.engine.lexical.attempts import Attempt, Flaw, best, combined
from yunhan.engine.lexical.doubts import doubt
from yunhan.engine.lexical.effort import Effort
from yunhan.engine.lexical.facts import Facts
from yunhan.engine.lexical.frames import Frame, Reading
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.proofs import Proof
from yunhan.engine.lexical.scope import Statement, implies_complement, state, statements
from yunhan.engine.lexical.substitution import by_substitution
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import OPPOSED
from yunhan.loaders.labels import Label

_CARRIERS = (
    wordlists.words("verb_classes") | wordlists.words("complements") | wordlists.words("bounds")
)


@dataclass(frozen=True, slots=True)
class Outcome:
    label: Label | None  # what was proved
    attempt: Attempt  # the proof, or the best attempt at an entailment
    refutation: Attempt | None = None  # the best attempt at a contradiction, without a proof


def prove(meanings: Meanings, text: Reading, hypothesis: Reading) -> Outcome:
    if substituted := by_substitution(meanings, text.words, hypothesis.words):
        return Outcome(*substituted)
    compared = _by_comparison(meanings, text, hypothesis)
    outcome = compared or _by_statements(meanings, text, hypothesis)
    refutes = outcome.label is Label.CONTRADICTION
    proof = Proof(text.words, hypothesis.words, outcome.attempt, refutes)
    if not outcome.label or not (defect := doubt(proof, compared=bool(compared))):
        return outcome
    withheld = Attempt(outcome.attempt.matches, [defect])
    return Outcome(None, withheld, withheld if refutes else None)


def _by_statements(meanings: Meanings, text: Reading, hypothesis: Reading) -> Outcome:
    facts = _facts(meanings, text)
    claims = list(_claims(hypothesis.frames))
    supposed = {f for claim in claims for each in claim.frame.conditions for f in each.nested()}
    proof = Attempt() if claims else Attempt().fail(Flaw.CONSTRUCTION, None)
    alternatives: list[Attempt] = []
    open_claims: list[Statement] = []
    for claim in claims:
        if claim.frame.conditions:
            attempt, refuted = _conditionally(facts, claim.frame)
            if refuted:
                return Outcome(Label.CONTRADICTION, refuted)
            proof.add(attempt)
        elif claim.frame not in supposed:
            attempt = facts.prove(claim)
            (alternatives.append if Kind.OR in claim.modality else proof.add)(attempt)
            if not attempt:
                open_claims.append(claim)
    if alternatives:
        # One alternative is enough, unless the text itself only offers a choice.
        choice = any(Kind.OR in state(frame).modality for frame in text.frames)
        proof.add(combined(alternatives) if choice else best(*alternatives))
    if proof:
        _require_all_words(proof, hypothesis.words)
    if proof and all(match.tie.relation not in OPPOSED for match in proof.matches):
        return Outcome(Label.ENTAILMENT, proof)
    # A denial that rests on opposed words gives way to a text that affirms the very thing.
    return _refuted(facts, claims if proof else open_claims, proof)


def _facts(meanings: Meanings, text: Reading) -> Facts:
    frames = [*text.frames, *text.presupposed]
    facts = Facts(meanings, statements(frames))
    for frame in frames:
        facts.add_unasserted(frame)
    for result, grounds in list(choices.remaining(text.frames, facts.prove)):
        facts.add(result, grounds)
    facts.discharge()
    return facts


def _refuted(facts: Facts, claims: list[Statement], proof: Attempt) -> Outcome:
    """A contradiction if the text denies one of the claims, and otherwise what `proof` shows."""
    tried = [(facts.prove(denial), denial) for denial in _denials(claims)]
    refutation, denial = min(tried, key=lambda each: each[0].cost, default=(None, None))
    if refutation and denial and not facts.wavers(denial):
        return Outcome(Label.CONTRADICTION, refutation)
    return Outcome(Label.ENTAILMENT, proof) if proof else Outcome(None, proof, refutation)


def _conditionally(facts: Facts, frame: Frame) -> tuple[Attempt, Attempt | None]:
    """A proof of the consequence on the assumption of its conditions, or else a refutation."""
    supposed = facts.supposing(frame)
    claims = list(_claims([conditions.consequence(frame)]))
    attempt = combined(map(supposed.prove, claims))
    if attempt:
        for condition in frame.conditions:
            operators = [o.word for each in condition.nested() for o in each.operators]
            for word in (*condition.stated(), *operators):
                attempt.match(None, word, Tie(Bond.FOLLOWS, Rule.ASSUMED))
        return attempt, None
    if facts.conditional and all(defect.flaw is Flaw.MODALITY for defect in attempt.defects):
        attempt.fail(Flaw.DIRECTION, frame.conditions[0].anchor)
    for refutation in map(supposed.prove, _denials(claims)):
        if refutation and any(match.tie.rule is Rule.CONDITION for match in refutation.matches):
            return attempt, refutation
    return attempt, None


def _require_all_words(proof: Attempt, words: list[Word]) -> None:
    """A word that found no place in any frame was not understood, so nothing was proved of it."""
    covered = {place for m in proof.matches for place in range(m.wanted.start, m.wanted.end)}
    for word in words:
        if word.start not in covered and _needs_support(word):
            proof.fail(Flaw.CONSTRUCTION, word)


def _needs_support(word: Word) -> bool:
    if word.part in (Part.NEGATOR, Part.MODAL):
        return True
    article = word.quantity is not None and word.quantity.article
    return word.content and word.text not in _CARRIERS and not article


def _claims(frames: Iterable[Frame], outer: Statement | None = None) -> Iterator[Statement]:
    """The statements to prove one by one. Other complements are proved with their verb."""
    for frame in frames:
        yield (claim := state(frame, outer))
        if _proved_apart(claim):
            yield from _claims(frame.complements, claim)


def _proved_apart(claim: Statement) -> bool:
    return claim.positive and claim.frame.signature.affirms and implies_complement(claim)


def _denials(claims: Iterable[Statement]) -> Iterator[Statement]:
    for claim in claims:
        implies_more = implies_complement(claim) and not _proved_apart(claim)
        implied = statements(claim.frame.complements, claim) if implies_more else ()
        for each in (claim, *implied):
            asserted = Kind.IF not in each.modality and Kind.QUESTION not in each.modality
            if asserted and (denial := each.denied()):
                yield denial


def _by_comparison(meanings: Meanings, text: Reading, hypothesis: Reading) -> Outcome | None:
    wanted, complete = comparatives.orderings(hypothesis.words)
    if not wanted and all(word.text not in ("更", "最") for word in hypothesis.words):
        return None
    if any(frame.under(Kind.UNASSERTED) for frame in text.frames):
        return None
    given, nothing_else = comparatives.orderings(text.words)
    if not wanted:
        settled = superlatives.of_the_two(meanings, given, hypothesis.words)
        if not (
            settled := settled
            or superlatives.of_all(meanings, given, hypothesis.words, nothing_else)
        ):
            return None
        return Outcome(Label.ENTAILMENT if settled[1] else Label.CONTRADICTION, settled[0])
    if not Effort().spend(len(given) * len(wanted) * 4):  # each has two parties
        return None
    proof = Attempt()
    for claim in wanted:
        if not (settled := chains.settle(meanings, given, claim)):
            if refutation := superlatives.outdone(meanings, text.words, claim):
                return Outcome(Label.CONTRADICTION, refutation)
            complete = False
            continue
        attempt, holds = settled
        if not holds:
            return Outcome(Label.CONTRADICTION, attempt)
        proof.add(attempt)
    return Outcome(Label.ENTAILMENT, proof) if complete else None
