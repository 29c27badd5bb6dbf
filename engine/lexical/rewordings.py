"""Statements that follow from a frame's wording alone: 红苹果 has it that 苹果是红的."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.predicates import AT, BE, HAVE
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part, Word

_PRIVATIVES = wordlists.words("privatives")
_SETTINGS = (Slot.TIME, Slot.PLACE, Slot.TOPIC)


def equivalent(statement: Statement) -> Iterator[Statement]:
    """The same statement in another shape."""
    frame = statement.frame
    subject, other = frame.find(Slot.SUBJECT), frame.find(Slot.OBJECT) or frame.find(Slot.PLACE)
    if not subject or not other or len(other.phrases) > 1 or frame.verb not in (BE, AT):
        return
    phrase = other.phrases[0]
    if phrase.head and phrase.modifiers and not phrase.count and not phrase.quantifier:
        # A 是 B 的丈夫 and A 在 B 的东边 relate A to B, and such a relation may have a converse.
        owner = Phrase(phrase.modifiers[-1], phrase.modifiers[:-1], words=phrase.modifiers)
        rest = [argument for argument in frame.arguments if argument is not other]
        arguments = [*rest, Argument([owner], Slot.OBJECT, preverbal=True)]
        yield replace(
            statement,
            frame=replace(frame, verb=phrase.head.text, predicate=phrase.head, arguments=arguments),
        )


def implied(statement: Statement) -> Iterator[Statement]:
    frame = statement.frame
    if statement.modality or not statement.positive:
        return
    settings = [replace(a, inherited=True) for a in frame.arguments if a.slot in _SETTINGS]
    subject = frame.find(Slot.SUBJECT)
    for argument in frame.arguments:
        intended = argument.slot is not Slot.SUBJECT and frame.signature[0] != "+"
        if argument.inherited or argument.disjunctive or intended or argument.slot is Slot.TIME:
            continue
        around = [each for each in settings if each.phrases is not argument.phrases]
        if subject and argument is not subject:
            around.append(replace(subject, slot=Slot.TOPIC, inherited=True))
        for phrase in argument.phrases:
            if phrase.head and not (phrase.quantifier and phrase.quantifier.kind == "all"):
                for each in _from_phrase(phrase, around):
                    each.aspects.add("derived")
                    yield Statement(each, True, (), ())
    place = frame.find(Slot.PLACE)
    if (
        subject
        and place
        and not place.inherited
        and frame.verb != AT
        and (place.marked or "done" in frame.aspects)
    ):
        mover = frame.find(Slot.OBJECT) if not place.preverbal else None
        arguments = [replace(mover, slot=Slot.SUBJECT) if mover else subject, place]
        yield Statement(
            Frame(
                AT,
                None,
                arguments + [a for a in settings if a.slot is Slot.TIME],
                aspects={"derived", "ever"},
            ),
            True,
            (),
            (),
        )
    if (
        frame.verb == BE
        and subject
        and (other := frame.find(Slot.OBJECT))
        and other.phrases[0].head
    ):
        unique = other.phrases[0].head.pos is Pos.NAME or any(
            w.part is Part.DE for w in other.phrases[0].words
        )
        if unique:
            arguments = [
                replace(other, slot=Slot.SUBJECT, preverbal=True),
                replace(subject, slot=Slot.OBJECT, preverbal=False),
            ]
            yield Statement(
                Frame(BE, frame.predicate, arguments + settings, aspects={"derived", "ever"}),
                True,
                (),
                (),
            )


def _from_phrase(phrase: Phrase, around: list[Argument]) -> Iterator[Frame]:
    if any(word.text in _PRIVATIVES for word in phrase.modifiers):
        return
    yield Frame(
        HAVE,
        None,
        [Argument([phrase], Slot.OBJECT), *around],
        aspects={"ever"} if not phrase.count else set(),
    )
    if phrase.count:
        things = replace(phrase, count=None)
        amount = Phrase(None, count=phrase.count, words=[phrase.count])
        yield Frame(
            BE,
            None,
            [Argument([things], Slot.SUBJECT, preverbal=True), Argument([amount]), *around],
        )
    for index, word in enumerate(phrase.modifiers):
        following = phrase.content[index + 1]
        if word.part is Part.ADJECTIVE and not word.negated and following is phrase.head:
            rest = replace(phrase, modifiers=phrase.modifiers[:index], count=None)
            yield Frame(
                word.text,
                word,
                [Argument([rest], Slot.SUBJECT, preverbal=True), *around],
                aspects={"ever"},
            )
        elif _owns(phrase, word):
            owner = Phrase(word, phrase.modifiers[:index], words=phrase.modifiers[: index + 1])
            owned = replace(phrase, modifiers=phrase.modifiers[index + 1 :], count=None)
            yield Frame(
                HAVE,
                None,
                [Argument([owner], Slot.SUBJECT, preverbal=True), Argument([owned])],
                aspects={"ever"},
            )


def _owns(phrase: Phrase, word: Word) -> bool:
    if (
        word.part is not Part.NOUN
        or word not in phrase.words[:-1]
        or any(w.part is Part.VERB for w in phrase.modifiers)
    ):
        return False
    return phrase.words[phrase.words.index(word) + 1].part is Part.DE or word.pos is Pos.PRONOUN
