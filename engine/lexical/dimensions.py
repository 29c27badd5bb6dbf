"""Ways to state a measurement: 重五公斤, 重量是五公斤, and plainly 五公斤."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.lexical import units
from yunhan.engine.lexical.frames import BE, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import REWORDED, Tie
from yunhan.engine.lexical.words import Part
from yunhan.kb.kinship import Kinship

_DIMENSION_ENDINGS = wordlists.words("word_formation", "dimension_endings")


def measures(frame: Frame) -> bool:
    """Whether the frame gives its subject a bare figure with a unit."""
    value = frame.find(Slot.OBJECT) or frame.find(Slot.EXTENT)
    quantity = value.phrases[0].quantity if value and not value.phrases[0].content else None
    return quantity is not None and not units.counts(quantity.unit) and not frame.find(Slot.THAN)


def named(frame: Frame) -> Frame | None:
    """桌子的宽度是一米, with 宽度 as its predicate."""
    subject = frame.find(Slot.SUBJECT)
    if not subject or not measures(frame):
        return None
    phrase = subject.phrases[0]
    if frame.verb == BE and phrase.head and phrase.modifiers and len(subject.phrases) == 1:
        arguments = of_the_owner(frame, subject)
        return replace(frame, verb=phrase.head.text, predicate=phrase.head, arguments=arguments)
    return None


def of_the_owner(frame: Frame, subject: Argument) -> list[Argument]:
    """The frame's arguments, with 桌子 in place of the subject 桌子的宽度."""
    phrase = subject.phrases[0]
    *modifiers, head = phrase.modifiers
    owner = Phrase(head, modifiers, phrase.count, phrase.quantifier, phrase.modifiers)
    return [replace(a, phrases=[owner]) if a is subject else a for a in frame.arguments]


def unnamed(frame: Frame) -> Frame | None:
    """电影长九十分钟 has it that the film is ninety minutes."""
    adjective = frame.predicate is not None and frame.predicate.part is Part.ADJECTIVE
    if adjective and measures(frame) and Aspect.DONE not in frame.aspects:
        return replace(frame, verb=BE, predicate=None, aspects=frame.aspects | {Aspect.DERIVED})
    return None


def alike(meanings: Meanings, first: Frame, second: Frame) -> Tie | None:
    """Two measurements of one dimension, named by an adjective or by its noun."""
    one, other = first.predicate, second.predicate
    if not (one and other and measures(first) and measures(second)):
        return None
    if Aspect.DONE in first.aspects | second.aspects:
        return None  # 长了五厘米 is a change
    if tie := meanings.link(one, other, Kinship.ATTRIBUTE, Kinship.VALUE):
        return tie
    short, long = sorted((one.text, other.text), key=len)
    derived = (long[:-1] == short and long[-1:] in _DIMENSION_ENDINGS) or long == "全" + short
    return REWORDED if short and derived else None
