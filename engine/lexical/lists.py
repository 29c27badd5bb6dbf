"""What 只 rules out, and how many things a list names."""

import math
from dataclasses import replace
from itertools import permutations

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import places, units
from yunhan.engine.lexical.amounts import Interval, Overlap, Quantity
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.direction import narrower
from yunhan.engine.lexical.force import is_named
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.support import support
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Word
from yunhan.kb.kinship import Kinship

_OTHER_THAN = wordlists.words("constructions", "other_than")
_OTHER_PEOPLE = wordlists.words("pronouns", "others")
_GENERAL_NOUNS = wordlists.words("constructions", "general_nouns")
_ANYTHING = wordlists.words("pronouns", "anything", "anywhere")
_MOST_COMPARED = 30  # items of a list, each with each


def by_only(meanings: Meanings, fact: Statement, claim: Statement) -> Attempt | None:
    """他只去过北京 supports 他没去过上海."""
    focus = next((argument for argument in fact.frame.arguments if argument.only), None)
    if not focus or not focus.only or not fact.positive or claim.positive:
        return None
    rival = claim.frame.find(focus.slot)
    if not rival or any(not phrase.head or phrase.count for phrase in focus.phrases):
        return None
    others = [
        p for p in rival.phrases if all(_distinct(meanings, each, p) for each in focus.phrases)
    ]
    needed = 1 if claim.denial and not rival.disjunctive else len(rival.phrases)
    if len(others) < needed or not (attempt := _rest(meanings, fact, focus, claim, rival)):
        return None
    for phrase in others:
        for word in phrase.content:
            attempt.match(focus.only, word, Tie(Kinship.EXCLUDES, Rule.ONLY))
    return attempt


def by_counting(meanings: Meanings, fact: Statement, claim: Statement) -> Attempt | None:
    """A list of five names gives at least five, and with 只 exactly five."""
    if not fact.positive:
        return None
    for given in fact.frame.arguments:
        wanted = claim.frame.find(given.slot)
        if not wanted and given.slot is Slot.PLACE and not given.marked:
            wanted = claim.frame.find(Slot.OBJECT)  # 她游览的城市不到三个
        if not wanted or given.disjunctive or wanted.disjunctive:
            continue
        listing, counted = (given, wanted) if len(given.phrases) > 1 else (wanted, given)
        total = counted.phrases[0]
        quantity = total.quantity
        if len(listing.phrases) < 2 or len(counted.phrases) > 1 or not (total.count and quantity):
            continue
        if not units.counts(quantity.unit) or (
            listing is wanted and any(p.count for p in listing.phrases)
        ):
            continue
        items = listing.phrases
        # 苹果和梨 are two kinds, and any number of things.
        countable = not units.single(quantity.unit) or all(
            p.count or is_named(p) or p.person for p in items
        )
        if not all(_member(meanings, item, total) for item in items) or _overlap(meanings, items):
            continue
        size = _size(listing)
        # Three that are named are three, though there may be more.
        whole = listing.only or (
            claim.positive
            and countable
            and quantity.interval.exact
            and not _all_told(claim, wanted)
        )
        overlap = Interval(size, size if whole else math.inf).against(quantity.interval)
        holds = (
            overlap is Overlap.APART
            if not claim.positive
            else listing is given and overlap in (Overlap.EQUAL, Overlap.WITHIN)
        )
        if holds and (attempt := _rest(meanings, fact, given, claim, wanted)):
            tie = Tie(Bond.WITHIN if claim.positive else Kinship.EXCLUDES, Rule.COUNTING)
            source = given.phrases[-1].head if listing is given else total.count
            for phrase in wanted.phrases:
                for word in (*phrase.content, *filter(None, [phrase.count])):
                    attempt.match(source, word, tie)
            return attempt
    return None


def _all_told(claim: Statement, count: Argument) -> bool:
    return bool(count.only) or Aspect.EXACT in claim.frame.aspects


def _rest(
    meanings: Meanings, fact: Statement, given: Argument, claim: Statement, wanted: Argument
) -> Attempt:
    """The two statements, both affirmed, compared without the arguments in question."""
    first = replace(fact.frame, arguments=[a for a in fact.frame.arguments if a is not given])
    second = replace(claim.frame, arguments=[a for a in claim.frame.arguments if a is not wanted])
    affirmed = claim.denied() if not claim.positive else claim
    if not affirmed:
        return support(meanings, fact, claim)
    ours, theirs = replace(fact, frame=first), replace(affirmed, frame=second, denial=False)
    attempt = support(meanings, ours, theirs)
    if not claim.positive:
        # 昨天只去了北京 says nothing of other days.
        matched = [match.given for match in attempt.matches]
        for argument in first.arguments:
            dropped = not any(word in matched for word in argument.content)
            if dropped and argument.slot in (Slot.TIME, Slot.PLACE):
                attempt.fail(Flaw.DIRECTION, second.anchor)
    return attempt


def _distinct(meanings: Meanings, first: Phrase, second: Phrase) -> bool:
    one, other = first.spelling, second.spelling
    if not (first.head and second.head) or one == other:
        return False
    if any(narrower(meanings, *pair, located=True) for pair in ((first, second), (second, first))):
        return False
    people = first.person and second.person and Pos.NAME in (first.head.pos, second.head.pos)
    if (is_named(first) and is_named(second)) or (people and not meanings.knows(second.head.text)):
        return not (one in other or other in one or first.pronoun or second.pronoun)
    if second.head.text in _OTHER_PEOPLE or any(w.text in _OTHER_THAN for w in second.modifiers):
        return True
    return bool(meanings.opposes(first.head, second.head))


def _overlap(meanings: Meanings, items: list[Phrase]) -> bool:
    """Whether two items may be one thing, as 北京 and 北京市 are, or one lie in the other."""
    heads = {p.spelling: p.head for p in items[:_MOST_COMPARED] if p.head and not p.modifiers}
    return any(
        meanings.entails(one, other) or places.within(meanings, one, other)
        for one, other in permutations(heads.values(), 2)
    )


def _size(listing: Argument) -> float:
    """How many things it names, each counted once."""
    sizes = {p.spelling: p.quantity.interval.low if p.quantity else 1 for p in listing.phrases}
    return sum(sizes.values())


def _member(meanings: Meanings, item: Phrase, total: Phrase) -> bool:
    if not item.head or (item.quantity and not _one_by_one(item.quantity)):
        return False
    if not total.head:
        return not item.count
    if not total.modifiers and not item.count and _may_be(meanings, item.head, total.head):
        return True
    return bool(narrower(meanings, item, replace(total, count=None)))


def _may_be(meanings: Meanings, name: Word, kind: Word) -> bool:
    """A name is taken for one of the things counted, unless the graph knows better."""
    if kind.text in _ANYTHING:
        return True
    unknown = not meanings.knows(name.text) or (name.person and kind.person)
    return kind.text in _GENERAL_NOUNS and unknown


def _one_by_one(quantity: Quantity) -> bool:
    return quantity.interval.exact and units.single(quantity.unit) and units.counts(quantity.unit)
