"""Claims that do not survive a wider word or another order: 恰好三个, 只有他, 有一个…所有."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.ties import Rule
from yunhan.engine.lexical.words import Word
from yunhan.kb.kinship import Kinship

_SELDOM = wordlists.words("constructions", "seldom")
_SHUNNING = wordlists.words("verb_classes", "shun")
_EXHAUSTING = tuple(wordlists.words("word_formation", "exhausting_endings"))
_COMPLETING = wordlists.words("verb_classes", "complete")
_SHARES = wordlists.words("constructions", "shares")
_WIDER = (Kinship.HYPERNYM, Kinship.ENTAILS, Kinship.WHOLE)


def check(attempt: Attempt, given: Frame, wanted: Frame) -> None:
    """`attempt` has so far proved the affirmed `wanted` from `given`."""
    if bounded := _bounded(wanted):
        _check_width(attempt, given, wanted, bounded)
    if wanted.verb in _COMPLETING and (part := _part(given)) and not _part(wanted):
        attempt.fail(Flaw.QUANTIFIER, wanted.anchor, part)
    if len(wanted.arguments) > 1:
        _check_order(attempt, given, wanted)


def _part(frame: Frame) -> Word | None:
    """The 一半, 80% or 部分 of what was completed."""
    for argument in frame.arguments:
        phrase = argument.phrases[0]
        partial = phrase.quantified is Kind.SOME or (
            phrase.quantity and phrase.quantity.unit in _SHARES
        )
        if partial and not argument.personal:
            return phrase.quantifier or phrase.count
    return None


def _bounded(frame: Frame) -> list[Argument]:
    """The arguments of which the frame says that there are no more."""
    if any(word.text in _SELDOM for word in frame.adverbs):
        return frame.arguments
    if _sweeping(frame):
        return [a for a in frame.arguments if not a.personal and _is_bare(a.phrases[0])]
    exact = Aspect.EXACT in frame.aspects
    return [
        argument
        for argument in frame.arguments
        if argument.only
        or (phrase := argument.phrases[0]).quantified is Kind.FEW
        or (phrase.quantity and phrase.content and (exact or phrase.quantity.capped))
    ]


def _sweeping(frame: Frame) -> bool:
    """Whether it takes in the whole of a kind: 讨厌苹果, 戒了白酒, 最喜欢苹果, 苹果卖完了."""
    verb = frame.verb
    exhausts = len(verb) > 1 and verb.endswith(_EXHAUSTING)
    return exhausts or verb in _SHUNNING or any(word.text == "最" for word in frame.adverbs)


def _is_bare(phrase: Phrase) -> bool:
    return not (phrase.count or phrase.quantifier or phrase.has_de)


def _check_width(attempt: Attempt, given: Frame, wanted: Frame, bounded: list[Argument]) -> None:
    """Just three students ate apples, but more people may have, and more may have eaten fruit."""
    outside = _unbounded_subject(wanted, bounded)
    for match in attempt.matches:
        widened = match.tie.relation in _WIDER and match.tie.rule is not Rule.ANYTHING
        if widened and not match.downward and match.wanted not in outside:
            attempt.fail(Flaw.DIRECTION, match.wanted, match.given)
    matched = {match.given for match in attempt.matches}
    for argument in given.arguments:
        narrowing = argument.slot is Slot.OBJECT or (argument.slot is Slot.SUBJECT and not outside)
        for phrase in argument.phrases if narrowing and not argument.inherited else ():
            dropped = [word for word in phrase.modifiers if word not in matched]
            if dropped and phrase.head in matched and not _named(phrase.head):
                attempt.fail(Flaw.DIRECTION, wanted.anchor, dropped[0])


def _unbounded_subject(frame: Frame, bounded: list[Argument]) -> list[Word]:
    subject = frame.find(Slot.SUBJECT)
    return subject.content if subject and subject not in bounded else []


def _named(word: Word | None) -> bool:
    return word is not None and word.entity is not None


def _check_order(attempt: Attempt, given: Frame, wanted: Frame) -> None:
    """Each may have a different one: 每个人都爱一个人 is not 有一个人被每个人爱."""
    if (count := _count_before_all(wanted)) and _all_before_count(given):
        attempt.fail(Flaw.QUANTIFIER, count)


def _count_before_all(frame: Frame) -> Word | None:
    counts, alls = _scope_takers(frame)
    return next((count for count in counts if any(count.start < w.start for w in alls)), None)


def _all_before_count(frame: Frame) -> bool:
    counts, alls = _scope_takers(frame)
    return any(word.start < count.start for word in alls for count in counts)


def _scope_takers(frame: Frame) -> tuple[list[Word], list[Word]]:
    counts: list[Word] = []
    alls: list[Word] = []
    for argument in frame.arguments:
        phrase = argument.phrases[0]
        if argument.universal or phrase.quantified is Kind.ALL:
            alls += phrase.words[:1]
        elif phrase.content and (phrase.count or phrase.quantified is Kind.SOME):
            counts += phrase.words[:1] if phrase.quantified is not Kind.THIS else ()
    return counts, alls
