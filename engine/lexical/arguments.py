"""Finding, for each argument of a claim, the argument of a fact that supports it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from yunhan.engine import wordlists
from yunhan.engine.lexical import fillers
from yunhan.engine.lexical.attempts import Attempt, Flaw, best
from yunhan.engine.lexical.force import Filler
from yunhan.engine.lexical.frames import BE, HAVE, SETTINGS, Argument, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.modality import TIMELESS, is_directive
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.ties import FREE, QUANTIFIED, SAME, Bond, Rule, Tie
from yunhan.engine.lexical.words import Word

_ADDRESSEES = wordlists.words("constructions", "addressees")
Roles = Mapping[Slot, tuple[Slot, ...]]
"""Where the fact has what the claim puts in a slot, for the slots that a predicate exchanges."""


_CHANGES = wordlists.words("comparatives", "rose", "fell")
_CORE = (Slot.SUBJECT, Slot.OBJECT, Slot.PARTY)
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
        lent = wanted.inherited and wanted.slot in SETTINGS
        if wanted.alias or (lent and not self._restated(wanted)):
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
                    attempt.match(None, word, Tie(Bond.FOLLOWS, Rule.OR))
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
        if slot is Slot.OBJECT and len(own) > 1 and not self._states(Slot.PARTY):
            # 把甲并入乙 has two objects, which only their side of the verb tells apart.
            own = [a for a in own if a.preverbal == wanted.preverbal] or own
        filled = bool(own) and not own[0].inherited and slot is not Slot.TOPIC
        own += self._topics_as_subject(wanted, own[0]) if filled else []
        others = self._stand_ins(wanted, filled)
        lent_topic = [
            a for a in arguments if a.inherited and a.slot is Slot.TOPIC and slot in _CORE
        ]
        return own + [a for a in arguments if a.slot in others and a not in lent_topic]

    def _stand_ins(self, wanted: Argument, filled: bool) -> list[Slot]:
        """The fact's other slots that may hold it. `filled` says that its own is taken."""
        slot, others = wanted.slot, []
        if not filled and not (self.opposite and slot is Slot.GOAL):
            others = [s for s in _STAND_INS.get(slot, ()) if s is Slot.TOPIC or not self._states(s)]
        if (
            slot in (Slot.GOAL, Slot.OBJECT)
            and wanted.phrases[0].figure
            and self.fact.frame.verb in _CHANGES
        ):
            # 涨了五元 is not 涨到五元.
            return [other for other in others if other is Slot.EXTENT]
        # 提高质量 has it that 质量提高. A person's role never changes so.
        if wanted.phrases[0].person:
            return others
        if slot is Slot.SUBJECT and not self._states(Slot.OBJECT):
            if not filled:
                return [*others, Slot.OBJECT, Slot.PARTY]
            return [] if self.opposite else [Slot.OBJECT]
        if slot is Slot.OBJECT and not self._states(Slot.SUBJECT) and not filled:
            return [*others, Slot.SUBJECT]
        return others

    def _singles_out(self, wanted: Argument, given: Argument) -> bool:
        """Whether the claim asserts one of the alternatives, and not the same choice."""
        not_all = wanted.universal and wanted.negated
        return not not_all and not self._covers_choice(wanted, [given])

    def _topics_as_subject(self, wanted: Argument, subject: Argument) -> list[Argument]:
        """这家店价格便宜 says it of the shop, and a claim may order the two nouns otherwise."""
        personal = subject.personal or wanted.personal
        if personal or wanted.slot is not Slot.SUBJECT or not self._states(Slot.TOPIC):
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
                if attempt and self._merely_possible(given) and self._singles_out(wanted, given):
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
        free_choice = self.fact.modality in ((Kind.PERMITTED,), (Kind.ABLE,))
        not_all = given.universal is not None and given.negated and len(given.phrases) > 1
        return not_all or (
            given.disjunctive and not free_choice and (self.fact.positive or given.preverbal)
        )

    def _filler(self, given: Argument, first: Phrase, wanted: Argument, second: Phrase) -> Attempt:
        described = second.modifiers and Aspect.FRAGMENT not in self.claim.frame.aspects
        nearby = self._nearby(given) if described else []
        return fillers.supports(
            self.meanings,
            Filler(self.fact, given, first),
            Filler(self.claim, wanted, second),
            nearby,
        )

    def _nearby(self, given: Argument) -> list[Word]:
        """A setting may describe any noun of its clause, and a subject own its object."""
        frame = self.fact.frame
        handed_over = given.slot is Slot.OBJECT and frame.verb.endswith("给") and bool(self.roles)
        handed_over = handed_over and not given.phrases[0].has_de
        received = given.slot is Slot.OBJECT and bool(frame.describers) and frame.verb != BE
        owns = handed_over or (given.slot is Slot.OBJECT and not self.claim.frame.find(Slot.OBJECT))
        slots = (*SETTINGS, *[Slot.SUBJECT] * owns, *[Slot.SOURCE] * received)
        lenders = [a for a in frame.arguments if a is not given and a.slot in slots]
        # 所有正式员工…，小王是员工: an earlier clause's noun does not describe the same noun here.
        heads = {phrase.head.text for phrase in given.phrases if phrase.head}
        lenders = [a for a in lenders if not (a.content and a.content[-1].text in heads)]
        words = [word for argument in lenders for word in argument.content]
        return words + (list(frame.describers) if received or given.slot is Slot.SUBJECT else [])

    def _as_modifier(self, wanted: Argument, phrase: Phrase) -> Attempt | None:
        """去年这家店的销量 and 这家店去年的销量 say the same."""
        frame = self.fact.frame
        topical = (
            wanted.slot is Slot.SUBJECT
            and is_directive(self.fact)
            and not any(word.person for word in phrase.content)
        )
        if not (topical or wanted.slot in SETTINGS) or phrase.count or not phrase.content:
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
        own = self.roles.get(wanted.slot, (wanted.slot,))
        others = (a for a in self.fact.frame.arguments if a.slot in _CORE and a.slot not in own)
        for each in (each for argument in others for each in argument.phrases):
            same_noun = each.head is not None and each.head.text == phrase.head.text
            described = same_noun and each.modifiers and not phrase.modifiers
            if described or each.spelling == phrase.spelling:
                return each.head
        return None

    def _unstated(self, wanted: Argument, phrase: Phrase) -> Attempt:
        attempt = Attempt()
        if wanted.slot is Slot.SUBJECT and phrase.stated:
            if phrase.spelling in _ADDRESSEES and is_directive(self.fact):
                return attempt.match(None, phrase.stated[-1], Tie(Bond.FOLLOWS, Rule.ADDRESSEE))
            if phrase.spelling == "人" and self._done_by_someone():
                return attempt.match(None, phrase.stated[-1], Tie(Bond.FOLLOWS, Rule.SOMEONE))
        free = self._narrows(wanted, phrase)
        much = [phrase.quantifier] if phrase.quantifier and phrase.quantified is Kind.MANY else []
        for word in phrase.stated or much:
            if free:
                attempt.match(None, word, FREE)
            else:
                attempt.fail(Flaw.WORD, word)
        return attempt

    def _done_by_someone(self) -> bool:
        frame = self.fact.frame
        transitive = bool(frame.find(Slot.OBJECT) or frame.complements)
        return frame.action and transitive and self.fact.positive and self.claim.positive

    def _narrows(self, wanted: Argument, phrase: Phrase) -> bool:
        """What did not happen happened nowhere and to nothing, but may have at another time."""
        fact, slot = self.fact.frame, wanted.slot
        if self.claim.positive or (self.fact.positive and not self.opposite):
            return False
        if slot is Slot.TIME:
            return not self.fact.positive and bool(fact.aspects & TIMELESS)
        passive = Aspect.PASSIVE in fact.aspects | self.claim.frame.aspects
        if slot in (Slot.TOPIC, Slot.THAN) or (slot is Slot.SUBJECT and not passive):
            return False
        if self.opposite:
            by_how_much = slot is Slot.OBJECT and not phrase.content and not fact.find(Slot.OBJECT)
            return slot in (Slot.EXTENT, Slot.GOAL) or (by_how_much and Aspect.DONE in fact.aspects)
        if fact.verb in (BE, HAVE):
            return False
        # 他没买 most often leaves out an object that the hearer knows.
        elided = (len(fact.verb) == 1 or not self.claim.denial) and not fact.aspects & TIMELESS
        fronted = wanted.preverbal and not wanted.marked
        return slot is not Slot.OBJECT or not (elided or fronted)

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
                attempt.match(given.only, only, SAME if given.only else QUANTIFIED)
                return
        attempt.fail(Flaw.QUANTIFIER, only)
