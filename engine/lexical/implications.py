"""Statements that follow from a frame's wording alone: 红苹果 has it that 苹果是红的."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import dimensions, rewordings
from yunhan.engine.lexical.frames import AT, BE, HAVE, SETTINGS, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.modality import is_order
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part, Word

_INTENSIONAL = wordlists.words("constructions", "intensional")
_RECEIVING = wordlists.words("constructions", "receiving")
_RESULTS = wordlists.words("verb_classes", "result")
_HYPERBOLES = wordlists.words("constructions", "hyperboles")
_POSTURES = wordlists.words("verb_classes", "posture")
_GIVING = wordlists.words("verb_classes", "give")
_PRIVATIVES = wordlists.words("privatives")


def implied(statement: Statement) -> Iterator[Statement]:
    frame = statement.frame
    if not statement.positive:
        return
    yield from (replace(statement, frame=each) for each in rewordings.looser(frame))
    if statement.modality or is_order(statement) or Aspect.FRAGMENT in frame.aspects:
        return
    settings = [
        a if a.inherited else replace(a, inherited=True)
        for a in frame.arguments
        if a.slot in SETTINGS
    ]
    derived = (
        *_from_arguments(frame, settings),
        _whereabouts(frame, settings),
        _presence(frame),
        dimensions.unnamed(frame),
        *_outcomes(frame, settings),
        _inverted(frame, settings),
    )
    yield from (Statement(each, True, (), ()) for each in derived if each)


def _from_arguments(frame: Frame, settings: list[Argument]) -> Iterator[Frame]:
    subject = frame.find(Slot.SUBJECT)
    unreal = not frame.signature.affirms or frame.verb in _INTENSIONAL
    for argument in frame.arguments:
        intended = unreal and argument.slot is not Slot.SUBJECT
        if argument.inherited or argument.disjunctive or intended or argument.slot is Slot.TIME:
            continue
        around = [each for each in settings if each.phrases is not argument.phrases]
        if subject and argument is not subject:
            around.append(replace(subject, slot=Slot.TOPIC, inherited=True))
        particular = (p for p in argument.phrases if p.head and p.quantified is not Kind.ALL)
        for each in (each for phrase in particular for each in _from_phrase(phrase, around)):
            if each.verb == BE and frame.predicate:
                each.describers = [frame.predicate]  # 收了三筐梨, so 收的梨 is 三筐
            each.aspects.add(Aspect.DERIVED)
            yield each


def _whereabouts(frame: Frame, settings: list[Argument]) -> Frame | None:
    """他在公园跑步 puts him in the park, and 把书放在桌上 the book on the table."""
    place = frame.find(Slot.PLACE)
    if not place or place.inherited or frame.verb == AT:
        return None
    mover = (not place.preverbal and frame.find(Slot.OBJECT)) or frame.find(Slot.SUBJECT)
    if not mover or not (place.marked or Aspect.DONE in frame.aspects):
        return None
    times = [argument for argument in settings if argument.slot is Slot.TIME]
    return Frame(
        AT,
        None,
        [replace(mover, slot=Slot.SUBJECT), place, *times],
        aspects={Aspect.DERIVED, Aspect.EVER},
    )


def _presence(frame: Frame) -> Frame | None:
    """墙上挂着一幅画 has it that 墙上有一幅画."""
    posed = frame.verb in _POSTURES and frame.find(Slot.OBJECT) and not frame.by_a_person
    if not posed or not frame.aspects & {Aspect.ONGOING, Aspect.DONE}:
        return None
    return Frame(HAVE, None, frame.arguments, aspects={Aspect.DERIVED})


def _inverted(frame: Frame, settings: list[Argument]) -> Frame | None:
    """北京是首都 has it that 首都是北京."""
    subject, other = frame.find(Slot.SUBJECT), frame.find(Slot.OBJECT)
    if frame.verb != BE or not subject or not other or not other.phrases[0].head:
        return None
    phrases = (*subject.phrases, *other.phrases)
    if len(phrases) > 2 or not any(p.head and p.head.pos is Pos.NAME for p in phrases):
        return None
    arguments = [
        replace(other, slot=Slot.SUBJECT, preverbal=True),
        replace(subject, slot=Slot.OBJECT, preverbal=False),
    ]
    return Frame(BE, frame.predicate, arguments + settings, aspects={Aspect.DERIVED, Aspect.EVER})


def _outcomes(frame: Frame, settings: list[Argument]) -> Iterator[Frame]:
    """What becomes of the object: 刮倒了牌子 has it 倒, and what is given to someone they get."""
    verb, thing, party = frame.predicate, frame.find(Slot.OBJECT), frame.find(Slot.PARTY)
    if not verb or not thing or not frame.aspects & {Aspect.DONE, Aspect.EVER, Aspect.PASSIVE}:
        return
    aspects = {Aspect.DERIVED, Aspect.DONE}
    if len(verb.text) == 2 and verb.text[1] in _RESULTS and verb.text not in _HYPERBOLES:
        result = Word(verb.text[1], verb.start + 1, Pos.VERB, part=Part.VERB)
        yield Frame(
            result.text, result, [replace(thing, slot=Slot.SUBJECT), *settings], aspects=aspects
        )
    if party and (frame.verb in _GIVING or (party.marked and frame.verb + "给" in _GIVING)):
        givers = [replace(a, slot=Slot.SOURCE) for a in frame.arguments if a.slot is Slot.SUBJECT]
        arguments = [replace(party, slot=Slot.SUBJECT), thing, *givers, *settings]
        for got in sorted(_RECEIVING):
            yield Frame(got, verb, arguments, aspects=aspects, describers=[verb])


def _from_phrase(phrase: Phrase, around: list[Argument]) -> Iterator[Frame]:
    if any(word.text in _PRIVATIVES for word in phrase.modifiers):
        return
    yield Frame(
        HAVE,
        None,
        [Argument([phrase], Slot.OBJECT), *around],
        aspects=set() if phrase.count else {Aspect.EVER},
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
                aspects={Aspect.EVER},
            )
        elif _owns(phrase, word):
            owner = Phrase(word, phrase.modifiers[:index], words=phrase.modifiers[: index + 1])
            owned = replace(phrase, modifiers=phrase.modifiers[index + 1 :], count=None)
            yield Frame(
                HAVE,
                None,
                [Argument([owner], Slot.SUBJECT, preverbal=True), Argument([owned])],
                aspects={Aspect.EVER},
            )


def _owns(phrase: Phrase, word: Word) -> bool:
    if word.part is not Part.NOUN or word not in phrase.words[:-1]:
        return False
    if any(each.part is Part.VERB for each in phrase.modifiers):
        return False
    return phrase.words[phrase.words.index(word) + 1].part is Part.DE or word.pos is Pos.PRONOUN
