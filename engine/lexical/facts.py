"""What the text commits to, and the search in it for a claim's support."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.lexical import conditions, dimensions, implications, instances, lists, rewordings
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.effort import Effort
from yunhan.engine.lexical.frames import Argument, Frame, Operator, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.scope import Statement, state, statements
from yunhan.engine.lexical.support import support, unsupported

_TOGETHER = wordlists.words("constructions", "together")
_CONSIDERED = 200  # facts for each claim, those that share the most characters with it
_CANDIDATES = 6  # of those, the ones compared with it in full
_RANKED_PER_COMPARISON = 25  # facts that take as long to rank as two phrases to compare
_ROUNDS = 4  # of conditions that satisfy further conditions
_SYMMETRIC = wordlists.words("symmetric_verbs")


class Facts:
    """What the text commits to."""

    def __init__(self, meanings: Meanings, known: Iterable[Statement]) -> None:
        self.meanings = meanings
        self.effort = Effort()
        self._facts: list[tuple[Statement, frozenset[str], Attempt]] = []
        self.conditional: list[Statement] = []
        self._rules: list[Statement] = []
        for statement in known:
            self.add(statement, Attempt())

    def add(self, statement: Statement, grounds: Attempt) -> None:
        if statement.frame.conditions:
            self.conditional.append(statement)
        elif instances.is_rule(statement):
            self._rules = [*self._rules, statement][:_CANDIDATES]
        for each in (
            statement,
            *rewordings.equivalent(statement),
            *implications.implied(statement),
        ):
            self._facts.append((each, _characters(each.frame), grounds))

    def add_unasserted(self, frame: Frame) -> None:
        """What is only planned, reported or denied supports nothing, but explains a failure."""
        asserted = {statement.frame for statement in statements([frame])}
        for each in frame.nested():
            for complement in each.complements:
                if complement not in asserted and each.predicate:
                    inner = state(complement)
                    held = (Operator(Kind.UNASSERTED, each.predicate), *inner.operators)
                    fact = replace(inner, modality=(Kind.UNASSERTED,), operators=held)
                    self._facts.append((fact, _characters(complement), Attempt()))

    def discharge(self) -> None:
        for _ in range(_ROUNDS):
            waiting, self.conditional = self.conditional, []
            for statement in waiting if self._affords_search() else ():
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
        if not attempt and self._rules:
            attempt = self._by_rule(claim) or attempt
        if attempt or claim.denial or _collective(claim.frame):
            return attempt
        listed = next(filter(_distributes, claim.frame.arguments), None)
        return (listed and self._prove_each(claim, listed)) or attempt

    def _by_rule(self, claim: Statement) -> Attempt | None:
        rules = (rule for rule in self._rules if self._predicates_tied(rule.frame, claim.frame))
        for fact, grounds in instances.applied(rules, claim, self._prove):
            if (attempt := self._support(fact, claim)) and attempt.matches:
                return _grounded(attempt, grounds)
        return None

    def _prove_each(self, claim: Statement, listed: Argument) -> Attempt:
        """The items of a list may each rest on a different clause."""
        proof = Attempt()
        for phrase in listed.phrases:
            item = replace(listed, phrases=[phrase])
            arguments = [item if each is listed else each for each in claim.frame.arguments]
            if not proof.add(
                self._prove(replace(claim, frame=replace(claim.frame, arguments=arguments)))
            ):
                break
        return proof

    def _prove(self, claim: Statement) -> Attempt:
        if not self._affords_search():
            return Attempt().fail(Flaw.CONSTRUCTION, claim.frame.anchor)
        nearest: Attempt | None = None
        for fact, grounds, shape in self._candidates(claim):
            attempt = self._support(fact, shape)
            if attempt and attempt.matches:
                return _grounded(attempt, grounds)
            if not attempt and (nearest is None or attempt.cost < nearest.cost):
                nearest = attempt
        return unsupported(claim.frame) if nearest is None else nearest

    def _support(self, fact: Statement, claim: Statement) -> Attempt:
        if not self.effort.spend(fact.frame.size() * claim.frame.size()):
            return unsupported(claim.frame).fail(Flaw.CONSTRUCTION, claim.frame.anchor)
        attempt = support(self.meanings, fact, claim)
        if attempt or not (_has_list(fact.frame) or _has_list(claim.frame)):
            return attempt
        return (
            lists.by_only(self.meanings, fact, claim)
            or lists.by_counting(self.meanings, fact, claim)
            or attempt
        )

    def _affords_search(self) -> bool:
        return self.effort.spend(len(self._facts) // _RANKED_PER_COMPARISON)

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
            as_written = not fact.frame.aspects & {Aspect.DERIVED, Aspect.RESHAPED}
            if as_written and characters & wanted and not (tied or untied):
                untied = fact, grounds, claim
            if (tried := tried + bool(tied)) == _CANDIDATES:
                break
        denies_plain_claim = claim.denial and not claim.frame.operators
        if untied and not (denies_plain_claim and untied[0].positive):
            yield untied

    def wavers(self, denial: Statement) -> bool:
        """Whether the text both denies and affirms this predicate of one subject, as in a story."""
        subject = denial.frame.find(Slot.SUBJECT)
        spelling = subject.phrases[0].spelling if subject else None
        polarities = set()
        for fact, _, _ in self._facts:
            if fact.frame.verb == denial.frame.verb and _outright(fact):
                own = fact.frame.find(Slot.SUBJECT)
                if not own or own.phrases[0].spelling == spelling:
                    polarities.add(fact.positive)
        return len(polarities) == 2

    def _predicates_tied(self, first: Frame, second: Frame) -> bool:
        if first.verb == second.verb:
            return True
        one, other = first.predicate, second.predicate
        if first.absorbed or second.absorbed or not one or not other:
            return False
        return self.meanings.related(one, other) or bool(
            dimensions.alike(self.meanings, first, second)
        )


def _grounded(attempt: Attempt, grounds: Attempt) -> Attempt:
    for ground in grounds.matches:
        attempt.match(ground.given, attempt.matches[0].wanted, ground.tie)
    return attempt


def _characters(frame: Frame) -> frozenset[str]:
    words = [word.text for phrase in frame.phrases() for word in phrase.words]
    return frozenset("".join([frame.verb, *words]))


def _collective(frame: Frame) -> bool:
    return frame.verb in _SYMMETRIC or any(word.text in _TOGETHER for word in frame.adverbs)


def _distributes(argument: Argument) -> bool:
    bound = argument.disjunctive or argument.only or argument.slot is Slot.WITH
    return len(argument.phrases) > 1 and not bound


def _has_list(frame: Frame) -> bool:
    return any(len(argument.phrases) > 1 or argument.only for argument in frame.arguments)


def _outright(fact: Statement) -> bool:
    """Whether it is plainly stated and, if denied, not only of one object or place."""
    frame = fact.frame
    narrowed = not fact.positive and (frame.find(Slot.OBJECT) or frame.find(Slot.PLACE))
    return not (narrowed or fact.modality or Aspect.DERIVED in frame.aspects)
