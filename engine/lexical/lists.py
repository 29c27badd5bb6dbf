"""What 只 rules out, and how many things a list names."""

import math
from dataclasses import replace

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import units
from yunhan.engine.lexical.amounts import Interval, Overlap
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.direction import is_named, narrower
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.meanings import Meanings, Tie
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.support import support

_GENERAL = ("人", "地方", "东西", "城市", "国家", "同学", "朋友")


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
            attempt.match(focus.only, word, Tie("excludes", "only"))
    return attempt


def by_counting(meanings: Meanings, fact: Statement, claim: Statement) -> Attempt | None:
    """A list of five names gives at least five, and with 只 exactly five."""
    if not fact.positive:
        return None
    for given in fact.frame.arguments:
        wanted = claim.frame.find(given.slot)
        if not wanted or given.disjunctive or wanted.disjunctive:
            continue
        listing, counted = (given, wanted) if len(given.phrases) > 1 else (wanted, given)
        total = counted.phrases[0]
        quantity = total.quantity
        if len(listing.phrases) < 2 or len(counted.phrases) > 1 or not (total.count and quantity):
            continue
        if (
            not units.counts(quantity.unit)
            or (listing is wanted and any(p.count for p in listing.phrases))
            or not all(_member(meanings, item, total) for item in listing.phrases)
        ):
            continue
        size = sum(
            {
                p.spelling: p.quantity.interval.low if p.quantity else 1 for p in listing.phrases
            }.values()
        )
        overlap = Interval(size, size if listing.only else math.inf).against(quantity.interval)
        holds = (
            overlap is Overlap.APART
            if not claim.positive
            else listing is given and overlap in (Overlap.EQUAL, Overlap.WITHIN)
        )
        if holds and (attempt := _rest(meanings, fact, given, claim, wanted)):
            tie = Tie("within" if claim.positive else "excludes", "counting")
            source = given.phrases[-1].head if listing is given else total.count
            for phrase in wanted.phrases:
                for word in (*phrase.content, *filter(None, [phrase.count])):
                    attempt.match(source, word, tie)
            return attempt
    return None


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
            words = [word for phrase in argument.phrases for word in phrase.content]
            if argument.slot in (Slot.TIME, Slot.PLACE) and not any(
                word in matched for word in words
            ):
                attempt.fail(Flaw.DIRECTION, second.anchor)
    return attempt


def _distinct(meanings: Meanings, first: Phrase, second: Phrase) -> bool:
    if not (first.head and second.head) or first.spelling == second.spelling:
        return False
    if narrower(meanings, first, second, located=True) or narrower(
        meanings, second, first, located=True
    ):
        return False
    if (is_named(first) and is_named(second)) or (
        Pos.NAME in (first.head.pos, second.head.pos)
        and first.head.person
        and second.head.person
        and not meanings.knows(second.head.text)
    ):
        one, other = first.spelling, second.spelling
        pronoun = Pos.PRONOUN in (first.head.pos, second.head.pos)
        return one not in other and other not in one and not pronoun
    return (
        bool(meanings.opposes(first.head, second.head))
        or any(w.text in ("其他", "别的", "其它") for w in second.modifiers)
        or second.head.text in ("别人", "其他人")
    )


def _member(meanings: Meanings, item: Phrase, total: Phrase) -> bool:
    if not item.head or (
        item.quantity
        and not (
            item.quantity.interval.exact
            and units.single(item.quantity.unit)
            and units.counts(item.quantity.unit)
        )
    ):
        return False
    if not total.head or (total.head.text in _GENERAL and not total.modifiers):
        return not item.count
    return bool(narrower(meanings, item, replace(total, count=None)))
