"""Putting a clause's frames in their plainest form, so that different wordings meet."""

from dataclasses import replace
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.lexical import slots
from yunhan.engine.lexical.frames import AT, BE, HAVE, Argument, Frame, Operator, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.signatures import Signature
from yunhan.engine.lexical.words import Part, Word

_FORGETTING = wordlists.words("constructions", "forgetting")
_RESULT_ENDINGS = wordlists.words("word_formation", "result_endings")
_OBTAINING = wordlists.words("constructions", "obtaining")
_LETTING = wordlists.words("constructions", "letting")
_NEARLY = tuple(wordlists.words("constructions", "nearly"))
_COMMENTING = wordlists.words("constructions", "commenting")
_GOING = wordlists.words("constructions", "going")


_CLASSES = {BE: "copula", HAVE: "have", AT: "located"}
_MEANINGS = {
    w: verb for verb, kind in _CLASSES.items() for w in wordlists.words("verb_classes", kind)
}
_LIGHT = wordlists.words("verb_classes", "light")
_UNDERGO = wordlists.words("verb_classes", "undergo")
_DISPOSING = wordlists.words("verb_classes", "result") | wordlists.words(
    "word_formation", "exhausting_endings", "result_endings"
)


def meaning(word: Word) -> str:
    return _MEANINGS.get(word.text) or word.text or word.stem


def settle(roots: list[Frame]) -> list[Frame]:
    settled = [_settle(frame) for frame in roots]
    for frame, following in pairwise(settled):
        if Aspect.SHARES_OBJECT in frame.aspects:
            frame.arguments += (a for a in following.arguments if not a.preverbal)
    return settled


def _settle(frame: Frame) -> Frame:
    if frame.complements:
        if _forgets_a_fact(frame):
            remembers = not frame.signature.denies  # 不记得他来过 leaves it open
            frame.signature = Signature.ENTAILING if remembers else Signature.FACTIVE
        elif _idly_negated(frame, frame.complements[0]):
            frame.signature = Signature.WISH
        elif frame.complements[0].verb in _COMMENTING and not frame.aspects:
            frame.aspects.add(Aspect.AIMED)  # 他去北京需要三小时 does not say that he went
        slots.pass_on_subject(frame, frame.complements[0])
    frame.complements = settle(frame.complements)
    if frame.verb:
        slots.assign_preverbal(frame)
        slots.assign_postverbal(frame)
    if len(frame.complements) == 1 and (plain := _without_carrier(frame, frame.complements[0])):
        return plain
    resultative = frame.verbal and len(frame.verb) == 2 and frame.verb[-1] in _RESULT_ENDINGS
    if resultative and frame.predicate:
        frame.predicate.stem = frame.predicate.stem or frame.verb[0]
    return _without_light_verb(frame)


def _idly_negated(frame: Frame, inner: Frame) -> bool:
    """差点没赶上 caught it, but 差点没摔倒 did not fall."""
    sought = inner.verb[-1:] in _RESULT_ENDINGS
    return frame.verb.startswith(_NEARLY) and bool(inner.negations) and not sought


def _forgets_a_fact(frame: Frame) -> bool:
    if frame.verb not in _FORGETTING:
        return False
    own_subject = any(each.personal for each in slots.unmarked(frame, preverbal=False))
    return own_subject or Aspect.EVER in frame.complements[0].aspects


def _without_carrier(frame: Frame, inner: Frame) -> Frame | None:
    """有人来了, 去上班, 写得好 and 没有他高 each state one thing with two predicates."""
    objects = [a for a in frame.arguments if not a.preverbal]
    outer = [a for a in frame.arguments if a.preverbal]
    if frame.verb in (HAVE, BE) and objects:
        for pivot in inner.arguments:
            if pivot.phrases is objects[-1].phrases:
                return _without_existential(frame, inner, pivot, outer)
    if frame.verb in _GOING and not objects and not inner.find(Slot.SUBJECT):
        return _merged(frame, inner, outer)
    if patient := _patient_of_letting(frame, inner):
        inner.aspects.add(Aspect.PASSIVE)
        return _merged(
            frame, inner, [replace(a, slot=Slot.OBJECT) if a is patient else a for a in outer]
        )
    if Aspect.MANNER in frame.aspects and inner.adjectival and frame.predicate and not objects:
        inner.adverbs.append(frame.predicate)
        return _merged(frame, inner, outer)
    return None


def _without_existential(
    frame: Frame, inner: Frame, pivot: Argument, outer: list[Argument]
) -> Frame | None:
    """`pivot` is the object of 有 or 是, and the subject of the predicate after it."""
    negated = frame.negations > 0
    describes_outer = inner.adjectival and outer and not inner.operators
    counted = any(p.count or p.quantified not in (Kind.NONE, Kind.THIS) for p in pivot.phrases)
    if describes_outer and negated and not counted and not inner.find(Slot.THAN):  # 没有他高
        pivot.slot = Slot.THAN
        return _merged(frame, inner, outer)
    if any(a.slot is Slot.SUBJECT and p.pronoun for a in outer for p in a.phrases):
        return None  # 我有个朋友很高
    if describes_outer and pivot.phrases[0].figure:  # 有十斤重
        pivot.slot, pivot.preverbal = Slot.OBJECT, False
        return _merged(frame, inner, outer)
    if negated and inner.negations and not pivot.personal and len(inner.operators) > 1:
        # 没有票不能进 states a condition, and no double negation.
        frame.operators.insert(0, Operator(Kind.UNREAD, frame.operators[0].word))
    pivot.negated, pivot.preverbal = negated, False
    topics = [replace(a, slot=Slot.TOPIC) if a.slot is Slot.SUBJECT else a for a in outer]
    return _merged(frame, inner, topics)


def _patient_of_letting(frame: Frame, inner: Frame) -> Argument | None:
    """The 衣服 of 衣服让雨淋湿了."""
    if frame.verb not in _LETTING or frame.by_a_person or inner.find(Slot.OBJECT):
        return None
    resultative = inner.predicate and len(inner.verb) > 1 and inner.verb[-1] in _DISPOSING
    return frame.find(Slot.SUBJECT) if resultative and Aspect.DONE in inner.aspects else None


def _merged(frame: Frame, inner: Frame, arguments: list[Argument]) -> Frame:
    if frame.negations % 2:
        for argument in inner.arguments:
            argument.negated = argument.negated or not argument.preverbal
    inner.arguments[:0] = arguments
    inner.operators[:0] = frame.operators
    inner.adverbs[:0] = frame.adverbs
    inner.links += frame.links
    inner.aspects |= frame.aspects
    return inner


def _without_light_verb(frame: Frame) -> Frame:
    """对账目进行调查 is 调查账目, and 受到老师的表扬 is 被老师表扬."""
    undergone = frame.verb in _UNDERGO and frame.verb not in _OBTAINING
    if (
        frame.verb in _LIGHT
        and len(frame.complements) == 1
        and not slots.unmarked(frame, preverbal=False)
    ):
        inner = _merged(frame, frame.complements[0], frame.arguments)
        _promote_party(inner)
        return inner
    action = frame.find(Slot.OBJECT)
    if not (frame.verb in _LIGHT or undergone) or not action or len(action.phrases) > 1:
        return frame
    phrase = action.phrases[0]
    if not phrase.head or phrase.count or action.preverbal:
        return frame
    frame.arguments.remove(action)
    frame.predicate, frame.verb = phrase.head, phrase.head.text
    nouns = [word for word in phrase.modifiers if word.part is Part.NOUN]
    frame.adverbs += (word for word in phrase.modifiers if word.part is not Part.NOUN)
    if undergone and (subject := frame.find(Slot.SUBJECT)):
        subject.slot = Slot.OBJECT
    _promote_party(frame)
    if nouns:
        slot = Slot.SUBJECT if undergone else Slot.TOPIC if frame.find(Slot.OBJECT) else Slot.OBJECT
        frame.arguments.append(
            Argument([Phrase(nouns[-1], nouns[:-1], words=nouns)], slot, marked=undergone)
        )
    return frame


def _promote_party(frame: Frame) -> None:
    if (party := frame.find(Slot.PARTY)) and not frame.find(Slot.OBJECT):
        party.slot = Slot.OBJECT
