"""Ways to state a measurement: 重五公斤, 重量是五公斤, and plainly 五公斤."""

from dataclasses import replace

from yunhan.engine.lexical import units
from yunhan.engine.lexical.frames import Frame, Phrase, Slot
from yunhan.engine.lexical.meanings import Meanings, Tie
from yunhan.engine.lexical.predicates import BE
from yunhan.engine.lexical.words import Part
from yunhan.kb.paths import Kinship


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
        owner = Phrase(
            phrase.modifiers[-1],
            phrase.modifiers[:-1],
            phrase.count,
            phrase.quantifier,
            phrase.modifiers,
        )
        arguments = [replace(a, phrases=[owner]) if a is subject else a for a in frame.arguments]
        return replace(frame, verb=phrase.head.text, predicate=phrase.head, arguments=arguments)
    return None


def unnamed(frame: Frame) -> Frame | None:
    """电影长九十分钟 has it that the film is ninety minutes."""
    adjective = frame.predicate is not None and frame.predicate.part is Part.ADJECTIVE
    if adjective and measures(frame) and "done" not in frame.aspects:
        return replace(frame, verb=BE, predicate=None, aspects=frame.aspects | {"derived"})
    return None


def alike(meanings: Meanings, first: Frame, second: Frame) -> Tie | None:
    """Two measurements of one dimension, named by an adjective or by its noun."""
    one, other = first.predicate, second.predicate
    if (
        not (one and other and measures(first) and measures(second))
        or "done" in first.aspects | second.aspects
    ):
        return None
    if tie := meanings.link(one, other, Kinship.ATTRIBUTE, Kinship.VALUE):
        return tie
    short, long = sorted((one.text, other.text), key=len)
    return (
        Tie("synonym", "construction")
        if short and long in (short + "度", short + "量", short + "期", "全" + short)
        else None
    )
