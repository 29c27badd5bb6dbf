"""One statement in other shapes, so that different wordings meet."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import dimensions
from yunhan.engine.lexical.frames import AT, BE, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part

_PRIVATIVES = wordlists.words("privatives")
_IMPLIED = wordlists.words("scales", "implied")
_STATURE = wordlists.words("scales", "stature")
_ANY_SCALE = wordlists.words("constructions", "more", "less") | {"轻"}
_CHANGES = wordlists.kinds("changes")
_REALISING = wordlists.words("verb_classes", "realise")


def equivalent(statement: Statement) -> Iterator[Statement]:
    """The same statement in other shapes."""
    for reshape in _OF_COPULAS if statement.frame.verb == BE else (_as_relation, _as_same_word):
        if frame := reshape(statement.frame):
            yield replace(
                statement, frame=replace(frame, aspects=frame.aspects | {Aspect.RESHAPED})
            )


def _value(frame: Frame) -> tuple[Phrase, list[Argument]] | None:
    """The frame's one object or place, and its other arguments."""
    value = frame.find(Slot.OBJECT) or frame.find(Slot.PLACE)
    if not value or len(value.phrases) > 1 or value.only or (value.preverbal and not value.marked):
        return None
    phrase = value.phrases[0]
    if not phrase.head or phrase.quantifier or (phrase.quantity and not phrase.quantity.article):
        return None
    return phrase, [argument for argument in frame.arguments if argument is not value]


def _as_relation(frame: Frame) -> Frame | None:
    """A 是 B 的丈夫 and A 在 B 的东边 relate A to B, and such a relation may have a converse."""
    place = frame.find(Slot.PLACE)
    dwells = place and not place.preverbal and place.marked and not frame.find(Slot.OBJECT)
    dwells = dwells or (frame.verb.startswith("住") and not frame.find(Slot.OBJECT))
    if not (frame.verb in (BE, AT) or dwells) or not (value := _value(frame)):
        return None
    phrase, rest = value
    owned = phrase.modifiers and phrase.modifiers[-1].part is Part.NOUN
    if not phrase.head or not owned or any(word.text in _PRIVATIVES for word in phrase.modifiers):
        return None
    owner = Phrase(phrase.modifiers[-1], phrase.modifiers[:-1], words=phrase.modifiers)
    arguments = [*rest, Argument([owner], Slot.OBJECT, preverbal=True)]
    how = [frame.predicate] if dwells and frame.predicate and frame.verb != AT else []
    return replace(
        frame,
        verb=phrase.head.text,
        predicate=phrase.head,
        arguments=arguments,
        adverbs=[*frame.adverbs, *how],
    )


def _as_property(frame: Frame) -> Frame | None:
    """是圆形的 is 圆形, whether the tagger saw a noun or an adjective."""
    if frame.verb != BE or not (value := _value(frame)):
        return None
    phrase, rest = value
    if phrase.modifiers or not phrase.head:
        return None
    return replace(frame, verb=phrase.head.text, predicate=phrase.head, arguments=rest)


def _as_count(frame: Frame) -> Frame | None:
    """他买的书超过十本 is 他买了超过十本书."""
    subject, value = frame.find(Slot.SUBJECT), frame.find(Slot.OBJECT)
    if frame.verb != BE or not subject or not value or not value.phrases[0].figure:
        return None
    phrase = subject.phrases[0]
    if len(phrase.relatives) != 1 or phrase.relatives[0].operators:
        return None
    clause = phrase.relatives[0]
    *arguments, noun = clause.arguments
    outer = [argument for argument in frame.arguments if argument not in (subject, value)]
    counted = replace(noun.phrases[0], count=value.phrases[0].count)
    doer = phrase.person and noun.slot is Slot.SUBJECT
    if (not doer and not clause.find(Slot.SUBJECT)) or (noun.slot is Slot.SUBJECT and not doer):
        outer = [replace(a, slot=Slot.SUBJECT) if a.slot is Slot.TOPIC else a for a in outer]
    counting = Argument([counted], Slot.SUBJECT if doer else Slot.OBJECT, only=value.only)
    return replace(clause, arguments=[*outer, *arguments, counting], aspects=frame.aspects)


def _as_action(frame: Frame) -> Frame | None:
    """深化医疗改革 is a case of 改革医疗, and 问题得到解决 of 解决问题."""
    if frame.verb not in _REALISING or not (value := _value(frame)) or not (head := value[0].head):
        return None
    phrase, arguments = value
    nouns = [word for word in phrase.modifiers if word.part is Part.NOUN]
    if nouns:
        arguments.append(Argument([Phrase(nouns[-1], nouns[:-1], words=nouns)]))
    adverbs = [*frame.adverbs, *(word for word in phrase.modifiers if word not in nouns)]
    return replace(
        frame,
        verb=head.text,
        predicate=replace(head, part=Part.VERB),
        arguments=arguments,
        adverbs=adverbs,
        complements=[],
        aspects=frame.aspects | {Aspect.RESHAPED},
    )


def _as_quality(frame: Frame) -> Frame | None:
    """这是一项复杂的工程 has it that 这很复杂."""
    if frame.verb != BE or not (value := _value(frame)):
        return None
    qualities = [word for word in value[0].modifiers if word.part is not Part.NOUN]
    if len(qualities) != 1 or (quality := qualities[0]).part is not Part.ADJECTIVE:
        return None
    if quality.negated or quality.text in _PRIVATIVES or len(quality.text) == 1:
        return None
    aspects = frame.aspects | {Aspect.RESHAPED}
    return replace(frame, verb=quality.text, predicate=quality, arguments=value[1], aspects=aspects)


def _as_same_word(frame: Frame) -> Frame | None:
    return None if frame.verb.endswith("完") else _as_one_word(frame)


def _as_plain_word(frame: Frame) -> Frame | None:
    """吃完饭 is a case of 吃饭, and not the reverse."""
    joined = _as_one_word(frame) if frame.verb.endswith("完") else None
    return joined and replace(joined, aspects=frame.aspects | {Aspect.RESHAPED})


def _as_one_word(frame: Frame) -> Frame | None:
    """充了电 is 充电."""
    verb = frame.predicate
    if (
        not verb
        or len(verb.stem or verb.text) != 1
        or frame.verb == BE
        or not (value := _value(frame))
    ):
        return None
    head = value[0].head
    if not head or value[0].modifiers or len(head.text) > 1 or (head.person and value[0].count):
        return None
    joined = replace(verb, stem="")
    return replace(
        frame,
        verb=(verb.stem or verb.text) + head.text,
        predicate=joined,
        arguments=value[1],
        absorbed=head,
    )


def _without_respect(frame: Frame) -> Frame | None:
    """这家店价格便宜 is 这家店便宜, as the adjective implies the noun."""
    subject = frame.find(Slot.SUBJECT) if frame.adjectival else None
    if not subject or len(subject.phrases) > 1:
        return None
    phrase = subject.phrases[0]
    if not phrase.head or phrase.head.text not in _IMPLIED or not phrase.modifiers:
        return None
    if frame.verb in _ANY_SCALE and phrase.head.text not in _STATURE:
        return None  # 价格高 is not 高
    arguments = dimensions.of_the_owner(frame, subject)
    return replace(frame, arguments=arguments, aspects=frame.aspects | {Aspect.RESHAPED})


def _as_change(frame: Frame) -> Frame | None:
    """物价涨幅是3% is 物价涨了3%."""
    subject = frame.find(Slot.SUBJECT) if frame.verb == BE else None
    if not subject or not (head := (phrase := subject.phrases[0]).head) or not phrase.modifiers:
        return None
    if not (verb := _CHANGES.get(head.text)):
        return None
    arguments = dimensions.of_the_owner(frame, subject)
    predicate = replace(head, text=verb, part=Part.VERB, pos=Pos.VERB)
    return replace(frame, verb=verb, predicate=predicate, arguments=arguments)


_OF_COPULAS = (_as_relation, _as_property, _as_same_word, _as_count, _as_change, dimensions.named)


def looser(frame: Frame) -> Iterator[Frame]:
    """Shapes that say less, and so follow only from an affirmation."""
    return filter(
        None,
        (_as_action(frame), _as_quality(frame), _as_plain_word(frame), _without_respect(frame)),
    )
