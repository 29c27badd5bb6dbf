"""Whether one statement of the text supports one of the hypothesis."""

from collections.abc import Iterator, Mapping

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import exclusion, fillers
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match, best
from yunhan.engine.lexical.direction import is_named
from yunhan.engine.lexical.fillers import Filler
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.meanings import SAME, Meanings, Tie
from yunhan.engine.lexical.predicates import BE, HAVE
from yunhan.engine.lexical.scope import (
    Statement,
    implies_complement,
    modality_follows,
    state,
    statements,
)
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import Kinship

_SYMMETRIC = wordlists.words("symmetric_verbs")
_DEGREES = {"low": 0, "plain": 1, "high": 2}
_FREE = Tie("narrows", "downward")
_CORE = (Slot.SUBJECT, Slot.OBJECT, Slot.PARTY)
_PARTIES = (Slot.PARTY, Slot.SOURCE, Slot.WITH, Slot.FOR, Slot.OBJECT)
# Where the text may have what the hypothesis puts in a slot, if the text leaves that slot empty.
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


def support(meanings: Meanings, fact: Statement, claim: Statement) -> Attempt:
    """A fact supports a claim of its own polarity word by word, and a denial by one clash."""
    attempts = [
        _Comparison(meanings, fact, claim, roles).made(predicate)
        for predicate, roles in _predicates(meanings, fact, claim)
    ]
    return best(*attempts)


def _predicates(
    meanings: Meanings, fact: Statement, claim: Statement
) -> Iterator[tuple[Attempt, Mapping[Slot, tuple[Slot, ...]]]]:
    """How the two predicates may be tied, each time with the roles that this exchanges."""
    first, second = fact.frame, claim.frame
    given, wanted = first.predicate, second.predicate
    attempt = Attempt()
    downward = not fact.positive and not claim.positive
    if first.verb == second.verb:
        if wanted and wanted.text:
            attempt.match(
                given,
                wanted,
                SAME if given and given.text == wanted.text else Tie("synonym", "construction"),
            )
        yield attempt, {}
        if first.verb in _SYMMETRIC:
            yield (
                Attempt().add(attempt),
                {
                    Slot.SUBJECT: (Slot.SUBJECT, Slot.WITH, Slot.OBJECT),
                    Slot.WITH: (Slot.SUBJECT, Slot.WITH, Slot.OBJECT),
                    Slot.OBJECT: (Slot.SUBJECT, Slot.WITH, Slot.OBJECT),
                },
            )
        return
    if not (given and wanted and given.text and wanted.text):
        yield attempt.fail(Flaw.WORD, wanted), {}
        return
    if converse := meanings.link(given, wanted, Kinship.CONVERSE):
        party = next((s for s in _PARTIES if first.find(s)), Slot.OBJECT)
        other = next((s for s in _PARTIES if second.find(s)), Slot.OBJECT)
        if other is Slot.OBJECT and party is not Slot.OBJECT and first.find(Slot.OBJECT):
            other = Slot.PARTY
        yield (
            Attempt().match(given, wanted, Tie(converse.relation, "converse", converse.path)),
            {Slot.SUBJECT: (party,), other: (Slot.SUBJECT,)},
        )
    if tie := meanings.entails(wanted, given) if downward else meanings.entails(given, wanted):
        attempt.match(given, wanted, tie, downward)
    elif tie := meanings.opposes(given, wanted):
        attempt.clashes.append(Match(given, wanted, tie))
    else:
        backward = meanings.entails(given, wanted) if downward else meanings.entails(wanted, given)
        attempt.fail(Flaw.DIRECTION if backward else Flaw.WORD, wanted, given, downward)
    yield attempt, {}


class _Comparison:
    def __init__(
        self,
        meanings: Meanings,
        fact: Statement,
        claim: Statement,
        roles: Mapping[Slot, tuple[Slot, ...]],
    ) -> None:
        self.meanings, self.fact, self.claim, self.roles = meanings, fact, claim, roles
        self.given, self.wanted = fact.frame, claim.frame
        self.denying = fact.positive and not claim.positive
        self.downward = not fact.positive and not claim.positive
        self.used: list[Argument] = []
        self.clashing: list[tuple[Argument, Argument]] = []
        self.attempt = Attempt()
        self.opposite = False

    def made(self, predicate: Attempt) -> Attempt:
        attempt = self.attempt = predicate
        self.opposite = bool(predicate.clashes)
        for argument in self.wanted.arguments:
            self._argument(argument)
        for adverb in self.wanted.adverbs:
            self._adverb(adverb)
        self._leftovers()
        self._degree()
        self._links()
        self._complements()
        self._operators()
        return attempt

    # Arguments

    def _argument(self, wanted: Argument) -> None:
        if (
            wanted.inherited
            and wanted.slot is not Slot.SUBJECT
            and not (wanted.slot is Slot.OBJECT)
        ):
            # What a clause only took over is checked where it was stated, unless the text differs.
            stated = [a for a in self.given.arguments if a.slot is wanted.slot and not a.inherited]
            if not stated or wanted.slot is Slot.TOPIC:
                return
        candidates = self._candidates(wanted)
        attempts = [self._phrase(wanted, phrase, candidates) for phrase in wanted.phrases]
        any_one = (
            wanted.disjunctive
            and (self.claim.positive or wanted.preverbal)
            or (len(attempts) > 1 and not wanted.disjunctive and self.claim.denial)
        )
        if any_one and not all(attempts):
            chosen = best(*attempts)
            covers = wanted.disjunctive and self._covers_disjunction(wanted, candidates)
            for phrase, attempt in zip(wanted.phrases, attempts, strict=True):
                if attempt is chosen and not covers:
                    self.attempt.add(attempt)
                elif wanted.disjunctive:
                    for word in phrase.content:
                        self.attempt.match(None, word, Tie("follows", "or"))
        else:
            for attempt in attempts:
                self.attempt.add(attempt)
        if wanted.only and not self.claim.denial:
            self._only(wanted, candidates)

    def _covers_disjunction(self, wanted: Argument, candidates: list[Argument]) -> bool:
        return any(
            given.disjunctive
            and all(
                any(self._filler(given, p, wanted, q) for q in wanted.phrases)
                for p in given.phrases
            )
            for given in candidates
        )

    def _candidates(self, wanted: Argument) -> list[Argument]:
        arguments, slot = self.given.arguments, wanted.slot
        if slot in self.roles:
            return [a for a in arguments if a.slot in self.roles[slot]]
        taken = (
            {each for slots in self.roles.values() for each in slots}
            if len(self.roles) == 2
            else set()
        )
        own = [a for a in arguments if a.slot is slot and slot not in taken]
        if own and not own[0].inherited and slot is not Slot.TOPIC:
            return own + [
                a
                for a in arguments
                if a.slot is Slot.TOPIC
                and slot is Slot.SUBJECT
                and not a.inherited
                and not self.wanted.find(Slot.TOPIC)
                and self.wanted.find(Slot.OBJECT) is None
                and False
            ]
        stand_ins = [s for s in _STAND_INS.get(slot, ()) if s is Slot.TOPIC or not self._states(s)]
        if slot is Slot.SUBJECT and not self.wanted.find(Slot.OBJECT) and not self._animate(wanted):
            stand_ins.append(Slot.OBJECT)  # 提高质量, so 质量提高
        if slot is Slot.OBJECT and not self._states(Slot.SUBJECT) and not self._animate(wanted):
            stand_ins.append(Slot.SUBJECT)
        return own + [
            a
            for a in arguments
            if a.slot in stand_ins and not (a.inherited and a.slot is Slot.TOPIC and slot in _CORE)
        ]

    def _states(self, slot: Slot) -> bool:
        argument = self.wanted.find(slot)
        return argument is not None and not argument.inherited

    def _animate(self, argument: Argument) -> bool:
        head = argument.phrases[0].head
        return head is not None and self.meanings.is_person(head)

    def _phrase(self, wanted: Argument, phrase: Phrase, candidates: list[Argument]) -> Attempt:
        tried: list[tuple[Attempt, Argument]] = []
        for given in candidates:
            for each in given.phrases:
                attempt = self._filler(given, each, wanted, phrase)
                if (
                    given.disjunctive
                    and (self.fact.positive or given.preverbal)
                    and attempt
                    and not self._covers_disjunction(wanted, [given])
                ):
                    attempt.fail(Flaw.MODALITY, phrase.head, each.head)
                if attempt:
                    self.used.append(given)
                    return attempt
                if given.slot is wanted.slot or attempt.matches or wanted.slot in self.roles:
                    tried.append((attempt, given))
        if (attempt := self._elsewhere(wanted, phrase, bool(tried))) is not None:
            return attempt
        attempt, given = min(tried, key=lambda each: each[0].cost)
        self.used.append(given)
        if attempt.clashes:
            self.clashing.append((given, wanted))
        return attempt

    def _filler(self, given: Argument, first: Phrase, wanted: Argument, second: Phrase) -> Attempt:
        nearby = (
            [
                word
                for argument in self.given.arguments
                if argument is not given and _lends_words(argument, given, self.wanted)
                for phrase in argument.phrases
                for word in phrase.content
            ]
            if second.modifiers
            else []
        )
        return fillers.supports(
            self.meanings,
            Filler(self.fact, given, first),
            Filler(self.claim, wanted, second),
            nearby,
        )

    def _elsewhere(self, wanted: Argument, phrase: Phrase, contested: bool) -> Attempt | None:
        """What to make of a phrase that its own slot does not support. None leaves it to that slot."""
        attempt = Attempt()
        words = [*phrase.content, *filter(None, [phrase.count])]
        others = [(a, w) for a in self.given.arguments for p in a.phrases for w in p.content]
        if (
            wanted.slot in (Slot.TIME, Slot.TOPIC, Slot.PLACE)
            and not contested
            and not phrase.count
        ):
            # 去年这家店的销量 and 这家店去年的销量 say the same.
            pool = [
                w
                for a in self.given.arguments
                for p in a.phrases
                for w in (p.content if a.slot in (Slot.TIME, Slot.TOPIC) else p.modifiers)
            ] + self.given.adverbs
            found = [
                next(((g, t) for g in pool if (t := self.meanings.same(g, word))), None)
                for word in words
            ]
            if words and all(found):
                for word, each in zip(words, found, strict=True):
                    if each:
                        attempt.match(each[0], word, each[1])
                return attempt
        if wanted.slot in _CORE and phrase.head:
            for argument, word in others:
                swapped = (
                    argument.slot in _CORE
                    and argument.slot is not wanted.slot
                    and wanted.slot not in self.roles
                )
                if (
                    swapped
                    and word is argument.phrases[0].head
                    and word.text == phrase.head.text
                    and argument.phrases[0].spelling == phrase.spelling
                ):
                    return attempt.fail(Flaw.ROLE, phrase.head, word)
        if contested:
            return None
        free = (self.downward or self.opposite and self.denying) and self._narrows(wanted, phrase)
        for word in words:
            if free:
                attempt.match(None, word, _FREE)
            else:
                attempt.fail(Flaw.WORD, word)
        return attempt

    def _narrows(self, wanted: Argument, phrase: Phrase) -> bool:
        """What did not happen did not happen anywhere or to anything, but may have at another time."""
        if wanted.slot is Slot.TIME:
            return bool(self.given.aspects & {"never", "always", "ever"})
        if (
            wanted.slot is Slot.TOPIC
            or wanted.slot is Slot.SUBJECT
            and "passive" not in self.wanted.aspects
        ):
            return False
        if self.opposite:
            return wanted.slot in (Slot.EXTENT, Slot.GOAL) or not phrase.content
        return not (
            wanted.slot is Slot.OBJECT and wanted.preverbal and not wanted.marked
        ) and self.given.verb not in (BE, HAVE)

    def _only(self, wanted: Argument, candidates: list[Argument]) -> None:
        assert wanted.only
        for given in candidates:
            counted = given.phrases[0].count and wanted.phrases[0].count
            same = all(
                any(
                    self._filler(given, p, wanted, q) and self._filler(wanted, q, given, p)
                    for q in wanted.phrases
                )
                for p in given.phrases
            )
            if counted or (given.only and same):
                self.attempt.match(
                    given.only, wanted.only, SAME if given.only else Tie("follows", "quantifier")
                )
                return
        self.attempt.fail(Flaw.QUANTIFIER, wanted.only)

    # The rest of the frame

    def _adverb(self, wanted: Word) -> None:
        downward = self.downward and (wanted.negated or self.claim.denial)
        modifiers = [
            word
            for phrase in self.given.phrases()
            for word in phrase.content
            if word.part is not Part.NOUN or word.pos is Pos.TIME
        ]
        for given in (*self.given.adverbs, *modifiers):
            if (
                tie := self.meanings.entails(wanted, given)
                if downward
                else self.meanings.entails(given, wanted)
            ):
                self.attempt.match(given, wanted, tie, downward)
                return
        rival = next(
            (
                g
                for g in self.given.adverbs
                if not any(m.given is g for m in self.attempt.matches) and g.part is wanted.part
            ),
            None,
        )
        if downward or (self.opposite and self.denying and wanted.part is Part.ADVERB):
            self.attempt.match(None, wanted, _FREE)
        elif rival and (tie := self.meanings.opposes(rival, wanted)):
            self.attempt.clashes.append(Match(rival, wanted, tie))
        else:
            self.attempt.fail(Flaw.WORD, wanted, rival)

    def _leftovers(self) -> None:
        """What the text says and the claim leaves out, where leaving it out changes the claim."""
        matched = [match.given for match in self.attempt.matches]
        anchor = self.wanted.predicate
        for argument in self.given.arguments:
            if argument in self.used or argument.inherited:
                continue
            words = [
                word
                for phrase in argument.phrases
                for word in (*phrase.content, *filter(None, [phrase.count]))
            ]
            if not words or any(word in matched for word in words):
                continue
            adjective = self.given.predicate and self.given.predicate.part is Part.ADJECTIVE
            if argument.slot is Slot.THAN and (adjective or self.opposite):
                self.attempt.fail(Flaw.DIRECTION, anchor, words[-1])
            elif not self.fact.positive and argument.slot not in (Slot.SUBJECT, Slot.TOPIC):
                if (
                    argument.slot is not Slot.TIME
                    or argument.negated
                    or self.wanted.aspects & {"never", "always", "ever"}
                ):
                    self.attempt.fail(Flaw.DIRECTION, anchor, words[-1])
            elif (
                self.denying
                and not self.opposite
                and argument.slot is Slot.TIME
                and self.wanted.find(Slot.TIME)
            ):
                self.attempt.fail(Flaw.DIRECTION, anchor, words[-1])
        if not self.fact.positive:
            for adverb in self.given.adverbs:
                if adverb.negated and adverb not in matched:
                    self.attempt.fail(Flaw.DIRECTION, anchor, adverb)

    def _degree(self) -> None:
        have, need = self.given.degree, self.wanted.degree
        if not need:
            if have and have.kind == "high" and self.downward and have.text != "太":
                self.attempt.fail(Flaw.DIRECTION, self.wanted.predicate, have)
        elif (
            self.downward
            or self.denying
            or need.kind != "high"
            and not (have and have.kind == "low" and need.kind != "low")
            or (have and _DEGREES[have.kind] >= 1)
        ):
            self.attempt.match(
                have, need, SAME if have and have.text == need.text else Tie("follows", "degree")
            )
        else:
            self.attempt.fail(Flaw.WORD, need, have)

    def _links(self) -> None:
        for link in self.wanted.links:
            given = next((each for each in self.given.links if each.kind == link.kind), None)
            if given:
                self.attempt.match(
                    given.word,
                    link.word,
                    SAME if given.word.text == link.word.text else Tie("synonym", "construction"),
                )
            elif not self.claim.denial:
                self.attempt.fail(Flaw.WORD, link.word)

    def _complements(self) -> None:
        first, second = self.given.complements, self.wanted.complements
        if self.downward:
            # Not wanting to go anywhere is not wanting to go to Beijing: the direction turns.
            for frame in first:
                claim = state(frame)
                options = [
                    support(self.meanings, fact, claim).turned() for fact in statements(second)
                ]
                self.attempt.add(
                    best(*options)
                    if options
                    else Attempt().fail(Flaw.DIRECTION, self.wanted.predicate, frame.predicate)
                )
            covered = [m.wanted for m in self.attempt.matches] + [
                d.wanted for d in self.attempt.defects
            ]
            for word in (w for frame in second for w in frame_words(frame) if w not in covered):
                self.attempt.match(None, word, _FREE)
        elif self.denying or self.wanted.signature[0] != "+" or not implies_complement(self.claim):
            for frame in second:
                claim = state(frame)
                options = [support(self.meanings, fact, claim) for fact in statements(first)]
                if (
                    self.denying
                    and not self.opposite
                    and not any(options)
                    and (denied := claim.denied())
                ):
                    # One plan for 48 essays rules out the same plan for 68.
                    for fact in statements(first):
                        if (
                            fact.positive
                            and (attempt := support(self.meanings, fact, denied))
                            and any(
                                m.tie.rule == "quantity" and m.tie.relation == "excludes"
                                for m in attempt.matches
                            )
                        ):
                            clash = next(m for m in attempt.matches if m.tie.relation == "excludes")
                            attempt.matches.remove(clash)
                            attempt.clashes.append(clash)
                            options = [attempt]
                self.attempt.add(best(*options) if options else unsupported(frame))

    def _operators(self) -> None:
        attempt, fact, claim = self.attempt, self.fact, self.claim
        given = fact.operators[0].word if fact.operators else self.given.predicate
        anchor = self.wanted.predicate or next((p.head for p in self.wanted.phrases()), None)
        clashes, attempt.clashes = attempt.clashes, []
        decisive = (
            self.denying
            and len(clashes) == 1
            and exclusion.excludes(self.given, self.wanted, clashes[0], self.clashing)
        )
        if decisive:
            attempt.matches += clashes
        else:
            for clash in clashes:
                flaw = (
                    Flaw.NUMBER
                    if clash.wanted.amount
                    else Flaw.NAME
                    if clash.wanted.pos is Pos.NAME
                    else Flaw.NEGATION
                    if clash.tie.relation in ("negates", "antonym")
                    and fact.positive == claim.positive
                    else Flaw.WORD
                )
                attempt.fail(flaw, clash.wanted, clash.given)
            if fact.positive != claim.positive and not (clashes and self.opposite):
                negator = next(
                    (
                        o.word
                        for o in (*claim.operators, *fact.operators)
                        if o.kind in ("not", "implicative")
                    ),
                    given,
                )
                attempt.fail(Flaw.NEGATION, anchor, negator)
        modality = claim.modality
        if decisive and claim.denial and clashes[0].wanted.amount and (plain := claim.denied()):
            modality = plain.modality
        if not modality_follows(fact.modality, modality) and not self._directive(modality):
            attempt.fail(
                Flaw.MODALITY if fact.modality else Flaw.WORD,
                next((o.word for o in claim.operators if o.kind != "not"), anchor)
                if not fact.modality
                else anchor,
                given if fact.modality else None,
            )
        elif not attempt.defects:
            for operator in claim.operators:
                twin = next(
                    (
                        o.word
                        for o in fact.operators
                        if (o.kind in ("not", "implicative"))
                        == (operator.kind in ("not", "implicative"))
                    ),
                    None,
                )
                attempt.match(
                    twin,
                    operator.word,
                    Tie(
                        "same" if twin and twin.text == operator.word.text else "follows",
                        "negation" if operator.kind in ("not", "implicative") else "modality",
                    ),
                )

    def _directive(self, modality: tuple[str, ...]) -> bool:
        """An order with no subject, such as 加强管理, says that this must be done."""
        subject = self.given.find(Slot.SUBJECT)
        order = (
            not self.fact.modality
            and not subject
            and not self.given.aspects & {"done", "ever", "ongoing", "relative", "derived"}
        )
        return (
            order
            and self.fact.positive
            and modality in (("necessary",), ("permitted",))
            and self.given.verb not in (BE, HAVE)
        )


def _lends_words(argument: Argument, to: Argument, wanted: Frame) -> bool:
    """A topic, a time or a place may describe any noun of its clause, and a subject own its object."""
    if argument.slot in (Slot.TOPIC, Slot.TIME, Slot.PLACE):
        return True
    return argument.slot is Slot.SUBJECT and to.slot is Slot.OBJECT and not wanted.find(Slot.OBJECT)


def frame_words(frame: Frame) -> Iterator[Word]:
    """The content words that a frame and its complements state themselves."""
    for each in frame.nested():
        if each.predicate and each.predicate.text:
            yield each.predicate
        yield from each.adverbs
        for argument in each.arguments:
            for phrase in () if argument.inherited else argument.phrases:
                yield from phrase.content
                if phrase.count:
                    yield phrase.count


def unsupported(frame: Frame) -> Attempt:
    attempt = Attempt()
    for word in frame_words(frame):
        attempt.fail(Flaw.WORD, word)
    return attempt if attempt.defects else attempt.fail(Flaw.CONSTRUCTION, frame.predicate)
