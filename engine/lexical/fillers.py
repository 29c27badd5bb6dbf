"""Whether the phrase in a slot of the text supports the one that the hypothesis has there."""

from collections.abc import Sequence

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import counts
from yunhan.engine.lexical.attempts import Attempt, Flaw, best
from yunhan.engine.lexical.direction import narrower
from yunhan.engine.lexical.force import Filler, Force, is_named
from yunhan.engine.lexical.frames import Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import FREE
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import Kinship

_SUPERLATIVES = wordlists.words("constructions", "superlatives")
_SHARES = wordlists.words("constructions", "shares")
_MAJORITY = wordlists.words("constructions", "majority")
_LOCATED = (Slot.PLACE, Slot.GOAL, Slot.SOURCE)


def supports(meanings: Meanings, given: Filler, wanted: Filler, nearby: Sequence[Word]) -> Attempt:
    first, second = given.phrase, wanted.phrase
    located = given.argument.slot in _LOCATED or wanted.argument.slot in _LOCATED
    have, need = given.force, wanted.force
    if given.statement.positive and not wanted.statement.positive and need is Force.ALL:
        need = Force.SOME  # the caller looks for a clash between two affirmations

    def upward() -> Attempt:
        return narrower(meanings, first, second, located=located, nearby=nearby)

    capped = bool(second.quantity and second.quantity.capped and first.quantity)
    if have is Force.ALL or capped:
        attempt = _with_free_words(
            narrower(meanings, second, first, located=located).turned(), second
        )
        may_widen = (need is not Force.ALL and not capped) or (is_named(second) and not located)
        newly_capped = capped and first.quantity and not first.quantity.capped
        if not attempt and may_widen:
            attempt = best(upward(), attempt)
        elif not attempt and newly_capped and (up := upward()) and _synonymous(up):
            attempt = up
    else:
        attempt = upward()
        _check_force(attempt, given, wanted, have, need)
        _check_extent(attempt, first, second)
    counts.compare_quantifiers(attempt, given, wanted)
    counts.compare_counts(attempt, given, wanted)
    return attempt


def _synonymous(attempt: Attempt) -> bool:
    return all(match.tie.synonymous for match in attempt.matches)


def _check_force(attempt: Attempt, given: Filler, wanted: Filler, have: Force, need: Force) -> None:
    """What is said of some things, or of one kind, is not said of all."""
    first, second = given.phrase, wanted.phrase
    if need is Force.ALL:
        same_group = have is Force.THE and _particular(first, second, attempt)
        if not is_named(second) and not (same_group and _covers_each(given, wanted)):
            attempt.fail(
                Flaw.QUANTIFIER, second.quantifier or wanted.argument.universal or second.head
            )
    elif need is Force.THE:
        partial = have is Force.SOME and first.quantified in (Kind.SOME, Kind.FEW)
        if partial and not second.quantifier and not is_named(second):
            attempt.fail(Flaw.QUANTIFIER, second.head, first.quantifier)
        elif _generic(given) and _generic(wanted):
            # 企鹅不会飞 says nothing of 鸟.
            for match in attempt.matches:
                if match.wanted is second.head and match.tie.relation is Kinship.HYPERNYM:
                    attempt.fail(Flaw.DIRECTION, match.wanted, match.given)


def _check_extent(attempt: Attempt, first: Phrase, second: Phrase) -> None:
    """The most, the first or half of one kind is not that of a wider kind."""
    if not (second.modifiers or second.count or second.quantifier):
        return
    ranked = any(map(_ranks, second.modifiers))
    if not attempt or not (ranked or _is_share(second)):
        return
    for match in attempt.matches:
        if match.tie.relation is Kinship.HYPERNYM:
            attempt.fail(Flaw.DIRECTION, match.wanted, match.given)
    matched = [match.given for match in attempt.matches]
    if ranked and first.spelling != second.spelling:
        for word in first.modifiers:
            if word.part is not Part.VERB and word not in matched:
                attempt.fail(Flaw.DIRECTION, second.head)


def _ranks(word: Word) -> bool:
    return word.text in _SUPERLATIVES or (word.quantity is not None and word.quantity.ordinal)


def _is_share(phrase: Phrase) -> bool:
    most = phrase.quantifier is not None and phrase.quantifier.text in _MAJORITY
    return most or (phrase.quantity is not None and phrase.quantity.unit in _SHARES)


def _covers_each(given: Filler, wanted: Filler) -> bool:
    """孩子们来了 supports 孩子们都来了, but a bare subject does not."""
    universal, phrase = wanted.argument.universal, given.phrase
    group = bool(phrase.quantifier or (phrase.head and phrase.head.plural))
    return not universal or (
        universal.text == "都" and (group or given.argument.slot is not Slot.SUBJECT)
    )


def _with_free_words(attempt: Attempt, phrase: Phrase) -> Attempt:
    """What holds of all 教师 holds of 数学教师: the added words need no support."""
    seen = [each.wanted for each in (*attempt.matches, *attempt.clashes)] + [
        d.wanted for d in attempt.defects
    ]
    for word in phrase.content:
        if word not in seen:
            attempt.match(None, word, FREE)
    return attempt


def _particular(first: Phrase, second: Phrase, attempt: Attempt) -> bool:
    """Whether both phrases pick out the same things, so that "all of them" adds nothing."""
    if first.count or first.quantified is Kind.MANY or second.quantified in (Kind.ALL, Kind.SOME):
        return False
    return len(first.content) == len(second.content) and _synonymous(attempt)


def _generic(filler: Filler) -> bool:
    """A bare subject of a timeless statement speaks of the whole kind."""
    phrase, frame = filler.phrase, filler.statement.frame
    bare = filler.argument.slot is Slot.SUBJECT and not (
        phrase.quantifier or phrase.count or is_named(phrase)
    )
    owned = any(word.pos in (Pos.PRONOUN, Pos.NAME) for word in phrase.modifiers)
    episode = (
        frame.aspects
        & {Aspect.DONE, Aspect.ONGOING, Aspect.EVER, Aspect.YET, Aspect.PASSIVE, Aspect.RELATIVE}
        or frame.find(Slot.TIME)
        or frame.find(Slot.PLACE)
    )
    return bare and not owned and not episode
