"""Whether one statement of the text supports one of the hypothesis.

A fact supports a claim of its own polarity word by word. An affirmed fact supports a denied
claim if the two agree but for one pair of words that exclude each other.
"""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import dimensions, exclusion, groups, modality, monotonicity, omissions
from yunhan.engine.lexical.arguments import ArgumentMatcher, Roles
from yunhan.engine.lexical.attempts import MISMATCHES, Attempt, Flaw, Match, best
from yunhan.engine.lexical.frames import Frame, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.scope import Statement, implies_complement, state, statements
from yunhan.engine.lexical.signatures import Signature
from yunhan.engine.lexical.ties import FREE, REWORDED, SAME, Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship

_REJECTING = wordlists.words("constructions", "rejecting")
_EXCESSIVE = wordlists.words("constructions", "excessive")
_COMPARING = wordlists.words("constructions", "comparing")
_SYMMETRIC = wordlists.words("symmetric_verbs")
_RESULTS = wordlists.words("verb_classes", "result")
_EITHER = (Slot.SUBJECT, Slot.WITH, Slot.OBJECT)
_KEPT: Roles = {}
_SWAPPED: Roles = dict.fromkeys(_EITHER, _EITHER)
_PARTIES = (Slot.PARTY, Slot.SOURCE, Slot.WITH, Slot.FOR, Slot.OBJECT)


def support(meanings: Meanings, fact: Statement, claim: Statement) -> Attempt:
    attempts = []
    for attempt, roles in _predicates(meanings, fact, claim):
        attempts.append(_Comparison(meanings, fact, claim, attempt, roles).made())
        if attempts[-1]:
            break
    return best(*attempts)


def unsupported(frame: Frame) -> Attempt:
    attempt = Attempt()
    for word in frame.stated():
        attempt.fail(Flaw.WORD, word)
    return attempt if attempt.defects else attempt.fail(Flaw.CONSTRUCTION, frame.predicate)


def _predicates(
    meanings: Meanings, fact: Statement, claim: Statement
) -> Iterator[tuple[Attempt, Roles]]:
    """Each way that the two predicates may be tied, with the roles that it exchanges."""
    first, second = fact.frame, claim.frame
    given, wanted = first.predicate, second.predicate
    if first.verb == second.verb:
        worded = SAME if given and wanted and given.text == wanted.text else REWORDED
        for roles in (_KEPT, _SWAPPED) if first.verb in _SYMMETRIC else (_KEPT,):
            attempt = Attempt()
            for word in filter(None, (wanted, second.absorbed)):
                attempt.match(given, word, worded)
            yield attempt, roles
        return
    if not (given and wanted and given.text and wanted.text):
        yield Attempt().fail(Flaw.WORD, wanted), {}
        return
    if converse := meanings.link(given, wanted, Kinship.CONVERSE):
        yield (
            Attempt().match(given, wanted, Tie(converse.relation, Rule.CONVERSE, converse.path)),
            _exchanged(first, second),
        )
    downward = not fact.positive and not claim.positive
    narrow, wide = (wanted, given) if downward else (given, wanted)
    if _is_outcome(first, second):
        yield Attempt().fail(Flaw.ROLE, wanted, given), {}
    elif tie := meanings.entails(narrow, wide) or dimensions.alike(meanings, first, second):
        yield Attempt().match(given, wanted, tie, downward), {}
    elif tie := meanings.opposes(given, wanted):
        yield Attempt(clashes=[Match(given, wanted, tie)]), {}
    elif not converse:
        flaw = Flaw.DIRECTION if meanings.entails(wide, narrow) else Flaw.WORD
        yield Attempt().fail(flaw, wanted, given, downward), {}


def _is_outcome(first: Frame, second: Frame) -> bool:
    """In 他打碎了杯子 it is the cup that is 碎, which implications.py derives."""
    transitive = first.find(Slot.SUBJECT) and first.find(Slot.OBJECT)
    resulting = second.verb in _RESULTS and first.verb.endswith(second.verb)
    return bool(resulting and transitive and not second.find(Slot.OBJECT))


def _exchanged(first: Frame, second: Frame) -> Roles:
    """A converse swaps the subject with the other party, or else with the object."""
    party = next((slot for slot in _PARTIES if first.find(slot)), Slot.OBJECT)
    other = next((slot for slot in _PARTIES if second.find(slot)), Slot.OBJECT)
    if other is Slot.OBJECT and party is not Slot.OBJECT and first.find(Slot.OBJECT):
        other = Slot.PARTY
    return {Slot.SUBJECT: (party,), other: (Slot.SUBJECT,)}


class _Comparison:
    def __init__(
        self,
        meanings: Meanings,
        fact: Statement,
        claim: Statement,
        predicates: Attempt,
        roles: Roles,
    ) -> None:
        self.meanings, self.fact, self.claim, self.attempt = meanings, fact, claim, predicates
        self.given, self.wanted = fact.frame, claim.frame
        self.denying = fact.positive and not claim.positive
        self.downward = not fact.positive and not claim.positive
        self.opposite = bool(predicates.clashes)
        self.tied = not predicates.defects
        self.arguments = ArgumentMatcher(meanings, fact, claim, roles, self.opposite)

    def made(self) -> Attempt:
        for argument in self.wanted.arguments:
            self.attempt.add(self.arguments.match(argument))
        for adverb in self.wanted.adverbs:
            self._adverb(adverb)
        used = self.arguments.used
        omissions.check(self.attempt, self.fact, self.wanted, used, opposite=self.opposite)
        if self.fact.positive:
            groups.check(self.attempt, self.given, self.wanted)
        self._degree()
        self._links()
        self._complements()
        clash = self._polarity()
        self.attempt.add(modality.compare(self.fact, self.claim, clash))
        if self.attempt and self.claim.positive and not self.claim.denial:
            monotonicity.check(self.attempt, self.given, self.wanted)
        if not self.tied:
            # Between two different predicates, no difference of role or polarity means anything.
            for defect in self.attempt.defects:
                if defect.flaw in MISMATCHES and defect.flaw is not Flaw.NUMBER:
                    defect.flaw, defect.given = Flaw.WORD, None
        return self.attempt

    def _adverb(self, wanted: Word) -> None:
        downward = self.downward and (wanted.negated or self.claim.denial)
        modifiers = [
            w
            for p in self.given.phrases()
            for w in p.content
            if w.part is not Part.NOUN or w.pos is Pos.TIME
        ]
        for given in (*self.given.adverbs, *modifiers):
            narrow, wide = (wanted, given) if downward else (given, wanted)
            if tie := self.meanings.entails(narrow, wide):
                self.attempt.match(given, wanted, tie, downward)
                return
        matched = [match.given for match in self.attempt.matches]
        rival = next(
            (g for g in self.given.adverbs if g not in matched and g.part is wanted.part), None
        )
        if (downward or (self.opposite and self.denying)) and wanted.part is Part.ADVERB:
            self.attempt.match(None, wanted, FREE)
        elif rival and (tie := self.meanings.opposes(rival, wanted)):
            self.attempt.clashes.append(Match(rival, wanted, tie))
        else:
            self.attempt.fail(Flaw.WORD, wanted, rival)

    def _degree(self) -> None:
        have, need = self.given.degree, self.wanted.degree
        strong = have is not None and have.kind is Kind.HIGH and have.text not in _EXCESSIVE
        if not need:
            if strong and self.downward:  # 不是特别好 may still be 好
                self.attempt.fail(Flaw.DIRECTION, self.wanted.predicate, have)
            return
        weak = have is not None and have.kind is Kind.LOW
        enough = need.kind is Kind.LOW or (
            not weak and (have is not None or need.kind is Kind.PLAIN)
        )
        if (enough and self._same_sort(have, need)) or not self.claim.positive:
            self.attempt.match(
                have,
                need,
                SAME if have and have.text == need.text else Tie(Bond.FOLLOWS, Rule.DEGREE),
            )
        else:
            self.attempt.fail(Flaw.WORD, need, have)

    def _same_sort(self, have: Word | None, need: Word) -> bool:
        """很高 is neither 太高 nor 更高."""
        said = have.text if have else ""
        if need.text in _COMPARING and self.wanted.adjectival and not self.claim.modality:
            return said in _COMPARING or bool(self.given.find(Slot.THAN))
        return need.text not in _EXCESSIVE or (have is not None and have.kind is Kind.HIGH)

    def _links(self) -> None:
        for link in self.wanted.links:
            given = next((each.word for each in self.given.links if each.kind == link.kind), None)
            if given:
                self.attempt.match(
                    given, link.word, SAME if given.text == link.word.text else REWORDED
                )
            elif not self.claim.denial:
                self.attempt.fail(Flaw.WORD, link.word)

    def _complements(self) -> None:
        rejects = self.given.verb in _REJECTING and self.fact.positive and self.claim.positive
        if self.downward or (rejects and self.wanted.complements):
            self._denied_complements()
            return
        proved_apart = self.wanted.signature.affirms and implies_complement(self.claim)
        for frame in self.wanted.complements if self.denying or not proved_apart else ():
            claim = state(frame)
            options = [
                support(self.meanings, fact, claim) for fact in statements(self.given.complements)
            ]
            if self.denying and not self.opposite and not any(options):
                options += self._other_figure(claim)
            self.attempt.add(best(*options) if options else unsupported(frame))

    def _other_figure(self, claim: Statement) -> Iterator[Attempt]:
        """A plan for 48 essays rules out the same plan for 68."""
        denial = claim.denied()
        for fact in statements(self.given.complements):
            if denial and fact.positive and (attempt := support(self.meanings, fact, denial)):
                attempt.clashes = [
                    m
                    for m in attempt.matches
                    if m.wanted.amount and m.tie.relation is Kinship.EXCLUDES
                ]
                attempt.matches = [m for m in attempt.matches if m not in attempt.clashes]
                if attempt.clashes:
                    yield attempt

    def _denied_complements(self) -> None:
        """Not wanting to go anywhere is not wanting to go to Beijing: the direction turns."""
        facts = [replace(each, unwanted=True) for each in statements(self.wanted.complements)]
        if facts and not self.given.complements:
            # 不愿意 leaves out what is not wanted, and 不吃 does not deny 吃了会胖.
            purpose = (
                self.claim.denial
                and self.wanted.signature is Signature.ENTAILING
                and self.given.find(Slot.PLACE)
            )
            if not purpose:
                self.attempt.add(unsupported(facts[0].frame))
                return
        for frame in self.given.complements:
            denied = replace(state(frame), unwanted=True)
            options = [support(self.meanings, fact, denied).turned() for fact in facts]
            self.attempt.add(
                best(*options)
                if options
                else Attempt().fail(Flaw.DIRECTION, self.wanted.predicate, frame.predicate)
            )
        covered = [m.wanted for m in self.attempt.matches] + [
            d.wanted for d in self.attempt.defects
        ]
        for frame in self.wanted.complements:
            for word in frame.stated():
                if word not in covered:
                    self.attempt.match(None, word, FREE)

    def _polarity(self) -> Match | None:
        """Settles the clashes, and returns the one that denies the claim, if one does."""
        attempt, fact, claim = self.attempt, self.fact, self.claim
        clashes, attempt.clashes = attempt.clashes, []
        if self.denying and not clashes:
            clashes = exclusion.by_roles(self.meanings, self.given, self.wanted, attempt)
        alone = self.denying and len(clashes) == 1
        if alone and exclusion.excludes(
            self.given, self.wanted, clashes[0], self.arguments.clashing
        ):
            attempt.matches += clashes
            return clashes[0]
        for clash in clashes:
            attempt.fail(self._flaw(clash), clash.wanted, clash.given)
        if fact.positive != claim.positive and not self.opposite:
            negators = (o.word for o in fact.operators if o.kind in (Kind.NOT, Kind.IMPLICATIVE))
            attempt.fail(Flaw.NEGATION, self.wanted.anchor, next(negators, None))
        return None

    def _flaw(self, clash: Match) -> Flaw:
        if clash.wanted.amount:
            return Flaw.NUMBER
        if clash.wanted.pos is Pos.NAME:
            return Flaw.NAME
        return Flaw.NEGATION if clash.tie.relation is Bond.NEGATES else Flaw.OPPOSITE
