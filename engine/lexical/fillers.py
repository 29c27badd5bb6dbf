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
from yunhan.kb.kinship import Kinship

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
        attempt = narrower(meanings, second, first, located=located).turned()
        _add_free_words(attempt, second, licensed=capped or _may_narrow(wanted, need))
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
        if wanted.statement.denial:
            _check_reference(attempt, given, wanted, have)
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
        not_all = have is Force.SOME and given.argument.universal and not given.statement.positive
        if not_all and not (wanted.argument.universal and wanted.statement.denial):
            attempt.fail(Flaw.NEGATION, second.head, given.argument.universal)
        elif wanted.argument.universal and _another_group(first, second):
            attempt.fail(Flaw.QUANTIFIER, wanted.argument.universal)
        elif partial and not second.quantifier and not is_named(second):
            attempt.fail(Flaw.QUANTIFIER, second.head, first.quantifier)
        elif _generic(given) and _generic(wanted):
            # 企鹅不会飞 says nothing of 鸟.
            for match in attempt.matches:
                if match.wanted is second.head and match.tie.relation is Kinship.HYPERNYM:
                    attempt.fail(Flaw.DIRECTION, match.wanted, match.given)


def _another_group(first: Phrase, second: Phrase) -> bool:
    """我查过的那些样本 are not all of 这批样本."""
    theirs = second.quantifier
    if not theirs or theirs.kind is not Kind.THIS or len(first.content) <= len(second.content):
        return False
    return not first.quantifier or first.quantifier.text[0] != theirs.text[0]


def _check_reference(attempt: Attempt, given: Filler, wanted: Filler, have: Force) -> None:
    """买了一本书 need not be 那本书, and while 很多人 agree, 很多人 may not."""
    first, second = given.phrase, wanted.phrase
    alike = given.statement.positive == wanted.statement.positive
    if second.quantified is Kind.THIS and have is Force.SOME and not first.quantifier:
        if wanted.statement.positive:
            attempt.fail(Flaw.QUANTIFIER, second.quantifier)
    elif alike and _leaves_others(second) and _leaves_others(first):
        attempt.fail(Flaw.QUANTIFIER, second.quantifier or second.count)


def _leaves_others(phrase: Phrase) -> bool:
    if phrase.quantifier:
        return phrase.quantifier.kind is Kind.MANY and phrase.quantifier.text not in _MAJORITY
    share = phrase.quantity
    return share is not None and share.unit in _SHARES and bool(phrase.content)


def _check_extent(attempt: Attempt, first: Phrase, second: Phrase) -> None:
    """The most, the first or half of one kind is not that of a wider kind."""
    if not (second.modifiers or second.count or second.quantifier):
        return
    ranked = any(map(_ranks, second.modifiers))
    if not attempt or not (ranked or _is_share(second)):
        return
    for match in attempt.matches:
        if match.tie.relation in (Kinship.HYPERNYM, Kinship.WHOLE):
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


def _may_narrow(wanted: Filler, need: Force) -> bool:
    """所有学生都来了 does not say that 有外国学生来了."""
    statement = wanted.statement
    exists = need is Force.SOME and statement.positive
    return not exists or statement.denial or bool(statement.modality)


def _add_free_words(attempt: Attempt, phrase: Phrase, *, licensed: bool) -> None:
    """What holds of all 教师 holds of all 数学教师: the added words need no support."""
    seen = [each.wanted for each in (*attempt.matches, *attempt.clashes)]
    seen += (defect.wanted for defect in attempt.defects if defect.wanted)
    for word in (word for word in phrase.content if word not in seen):
        if licensed:
            attempt.match(None, word, FREE)
        else:
            attempt.fail(Flaw.WORD, word)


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
