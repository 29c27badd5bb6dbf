"""Whether the text says of how many things, or how much, what the hypothesis says."""

import math
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.lexical import amounts, units
from yunhan.engine.lexical.amounts import Overlap, Quantity
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match
from yunhan.engine.lexical.force import Filler, Force
from yunhan.engine.lexical.frames import Phrase, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.ties import APART, EQUAL, QUANTIFIED, SAME, WITHIN
from yunhan.engine.lexical.words import Word

_MAJORITY = wordlists.words("constructions", "majority")


def compare_quantifiers(attempt: Attempt, given: Filler, wanted: Filler) -> None:
    have, need = given.phrase.quantifier, wanted.phrase.quantifier
    if not need:
        return
    if need.kind is Kind.FEW and not (have and have.kind is Kind.FEW):
        attempt.fail(Flaw.QUANTIFIER, need, have)
        return
    if need.kind is Kind.MANY and not _many_enough(given, need):
        attempt.fail(Flaw.QUANTIFIER, need, have)
        return
    if need.kind is not Kind.THIS:
        same = have and have.text == need.text
        attempt.match(have or given.argument.universal, need, SAME if same else QUANTIFIED)


def compare_counts(attempt: Attempt, given: Filler, wanted: Filler) -> None:
    have, need = given.phrase.count, wanted.phrase.count
    first, second = given.phrase.quantity, wanted.phrase.quantity
    # In 有几个学生没来 the count stands outside the negation.
    outside = given.argument.slot is Slot.SUBJECT and not given.argument.negated
    negative = not (given.statement.positive or given.argument.preverbal or outside)
    if not (need and second):
        if first and _cannot_be_dropped(first, negative):
            attempt.fail(Flaw.NUMBER, wanted.phrase.head, have)
        return
    if not (have and first):
        any_one = units.single(second.unit) or negative or given.force is Force.ALL
        head = wanted.phrase.head
        any_one = any_one and not (head and head.start < need.start and not negative)  # 大楼一楼
        if (second.article and any_one) or (negative and not second.capped):
            attempt.match(None, need, QUANTIFIED)
        else:
            attempt.fail(Flaw.WORD, need)
        return
    if negative and first.article:
        attempt.match(have, need, SAME if second.article else QUANTIFIED)
        return
    # Done within four hours is done within six.
    if given.argument.slot is Slot.PLACE and given.argument.preverbal and not first.capped:
        first, second = (
            replace(q, interval=replace(q.interval, low=-math.inf)) for q in (first, second)
        )
    negative = negative and not second.capped
    overlap = amounts.compare(second, first) if negative else amounts.compare(first, second)
    exclusive = overlap is Overlap.APART and not (
        negative or _loosely_one(given) or _loosely_one(wanted)
    )
    wanted_more = first.interval.below(second.interval) or first.unit != second.unit
    if overlap in (Overlap.EQUAL, Overlap.WITHIN):
        tie = EQUAL if overlap is Overlap.EQUAL else WITHIN
        attempt.match(have, need, SAME if have.text == need.text else tie, negative)
    elif exclusive and _same_things(attempt, given.phrase, wanted_more):
        attempt.clashes.append(Match(have, need, APART))
    elif overlap is Overlap.UNRELATED and first.article and second.article:
        attempt.fail(Flaw.WORD, need, have)
    else:
        attempt.fail(Flaw.NUMBER, need, have)


def _many_enough(given: Filler, need: Word) -> bool:
    have = given.phrase.quantifier
    if have and have.kind is Kind.MANY:
        return have.text in _MAJORITY or need.text not in _MAJORITY
    return given.phrase.quantified is Kind.ALL and given.force is Force.ALL


def _cannot_be_dropped(quantity: Quantity, negative: bool) -> bool:
    """零本书 are no books, and 没买三本书 may have bought two."""
    high = quantity.interval.high
    return high == 0 or (quantity.capped and high <= 1) or (negative and not quantity.article)


def _loosely_one(filler: Filler) -> bool:
    return filler.phrase.article and not filler.argument.only


def _same_things(attempt: Attempt, given: Phrase, wanted_more: bool) -> bool:
    """Three apples do not rule out five fruits, but they do rule out two."""
    if not wanted_more:
        return True
    matched = [m for m in attempt.matches if m.tie.synonymous]
    return not attempt.matches or (
        len(matched) == len(attempt.matches)
        and all(any(m.given is word for m in matched) for word in given.content[-2:])
    )
