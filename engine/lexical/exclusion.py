"""When two opposed words make two statements exclusive: 喜欢游泳 does not exclude 喜欢滑雪."""

from collections.abc import Sequence

from yunhan.engine import wordlists
from yunhan.engine.lexical.amounts import Date, Quantity
from yunhan.engine.lexical.attempts import Match
from yunhan.engine.lexical.frames import Argument, Frame, Slot
from yunhan.engine.lexical.predicates import AT, BE
from yunhan.engine.lexical.words import Part

_ONCE = wordlists.words("verb_classes", "once")
_SITUATING = (Slot.PLACE, Slot.TIME, Slot.SOURCE, Slot.GOAL)


def excludes(
    given: Frame, wanted: Frame, clash: Match, arguments: Sequence[tuple[Argument, Argument]]
) -> bool:
    """The frames agree in all but `clash`, which lies in `arguments` if it lies in any."""
    repeatable = "ever" in given.aspects or "ever" in wanted.aspects
    if isinstance(clash.wanted.amount, Quantity):
        return all(
            len(first.phrases) == len(second.phrases) or not _alike(first)
            for first, second in arguments
        )
    if not arguments:
        return not repeatable and _same_time(given, wanted)
    first, second = arguments[0]
    if len(first.phrases) > 1 or (
        first.slot is Slot.SUBJECT and not isinstance(clash.wanted.amount, Date)
    ):
        return False
    if isinstance(clash.wanted.amount, Date):
        return not repeatable
    is_head = clash.wanted is second.phrases[0].head
    if first.slot in _SITUATING and is_head:
        stem = given.predicate.stem if given.predicate else ""
        return given.verb == AT or given.verb in _ONCE or stem in _ONCE or "cleft" in given.aspects
    if given.verb == BE:
        return not first.preverbal and _same_time(given, wanted)
    # 买了一件红毛衣 and 买了一件蓝毛衣 may both be true, but 给公司带来积极影响 is one effect.
    return (
        clash.wanted.part is Part.ADJECTIVE
        and clash.tie.relation in ("antonym", "negates")
        and not first.phrases[0].count
    )


def _alike(argument: Argument) -> bool:
    """Whether a list counts the same thing more than once, as in 3个苹果和5个苹果."""
    heads = [phrase.head.text for phrase in argument.phrases if phrase.head]
    return len(set(heads)) < len(heads)


def _same_time(given: Frame, wanted: Frame) -> bool:
    """What was so formerly may be otherwise now."""
    words = [
        *given.adverbs,
        *(w for a in given.arguments if a.slot is Slot.TIME for p in a.phrases for w in p.content),
    ]
    former = any(
        word.text
        in (
            "以前",
            "过去",
            "原来",
            "本来",
            "原本",
            "从前",
            "当时",
            "起初",
            "小时候",
            "有时",
            "有时候",
            "偶尔",
        )
        for word in words
    )
    return not former or bool(wanted.find(Slot.TIME) or wanted.adverbs)
