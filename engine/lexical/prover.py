"""From the two readings to a proof, or to the nearest thing to one."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace

from yunhan.engine import wordlists
from yunhan.engine.lexical import comparatives, conditions, dimensions, lists, rewordings
from yunhan.engine.lexical.amounts import Quantity
from yunhan.engine.lexical.attempts import Attempt, Flaw, best
from yunhan.engine.lexical.frames import Frame, Operator, Reading, Slot
from yunhan.engine.lexical.meanings import Meanings, Tie
from yunhan.engine.lexical.scope import Statement, implies_complement, state, statements
from yunhan.engine.lexical.substitution import by_substitution
from yunhan.engine.lexical.support import support, unsupported
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import OPPOSED
from yunhan.loaders.labels import Label

_CARRIERS = (
    wordlists.words("verb_classes") | wordlists.words("complements") | wordlists.words("bounds")
)
_CONSIDERED = 200  # facts for each claim, those that share the most characters with it
_CANDIDATES = 6  # of those, the ones compared with it in full
_ROUNDS = 4  # of conditions that satisfy further conditions


@dataclass(frozen=True, slots=True)
class Outcome:
    label: Label | None  # what was proved
    attempt: Attempt  # the proof, or the best attempt at an entailment
    refutation: Attempt | None = None  # the best attempt at a contradiction, without a proof


class Facts:
    """What the text commits to."""

    def __init__(self, meanings: Meanings, known: Iterable[Statement]) -> None:
        self.meanings = meanings
        self._facts: list[tuple[Statement, frozenset[str], Attempt]] = []
        self.conditional: list[Statement] = []
        for statement in known:
            self.add(statement, Attempt())

    def add(self, statement: Statement, grounds: Attempt) -> None:
        if statement.frame.conditions:
            self.conditional.append(statement)
        for each in (statement, *rewordings.equivalent(statement), *rewordings.implied(statement)):
            self._facts.append((each, _characters(each.frame), grounds))

    def add_unasserted(self, frame: Frame) -> None:
        """What is only planned, reported or denied supports nothing, but explains a failure."""
        asserted = [statement.frame for statement in statements([frame])]
        for each in frame.nested():
            for complement in each.complements:
                if complement not in asserted and each.predicate:
                    inner = state(complement)
                    held = (Operator("unasserted", each.predicate), *inner.operators)
                    self._facts.append(
                        (
                            replace(inner, modality=("unasserted",), operators=held),
                            _characters(complement),
                            Attempt(),
                        )
                    )

    def discharge(self) -> None:
        for _ in range(_ROUNDS):
            waiting, self.conditional = self.conditional, []
            for statement in waiting:
                results = list(conditions.discharge(statement.frame, self.prove))
                for result, grounds in results:
                    self.add(result, grounds)
                self.conditional += () if results else (statement,)
            if len(self.conditional) == len(waiting):
                break

    def supposing(self, frame: Frame) -> "Facts":
        """What would hold if the conditions of a frame of the hypothesis were met."""
        supposed = copy(self)
        supposed._facts = list(self._facts)
        kept = len(self._facts)
        for premise in statements(conditions.premises(frame)):
            supposed.add(premise, Attempt())
        assumed = len(supposed._facts)
        supposed.discharge()
        # The assumptions are the hypothesis's words, and must not be cited as the text's.
        del supposed._facts[kept:assumed]
        return supposed

    def prove(self, claim: Statement) -> Attempt:
        """The first proof of a claim, or the attempt that comes nearest."""
        attempt = self._prove(claim)
        if not attempt and not claim.denial:
            for index, argument in enumerate(claim.frame.arguments):
                if (
                    len(argument.phrases) > 1
                    and not argument.disjunctive
                    and not argument.only
                    and argument.slot is not Slot.WITH
                ):
                    # The items of a list may each rest on a different clause.
                    apart = Attempt()
                    for phrase in argument.phrases:
                        arguments = list(claim.frame.arguments)
                        arguments[index] = replace(argument, phrases=[phrase])
                        apart.add(
                            self._prove(
                                replace(claim, frame=replace(claim.frame, arguments=arguments))
                            )
                        )
                    return apart if apart and not _collective(claim.frame) else attempt
        return attempt

    def _prove(self, claim: Statement) -> Attempt:
        nearest: Attempt | None = None
        for fact, grounds, shape in self._candidates(claim):
            attempt = support(self.meanings, fact, shape)
            if not attempt and any(
                len(a.phrases) > 1 or a.only
                for frame in (fact.frame, shape.frame)
                for a in frame.arguments
            ):
                attempt = (
                    lists.by_only(self.meanings, fact, shape)
                    or lists.by_counting(self.meanings, fact, shape)
                    or attempt
                )
            if attempt and attempt.matches:
                for ground in grounds.matches:
                    attempt.match(ground.given, attempt.matches[0].wanted, ground.tie)
                return attempt
            if not attempt and (nearest is None or attempt.cost < nearest.cost):
                nearest = attempt
        return unsupported(claim.frame) if nearest is None else nearest

    def _candidates(self, claim: Statement) -> Iterator[tuple[Statement, Attempt, Statement]]:
        """The facts whose predicate is tied to the claim's, those most like it first.

        One more, with another predicate, shows which fact would complete a proof.
        """
        wanted = _characters(claim.frame)
        shapes = (claim, *rewordings.equivalent(claim))
        ranked = sorted(self._facts, key=lambda fact: -len(fact[1] & wanted))
        tried = 0
        untied = None
        for fact, characters, grounds in ranked[:_CONSIDERED]:
            tied = [shape for shape in shapes if self._predicates_tied(fact.frame, shape.frame)]
            yield from ((fact, grounds, shape) for shape in tied)
            if (
                not tied
                and not untied
                and characters & wanted
                and not fact.frame.aspects & {"derived", "reshaped"}
            ):
                untied = fact, grounds, claim
            if (tried := tried + bool(tied)) == _CANDIDATES:
                break
        if untied and not (claim.denial and claim.frame.operators == [] and untied[0].positive):
            yield untied

    def wavers(self, denial: Statement) -> bool:
        """Whether the text both denies and affirms this predicate of one subject, as a story may."""
        subject = denial.frame.find(Slot.SUBJECT)
        spelling = subject.phrases[0].spelling if subject else None
        polarities = {
            fact.positive
            for fact, _, _ in self._facts
            if fact.frame.verb == denial.frame.verb
            and "derived" not in fact.frame.aspects
            and not fact.modality
            and not any(
                a.slot is Slot.OBJECT or a.slot is Slot.PLACE
                for a in fact.frame.arguments
                if not fact.positive
            )
            and (not (own := fact.frame.find(Slot.SUBJECT)) or own.phrases[0].spelling == spelling)
        }
        return len(polarities) == 2

    def _predicates_tied(self, first: Frame, second: Frame) -> bool:
        if first.absorbed or second.absorbed:
            return first.verb == second.verb
        one, other = first.predicate, second.predicate
        return first.verb == second.verb or bool(
            one
            and other
            and (
                self.meanings.related(one, other) or dimensions.alike(self.meanings, first, second)
            )
        )


def prove(meanings: Meanings, text: Reading, hypothesis: Reading) -> Outcome:
    if substituted := by_substitution(meanings, text.words, hypothesis.words):
        return Outcome(*substituted)
    wanted, only_comparisons = comparatives.orderings(hypothesis.words)
    if wanted and (outcome := _by_comparison(meanings, text, wanted, only_comparisons)):
        return outcome
    facts = Facts(meanings, statements([*text.frames, *text.presupposed]))
    for frame in (*text.frames, *text.presupposed):
        facts.add_unasserted(frame)
    facts.discharge()
    claims = list(_claims(hypothesis.frames))
    proof = Attempt() if claims else Attempt().fail(Flaw.CONSTRUCTION, None)
    alternatives: list[Attempt] = []
    open_claims: list[Statement] = []
    for claim in claims:
        if claim.frame.conditions:
            attempt, refuted = _conditionally(facts, claim.frame)
            if refuted:
                return Outcome(Label.CONTRADICTION, refuted)
            proof.add(attempt)
            continue
        if any(
            claim.frame in other.frame.conditions
            or claim.frame in [*(f for c in other.frame.conditions for f in c.nested())]
            for other in claims
        ):
            continue
        attempt = facts.prove(claim)
        (alternatives.append if "or" in claim.modality else proof.add)(attempt)
        if not attempt:
            open_claims.append(claim)
    if alternatives:
        proof.add(
            best(*alternatives)
            if not any("or" in state(f).modality for f in text.frames)
            else _all(alternatives)
        )
    if proof:
        _require_all_words(proof, hypothesis.words)
    if proof and all(match.tie.relation not in OPPOSED for match in proof.matches):
        return Outcome(Label.ENTAILMENT, proof)
    # A denial that rests on opposed words gives way to a text that affirms the very thing.
    denials = list(_denials(claims if proof else open_claims))
    refutations = [facts.prove(denial) for denial in denials]
    refutation = best(*refutations) if refutations else None
    if refutation and not facts.wavers(denials[refutations.index(refutation)]):
        return Outcome(Label.CONTRADICTION, refutation)
    if proof:
        return Outcome(Label.ENTAILMENT, proof)
    return Outcome(None, proof, refutation)


def _conditionally(facts: Facts, frame: Frame) -> tuple[Attempt, Attempt | None]:
    """A proof of the consequence on the assumption of its conditions, or else a refutation."""
    supposed = facts.supposing(frame)
    attempt = Attempt()
    claims = list(_claims([conditions.consequence(frame)]))
    for claim in claims:
        attempt.add(supposed.prove(claim))
    if attempt:
        for condition in frame.conditions:
            for word in (
                *condition.stated(),
                *(o.word for each in condition.nested() for o in each.operators),
            ):
                attempt.match(None, word, Tie("follows", "assumed"))
        return attempt, None
    if facts.conditional and not any(
        defect.flaw is not Flaw.MODALITY for defect in attempt.defects
    ):
        attempt.fail(Flaw.DIRECTION, frame.conditions[0].anchor)
    for denial in _denials(claims):
        if (refutation := supposed.prove(denial)) and any(
            m.tie.rule == "condition" for m in refutation.matches
        ):
            return attempt, refutation
    return attempt, None


def _require_all_words(proof: Attempt, words: list[Word]) -> None:
    """A word that found no place in any frame was not understood, so nothing was proved of it."""
    covered = [(match.wanted.start, match.wanted.end) for match in proof.matches]
    for word in words:
        article = isinstance(word.amount, Quantity) and word.amount.article
        weighty = (word.content and word.text not in _CARRIERS and not article) or word.part in (
            Part.NEGATOR,
            Part.MODAL,
        )
        if weighty and word.text and not any(start <= word.start < end for start, end in covered):
            proof.fail(Flaw.CONSTRUCTION, word)


def _all(attempts: list[Attempt]) -> Attempt:
    whole = Attempt()
    for attempt in attempts:
        whole.add(attempt)
    return whole


def _claims(frames: Iterable[Frame], outer: Statement | None = None) -> Iterator[Statement]:
    """The statements to prove one by one. Other complements are proved with their verb."""
    for frame in frames:
        yield (claim := state(frame, outer))
        if claim.positive and frame.signature[0] == "+" and implies_complement(claim):
            yield from _claims(frame.complements, claim)


def _denials(claims: Iterable[Statement]) -> Iterator[Statement]:
    for claim in claims:
        implied = (
            statements(claim.frame.complements, claim)
            if implies_complement(claim)
            and not (claim.positive and claim.frame.signature[0] == "+")
            else ()
        )
        for each in (claim, *implied):
            if (
                "if" not in each.modality
                and "question" not in each.modality
                and (denial := each.denied())
            ):
                yield denial


def _by_comparison(
    meanings: Meanings, text: Reading, wanted: list[comparatives.Ordering], complete: bool
) -> Outcome | None:
    given, _ = comparatives.orderings(text.words)
    proof = Attempt()
    for claim in wanted:
        settled = comparatives.settle(meanings, given, claim)
        if settled and not settled[1]:
            return Outcome(Label.CONTRADICTION, settled[0])
        complete = complete and settled is not None
        if settled:
            proof.add(settled[0])
    return Outcome(Label.ENTAILMENT, proof) if complete else None


def _characters(frame: Frame) -> frozenset[str]:
    words = [word.text for phrase in frame.phrases() for word in phrase.words]
    return frozenset("".join([frame.verb, *words]))


def _collective(frame: Frame) -> bool:
    return frame.verb in wordlists.words("symmetric_verbs") or any(
        a.text in ("一起", "共同", "互相") for a in frame.adverbs
    )
