"""Whether the phrase that fills a slot in the text supports the one that the hypothesis has there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import amounts, units
from yunhan.engine.lexical.amounts import Overlap
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match, best
from yunhan.engine.lexical.direction import Force, force, is_named, narrower
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.meanings import APART, SAME, Meanings, Tie
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Word

_LOCATED = (Slot.PLACE, Slot.GOAL, Slot.SOURCE)
_MAJORITY = ("多数", "大多数", "大部分", "绝大多数", "绝大部分")


@dataclass(slots=True)
class Filler:
    """A phrase in its place."""

    statement: Statement
    argument: Argument
    phrase: Phrase

    @property
    def force(self) -> Force:
        return force(self.statement, self.argument, self.phrase)


def supports(meanings: Meanings, given: Filler, wanted: Filler, nearby: Sequence[Word]) -> Attempt:
    first, second = given.phrase, wanted.phrase
    located = given.argument.slot in _LOCATED or wanted.argument.slot in _LOCATED
    have, need = given.force, wanted.force
    if (
        not given.statement.positive and wanted.statement.positive
    ) or given.statement.positive != wanted.statement.positive:
        # The caller looks for a clash between two affirmations.
        need = (
            Force.THE
            if need is Force.THE
            else Force.SOME
            if wanted.statement.positive == (need is Force.SOME)
            else need
        )

    def upward() -> Attempt:
        return narrower(meanings, first, second, located=located, nearby=nearby)

    def downward() -> Attempt:
        return _with_free_words(narrower(meanings, second, first, located=located).turned(), second)

    capped = bool(second.quantity and second.quantity.capped and first.quantity)
    if have is Force.ALL or capped:
        attempt = downward()
        if not attempt and (
            (need is not Force.ALL and not capped) or (is_named(second) and not located)
        ):
            attempt = best(upward(), attempt)
        elif (
            not attempt
            and capped
            and first.quantity
            and not first.quantity.capped
            and (up := upward())
            and all(m.tie.relation in ("same", "synonym") for m in up.matches)
        ):
            attempt = up
    else:
        attempt = upward()
        if need is Force.ALL and not (
            is_named(second)
            or (
                have is Force.THE
                and _particular(first, second, attempt)
                and (
                    not wanted.argument.universal
                    or (
                        wanted.argument.universal.text == "都"
                        and bool(
                            first.quantifier
                            or (first.head and first.head.plural)
                            or given.argument.slot is not Slot.SUBJECT
                        )
                    )
                )
            )
        ):
            attempt.fail(
                Flaw.QUANTIFIER, second.quantifier or wanted.argument.universal or second.head
            )
        elif (
            have is Force.SOME
            and need is Force.THE
            and first.quantifier
            and first.quantifier.kind in ("some", "few")
            and not second.quantifier
            and not is_named(second)
        ):
            attempt.fail(Flaw.QUANTIFIER, second.head, first.quantifier)
        elif need is Force.THE and _generic(given) and _generic(wanted):
            # 企鹅不会飞 says nothing of 鸟.
            for match in attempt.matches:
                if match.wanted is second.head and match.tie.relation == "hypernym":
                    attempt.fail(Flaw.DIRECTION, match.wanted, match.given)
    _compare_quantifiers(attempt, given, wanted)
    _compare_counts(meanings, attempt, given, wanted)
    return attempt


def _with_free_words(attempt: Attempt, phrase: Phrase) -> Attempt:
    """What holds of all 教师 holds of 数学教师: the added words need no support."""
    seen = [each.wanted for each in (*attempt.matches, *attempt.clashes)] + [
        d.wanted for d in attempt.defects
    ]
    for word in phrase.content:
        if word not in seen:
            attempt.match(None, word, Tie("narrows", "downward"))
    return attempt


def _particular(first: Phrase, second: Phrase, attempt: Attempt) -> bool:
    """Whether both phrases pick out the same things, so that "all of them" adds nothing."""
    alike = len(first.content) == len(second.content) and all(
        m.tie.relation in ("same", "synonym") for m in attempt.matches
    )
    return (
        alike
        and not (second.quantifier and second.quantifier.kind in ("all", "some"))
        and not first.count
        and not (first.quantifier and first.quantifier.kind == "many")
    )


def _generic(filler: Filler) -> bool:
    """A bare subject of a timeless statement speaks of the whole kind."""
    phrase, frame = filler.phrase, filler.statement.frame
    bare = filler.argument.slot is Slot.SUBJECT and not (
        phrase.quantifier or phrase.count or is_named(phrase)
    )
    owned = any(word.pos in (Pos.PRONOUN, Pos.NAME) for word in phrase.modifiers)
    episode = (
        frame.aspects & {"done", "ongoing", "ever", "yet", "passive", "relative"}
        or frame.find(Slot.TIME)
        or frame.find(Slot.PLACE)
    )
    return bare and not owned and not episode


def _compare_quantifiers(attempt: Attempt, given: Filler, wanted: Filler) -> None:
    have, need = given.phrase.quantifier, wanted.phrase.quantifier
    if not need:
        return
    if need.kind == "few" and not (have and have.kind == "few"):
        attempt.fail(Flaw.QUANTIFIER, need, have)
        return
    if need.kind == "many":
        enough = have is not None and (
            have.kind == "all"
            or (have.kind == "many" and (have.text in _MAJORITY or need.text not in _MAJORITY))
        )
        if not enough or (have and have.kind == "all" and given.force is not Force.ALL):
            attempt.fail(Flaw.QUANTIFIER, need, have)
            return
    if need.kind != "this":
        same = have and have.text == need.text
        attempt.match(
            have or given.argument.universal, need, SAME if same else Tie("follows", "quantifier")
        )


def _compare_counts(meanings: Meanings, attempt: Attempt, given: Filler, wanted: Filler) -> None:
    have, need = given.phrase.count, wanted.phrase.count
    first, second = given.phrase.quantity, wanted.phrase.quantity
    negative = not given.statement.positive and not given.argument.preverbal
    if not (need and second):
        if (
            have
            and first
            and (
                (first.capped and first.interval.high <= 1)
                or first.interval.high == 0
                or (negative and not first.article)
            )
        ):
            attempt.fail(Flaw.NUMBER, wanted.phrase.head, have)
        return
    if not (have and first):
        if (
            second.article and (units.single(second.unit) or negative or given.force is Force.ALL)
        ) or (negative and not second.capped):
            attempt.match(None, need, Tie("follows", "quantifier"))
        else:
            attempt.fail(Flaw.WORD, need)
        return
    if negative and first.article:
        attempt.match(have, need, SAME if second.article else Tie("follows", "quantifier"))
        return
    # Done within four hours is done within six.
    if given.argument.slot is Slot.PLACE and given.argument.preverbal and not first.capped:
        first, second = (
            replace(q, interval=replace(q.interval, low=-math.inf)) for q in (first, second)
        )
    negative = negative and not second.capped
    overlap = amounts.compare(second, first) if negative else amounts.compare(first, second)
    if overlap in (Overlap.EQUAL, Overlap.WITHIN):
        attempt.match(
            have,
            need,
            SAME
            if have.text == need.text
            else Tie("equal" if overlap is Overlap.EQUAL else "within", "quantity"),
            negative,
        )
    elif (
        overlap is Overlap.APART
        and not negative
        and not _loosely_one(given)
        and not _loosely_one(wanted)
        and _same_things(
            attempt,
            given.phrase,
            first.interval.below(second.interval) or first.unit != second.unit,
        )
    ):
        attempt.clashes.append(Match(have, need, APART))
    elif overlap is Overlap.UNRELATED and first.article and second.article:
        attempt.fail(Flaw.WORD, need, have)
    else:
        attempt.fail(Flaw.NUMBER, need, have)


def _loosely_one(filler: Filler) -> bool:
    quantity = filler.phrase.quantity
    return quantity is not None and quantity.article and not filler.argument.only


def _same_things(attempt: Attempt, given: Phrase, wanted_more: bool) -> bool:
    """Three apples do not rule out five fruits, but they do rule out two."""
    if not wanted_more:
        return True
    matched = [m for m in attempt.matches if m.tie.relation in ("same", "synonym")]
    return not attempt.matches or (
        len(matched) == len(attempt.matches)
        and all(any(m.given is word for m in matched) for word in given.content[-2:])
    )
