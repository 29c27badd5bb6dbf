"""The roles of the nouns that no preposition marks, from where they stand around their verb."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical import units
from yunhan.engine.lexical.frames import AT, BE, HAVE, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect
from yunhan.engine.lexical.signatures import SIGNATURES, Signature

_PREPOSITION_ENDINGS = wordlists.words("word_formation", "preposition_endings")
_INSTRUMENTAL = wordlists.words("constructions", "instrumental")
_ARRIVING = wordlists.words("constructions", "arriving")
_AFTER_VERBS = wordlists.words("constructions", "after_verbs")
_AMOUNT = wordlists.words("verb_classes", "amount")
_ENDINGS = {word: Slot(wordlists.kinds("prepositions")[word]) for word in _AFTER_VERBS}
_MOTION = wordlists.words("verb_classes", "motion")
_OCCASIONS = wordlists.words("measures", "event")


def unmarked(frame: Frame, *, preverbal: bool) -> list[Argument]:
    return [
        argument
        for argument in frame.arguments
        if argument.preverbal == preverbal and not argument.marked and argument.slot is Slot.OBJECT
    ]


def pass_on_subject(frame: Frame, complement: Frame) -> None:
    """In 让他走 and 知道他来了 the noun between the verbs is the second one's subject."""
    between = [a for a in frame.arguments if not a.preverbal and a.slot is Slot.OBJECT]
    if not between or unmarked(complement, preverbal=True) or not complement.predicate:
        return
    if frame.signature in (Signature.SPEECH, Signature.FACTIVE):
        moved = [a for a in frame.arguments if not a.preverbal]
        frame.arguments = [a for a in frame.arguments if a.preverbal]
    elif _is_pivot(frame, between[-1].phrases[-1], complement):
        moved = between[-1:]
    else:
        return
    complement.arguments[:0] = [replace(a, preverbal=True, negated=False) for a in moved]


def _is_pivot(frame: Frame, noun: Phrase, complement: Frame) -> bool:
    """Whether the first verb's object does what the second says: 请他吃饭, but not 用刀切菜."""
    if Aspect.ONGOING in frame.aspects:
        return False
    if frame.verb == HAVE:
        return True
    if noun.count and not noun.head:
        return False
    listed = (
        frame.verb in SIGNATURES and frame.verb not in _MOTION and frame.verb not in _INSTRUMENTAL
    )
    if listed or complement.adjectival or complement.verb == BE:
        return True
    parsed_so = noun.head is not None and noun.head.dependency is Dependency.SUBJECT
    return parsed_so and (noun.person or not unmarked(frame, preverbal=True))


def assign_preverbal(frame: Frame) -> None:
    bare = unmarked(frame, preverbal=True)
    for argument in bare[1:]:
        phrase = argument.phrases[0]
        measured = phrase.quantity and not units.counts(phrase.quantity.unit)
        if measured and phrase.figure and not argument.universal:
            argument.slot = Slot.EXTENT
    bare = [argument for argument in bare if argument.slot is Slot.OBJECT]
    for argument in bare:
        argument.slot = Slot.TOPIC
    if not bare:
        return
    last = bare[-1]
    means_any = last.universal and (last.phrases[0].count or last.phrases[0].indefinite)
    if Aspect.PASSIVE in frame.aspects:
        last.slot = Slot.OBJECT
    elif (
        means_any and len(bare) == 1 and frame.verb == HAVE and not unmarked(frame, preverbal=False)
    ):
        last.slot = Slot.OBJECT  # 一个人也没有
    elif means_any and len(bare) > 1 and not unmarked(frame, preverbal=False):
        last.slot, bare[-2].slot = Slot.OBJECT, Slot.SUBJECT  # 他什么都不怕
    else:
        _agent(frame, bare).slot = Slot.SUBJECT


def _agent(frame: Frame, bare: list[Argument]) -> Argument:
    """The last noun before the verb, or the person in 她数学考了满分."""
    people = [argument for argument in bare if argument.phrases[-1].person]
    if bare[-1].only and not bare[-1].phrases[0].count:  # 我们组只有老周懂
        return bare[-1]
    return people[-1] if people and frame.action else bare[-1]


def assign_postverbal(frame: Frame) -> None:
    _time_as_value(frame)
    if not (bare := unmarked(frame, preverbal=False)):
        return
    first = bare[0].phrases[-1]
    if len(bare) > 1 and bare[-1].phrases[0].figure:
        _attach_figure(frame, bare)
    if first.figure and (frame.verb in _AMOUNT or frame.verb in (HAVE, AT)):
        frame.verb = BE
    verb = frame.verb
    if verb == AT or verb in _MOTION:
        if not (first.count and verb in _ARRIVING):
            bare[0].slot = Slot.PLACE
    elif frame.predicate and _ends_in_preposition(frame, bare):
        frame.predicate.stem = frame.predicate.stem or verb[:-1]
        bare[0].slot = _ENDINGS[verb[-1]]
    elif len(bare) > 1:
        bare[0].slot = Slot.PARTY


def _time_as_value(frame: Frame) -> None:
    """会议在三点 is 会议是三点, where the time is the object."""
    last = frame.arguments[-1] if frame.arguments else None
    if not last or last.slot is not Slot.TIME or last.preverbal:
        return
    if frame.verb == AT:
        frame.verb = BE
    if frame.verb == BE and not unmarked(frame, preverbal=False):
        last.slot = Slot.OBJECT


def _attach_figure(frame: Frame, bare: list[Argument]) -> None:
    """有邮票36张 is 有36张邮票. Takes the figure out of `bare`, unless it is a second object."""
    counted, figure = bare[-2].phrases[-1], bare[-1].phrases[0]
    if counted.head and counted.person and counted.head.pos is not Pos.NOUN:
        return  # 给我五元
    last = bare.pop()
    if counted.count or (figure.quantity and figure.quantity.unit in _OCCASIONS):
        last.slot = Slot.EXTENT
    else:
        counted.count, counted.words = figure.count, counted.words + figure.words
        bare[-1].phrases += last.phrases[1:]
        frame.arguments.remove(last)


def _ends_in_preposition(frame: Frame, bare: list[Argument]) -> bool:
    """The 到 of 涨到五元 marks a goal, but that of 买到票 only a result."""
    verb = frame.verb
    if len(verb) < 2 or verb[-1] not in _ENDINGS:
        return False
    if verb[-1] in _PREPOSITION_ENDINGS:
        return True
    other_object = len(bare) > 1 or frame.find(Slot.OBJECT) is not bare[0]
    written_apart = bool(frame.predicate and frame.predicate.stem)
    return written_apart and (other_object or bare[0].phrases[-1].figure)
