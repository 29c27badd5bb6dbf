"""What holds of a group need not hold of a member, nor the reverse."""

from yunhan.engine import wordlists
from yunhan.engine.lexical import units
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.frames import BE, Argument, Frame, Slot
from yunhan.engine.lexical.words import Word

_RESPECTIVELY = wordlists.words("constructions", "respectively")
_OTHERS = wordlists.words("constructions", "others")
_MUTUAL_NOUNS = wordlists.words("constructions", "mutual_nouns")


def check(attempt: Attempt, given: Frame, wanted: Frame) -> None:
    ours, theirs = given.find(Slot.SUBJECT), wanted.find(Slot.SUBJECT)
    if not ours or not theirs:
        return
    fewer = len(theirs.phrases) < len(ours.phrases)
    if fewer and not ours.universal and (joint := _joint(given, wanted)):
        attempt.fail(Flaw.ROLE, theirs.phrases[0].head, joint)
    # 除了张三，大家都来了 leaves someone out.
    if theirs.universal and _leaves_out(ours) and not _leaves_out(theirs):
        attempt.fail(Flaw.NUMBER, theirs.universal, ours.universal)
    # 他们每人买了三本 does not say what they bought in all.
    each = ours.phrases[0].quantifier
    if (
        each
        and each.text[0] == "每"
        and _is_whole_group(given, theirs)
        and (count := _count(wanted))
    ):
        attempt.fail(Flaw.NUMBER, count, each)


def _leaves_out(subject: Argument) -> bool:
    return any(word.text in _OTHERS for word in subject.content)


def _joint(given: Frame, wanted: Frame) -> Word | None:
    """The word by which the subjects act only together: 共买了五本, 分别, 是夫妻."""
    if given.verb in _MUTUAL_NOUNS:
        return given.predicate
    if not (value := wanted.find(Slot.OBJECT)):
        return None
    if given.verb == BE and (head := value.phrases[0].head) and head.text in _MUTUAL_NOUNS:
        return next((w for p in given.phrases() for w in p.content if w.text == head.text), None)
    adverb = next((word for word in given.adverbs if word.text in _RESPECTIVELY), None)
    return adverb or (_count(given) if _count(wanted) else None)


def _is_whole_group(given: Frame, subject: Argument) -> bool:
    topic, phrase = given.find(Slot.TOPIC), subject.phrases[0]
    return bool(topic and not subject.universal and topic.phrases[0].spelling == phrase.spelling)


def _count(frame: Frame) -> Word | None:
    """Things and money add up over a group. A distance or a time need not."""
    value = frame.find(Slot.OBJECT)
    if not value or not (quantity := value.phrases[0].quantity) or quantity.article:
        return None
    adds_up = units.counts(quantity.unit) or units.is_money(quantity.unit)
    return value.phrases[0].count if adds_up else None
