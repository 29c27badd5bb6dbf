"""Finding, for each argument of a claim, the argument of a fact that supports it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from yunhan.engine.lexical import fillers
from yunhan.engine.lexical.attempts import Attempt, Flaw, best
from yunhan.engine.lexical.fillers import Filler
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.meanings import SAME, Meanings, Tie
from yunhan.engine.lexical.modality import is_directive
from yunhan.engine.lexical.predicates import BE, HAVE
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part, Word

Roles = Mapping[Slot, tuple[Slot, ...]]
"""Where the fact has what the claim puts in a slot, for the slots that a predicate exchanges."""

FREE = Tie("narrows", "downward")
TIMELESS = frozenset({"never", "always", "ever", "life"})

_ADDRESSEES = ("我们", "大家")
_CORE = (Slot.SUBJECT, Slot.OBJECT, Slot.PARTY)
_SETTINGS = (Slot.TOPIC, Slot.TIME, Slot.PLACE)
# Where else the text may have what the hypothesis puts in a slot.
_STAND_INS = {
    Slot.SUBJECT: (Slot.TOPIC, Slot.PLACE),
    Slot.OBJECT: (Slot.TOPIC, Slot.PLACE, Slot.GOAL, Slot.PARTY, Slot.EXTENT),
    Slot.TOPIC: (Slot.OBJECT, Slot.SUBJECT, Slot.PLACE, Slot.PARTY, Slot.MEANS),
    Slot.PLACE: (Slot.GOAL, Slot.TOPIC, Slot.OBJECT, Slot.SUBJECT),
    Slot.GOAL: (Slot.PLACE, Slot.OBJECT),
    Slot.PARTY: (Slot.FOR, Slot.OBJECT, Slot.WITH),
    Slot.FOR: (Slot.PARTY,),
    Slot.WITH: (Slot.PARTY,),
    Slot.EXTENT: (Slot.OBJECT,),
    Slot.TIME: (Slot.TOPIC,),
}


@dataclass(slots=True)
class ArgumentMatcher:
    meanings: Meanings
    fact: Statement
    claim: Statement
    roles: Roles
    opposite: bool  # the predicates are opposed
    used: list[Argument] = field(default_factory=list)
    clashing: list[tuple[Argument, Argument]] = field(default_factory=list)

    def match(self, wanted: Argument) -> Attempt:
        attempt = Attempt()
        if wanted.alias or (
            wanted.inherited and wanted.slot in _SETTINGS and not self._restated(wanted)
        ):
            return attempt  # it is checked in the clause that states it
        candidates = self._candidates(wanted)
        tried = [self._phrase(wanted, phrase, candidates) for phrase in wanted.phrases]
        if all(tried) or not self._one_is_enough(wanted):
            for each in tried:
                attempt.add(each)
        elif wanted.disjunctive:
            chosen = None if self._covers_choice(wanted, candidates) else best(*tried)
            attempt.add(Attempt() if chosen is None else chosen)
            for phrase, each in zip(wanted.phrases, tried, strict=True):
                for word in phrase.content if each is not chosen else ():
                    attempt.match(None, word, Tie("follows", "or"))
        else:
            # To deny a list, deny one item: against an affirmation, that is the one that clashes.
            clashing = [each for each in tried if each.clashes and not each.defects]
            attempt.add(best(*clashing or tried))
        if wanted.only and not self.claim.denial:
            self._only(attempt, wanted, wanted.only, candidates)
        return attempt

    def _restated(self, wanted: Argument) -> bool:
        given = self.fact.frame.find(wanted.slot)
        return wanted.slot is not Slot.TOPIC and given is not None and not given.inherited

    def _one_is_enough(self, wanted: Argument) -> bool:
        if wanted.disjunctive:
            return self.claim.positive or wanted.preverbal
        return len(wanted.phrases) > 1 and self.claim.denial

    def _covers_choice(self, wanted: Argument, candidates: list[Argument]) -> bool:
        """Whether each of the text's alternatives is one of the claim's."""
        return any(
            given.disjunctive
            and all(
                any(self._filler(given, p, wanted, q) for q in wanted.phrases)
                for p in given.phrases
            )
            for given in candidates
        )

    def _candidates(self, wanted: Argument) -> list[Argument]:
        arguments, slot = self.fact.frame.arguments, wanted.slot
        if slot in self.roles:
            return [a for a in arguments if a.slot in self.roles[slot]]
        exchanged = len(self.roles) == 2 and any(slot in slots for slots in self.roles.values())
        own = [] if exchanged else [a for a in arguments if a.slot is slot]
        filled = bool(own) and not own[0].inherited and slot is not Slot.TOPIC
        own += self._topics_as_subject(wanted, own[0]) if filled else []
        others = (
            []
            if filled or (self.opposite and slot is Slot.GOAL)
            else [s for s in _STAND_INS.get(slot, ()) if s is Slot.TOPIC or not self._states(s)]
        )
        head = wanted.phrases[0].head
        if not (head and head.person):
            # 提高质量 has it that 质量提高. A person's role never changes so.
            if (
                slot is Slot.SUBJECT
                and not self._states(Slot.OBJECT)
                and not (filled and self.opposite)
            ):
                others += (Slot.OBJECT,) if filled else (Slot.OBJECT, Slot.PARTY)
            elif slot is Slot.OBJECT and not self._states(Slot.SUBJECT) and not filled:
                others.append(Slot.SUBJECT)
        lent_topic = [
            a for a in arguments if a.inherited and a.slot is Slot.TOPIC and slot in _CORE
        ]
        return own + [a for a in arguments if a.slot in others and a not in lent_topic]

    def _topics_as_subject(self, wanted: Argument, subject: Argument) -> list[Argument]:
        """这家店价格便宜 says it of the shop, and the hypothesis may order its two nouns otherwise."""
        if (
            wanted.slot is not Slot.SUBJECT
            or not self._states(Slot.TOPIC)
            or any(p.head and p.head.person for p in (*subject.phrases, *wanted.phrases))
        ):
            return []
        return [a for a in self.fact.frame.arguments if a.slot is Slot.TOPIC and not a.inherited]

    def _states(self, slot: Slot) -> bool:
        argument = self.claim.frame.find(slot)
        return argument is not None and not argument.inherited

    def _phrase(self, wanted: Argument, phrase: Phrase, candidates: list[Argument]) -> Attempt:
        failed: list[tuple[Attempt, Argument]] = []
        for given in candidates:
            for each in given.phrases:
                attempt = self._filler(given, each, wanted, phrase)
                if (
                    attempt
                    and self._merely_possible(given)
                    and not self._covers_choice(wanted, [given])
                    and not (wanted.universal and wanted.negated)
                ):
                    attempt.fail(Flaw.MODALITY, phrase.head, each.head)
                if attempt:
                    self.used.append(given)
                    return attempt
                if given.slot is wanted.slot or attempt.matches or wanted.slot in self.roles:
                    failed.append((attempt, given))
        if not failed and (found := self._as_modifier(wanted, phrase)):
            return found
        if rival := self._in_another_role(wanted, phrase):
            return Attempt().fail(Flaw.ROLE, phrase.head, rival)
        if not failed:
            return self._unstated(wanted, phrase)
        attempt, given = min(failed, key=lambda each: each[0].cost)
        self.used.append(given)
        if attempt.clashes:
            self.clashing.append((given, wanted))
        return attempt

    def _merely_possible(self, given: Argument) -> bool:
        """One of several alternatives is not asserted, unless they are denied or permitted."""
        free_choice = self.fact.modality in (("permitted",), ("able",))
        not_all = given.universal is not None and given.negated and len(given.phrases) > 1
        return not_all or (
            given.disjunctive and not free_choice and (self.fact.positive or given.preverbal)
        )

    def _filler(self, given: Argument, first: Phrase, wanted: Argument, second: Phrase) -> Attempt:
        nearby = self._nearby(given) if second.modifiers else []
        return fillers.supports(
            self.meanings,
            Filler(self.fact, given, first),
            Filler(self.claim, wanted, second),
            nearby,
        )

    def _nearby(self, given: Argument) -> list[Word]:
        """A topic, a time or a place may describe any noun of its clause, and a subject own its object."""
        frame = self.fact.frame
        owns = given.slot is Slot.OBJECT and not self.claim.frame.find(Slot.OBJECT)
        lenders = [
            a
            for a in frame.arguments
            if a is not given and (a.slot in _SETTINGS or (owns and a.slot is Slot.SUBJECT))
        ]
        words = [
            word for argument in lenders for phrase in argument.phrases for word in phrase.content
        ]
        return words + (list(frame.describers) if given.slot is Slot.SUBJECT else [])

    def _as_modifier(self, wanted: Argument, phrase: Phrase) -> Attempt | None:
        """去年这家店的销量 and 这家店去年的销量 say the same."""
        frame = self.fact.frame
        topical = (
            wanted.slot is Slot.SUBJECT
            and is_directive(self.fact)
            and not any(word.person for word in phrase.content)
        )
        if not (topical or wanted.slot in _SETTINGS) or phrase.count or not phrase.content:
            return None
        pool = [
            word
            for argument in frame.arguments
            for each in argument.phrases
            for word in (
                each.content if argument.slot in (Slot.TIME, Slot.TOPIC) else each.modifiers
            )
        ]
        attempt = Attempt()
        for word in phrase.content:
            for given in (*pool, *frame.adverbs, *frame.describers):
                if tie := self.meanings.same(given, word):
                    attempt.match(given, word, tie)
                    break
            else:
                return None
        return attempt

    def _in_another_role(self, wanted: Argument, phrase: Phrase) -> Word | None:
        if wanted.slot not in _CORE or not phrase.head:
            return None
        for argument in self.fact.frame.arguments:
            if argument.slot in _CORE and argument.slot not in self.roles.get(
                wanted.slot, (wanted.slot,)
            ):
                for each in argument.phrases:
                    if (
                        each.head
                        and each.head.text == phrase.head.text
                        and each.modifiers[-1:]
                        and not phrase.modifiers
                    ) or each.spelling == phrase.spelling:
                        return each.head
        return None

    def _unstated(self, wanted: Argument, phrase: Phrase) -> Attempt:
        attempt = Attempt()
        free = self._narrows(wanted, phrase)
        if (
            wanted.slot is Slot.SUBJECT
            and phrase.spelling in _ADDRESSEES
            and is_directive(self.fact)
        ):
            return attempt.match(None, phrase.stated[-1], Tie("follows", "addressee"))
        if wanted.slot is Slot.SUBJECT and phrase.spelling == "人" and self._done_by_someone():
            return attempt.match(None, phrase.stated[-1], Tie("follows", "someone"))
        for word in phrase.stated:
            if free:
                attempt.match(None, word, FREE)
            else:
                attempt.fail(Flaw.WORD, word)
        return attempt

    def _done_by_someone(self) -> bool:
        frame = self.fact.frame
        acts = (
            frame.predicate is not None
            and frame.predicate.part is Part.VERB
            and frame.verb not in (BE, HAVE)
        )
        return (
            acts
            and self.fact.positive
            and self.claim.positive
            and bool(frame.find(Slot.OBJECT) or frame.complements)
        )

    def _narrows(self, wanted: Argument, phrase: Phrase) -> bool:
        """What did not happen did not happen anywhere or to anything, but may have at another time."""
        fact, slot = self.fact.frame, wanted.slot
        if self.claim.positive or (self.fact.positive and not self.opposite):
            return False
        if slot is Slot.TIME:
            return not self.fact.positive and bool(fact.aspects & TIMELESS)
        if slot is Slot.TOPIC or (
            slot is Slot.SUBJECT and "passive" not in fact.aspects | self.claim.frame.aspects
        ):
            return False
        if self.opposite:
            return slot in (Slot.EXTENT, Slot.GOAL) or (
                slot is Slot.OBJECT
                and not phrase.content
                and not fact.find(Slot.OBJECT)
                and bool(fact.aspects & {"done"})
            )
        # 他没买 most often leaves out an object that the hearer knows.
        elided = (
            slot is Slot.OBJECT
            and (len(fact.verb) == 1 or not self.claim.denial)
            and not fact.aspects & TIMELESS
        )
        return (
            not elided
            and not (slot is Slot.OBJECT and wanted.preverbal and not wanted.marked)
            and fact.verb not in (BE, HAVE)
        )

    def _only(
        self, attempt: Attempt, wanted: Argument, only: Word, candidates: list[Argument]
    ) -> None:
        for given in candidates:
            quantity = given.phrases[0].quantity
            counted = quantity and wanted.phrases[0].count and (given.only or not quantity.article)
            alike = given.only and all(
                any(
                    self._filler(given, p, wanted, q) and self._filler(wanted, q, given, p)
                    for q in wanted.phrases
                )
                for p in given.phrases
            )
            if counted or alike:
                attempt.match(
                    given.only, only, SAME if given.only else Tie("follows", "quantifier")
                )
                return
        attempt.fail(Flaw.QUANTIFIER, only)
