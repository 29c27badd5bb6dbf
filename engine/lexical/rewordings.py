"""Statements that follow from a frame's wording alone: 红苹果 has it that 苹果是红的."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import dimensions
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.modality import is_order
from yunhan.engine.lexical.predicates import AT, BE, HAVE
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part, Word

_PRIVATIVES = wordlists.words("privatives")
_RESULTS = wordlists.words("verb_classes", "result")
_REALISING = wordlists.words("verb_classes", "realise")
_GIVING = wordlists.words("verb_classes", "give")
_SETTINGS = (Slot.TIME, Slot.PLACE, Slot.TOPIC)


def equivalent(statement: Statement) -> Iterator[Statement]:
    """The same statement in other shapes."""
    for reshape in (_as_relation, _as_property, _as_one_word, _as_count, dimensions.named):
        if frame := reshape(statement.frame):
            yield replace(statement, frame=replace(frame, aspects=frame.aspects | {"reshaped"}))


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
    if not (
        frame.verb in (BE, AT)
        or (not frame.find(Slot.OBJECT) and frame.find(Slot.PLACE) and frame.verb.startswith("住"))
    ) or not (value := _value(frame)):
        return None
    phrase, rest = value
    if (
        not phrase.head
        or not phrase.modifiers
        or phrase.modifiers[-1].part is not Part.NOUN
        or any(word.text in _PRIVATIVES for word in phrase.modifiers)
    ):
        return None
    owner = Phrase(phrase.modifiers[-1], phrase.modifiers[:-1], words=phrase.modifiers)
    arguments = [*rest, Argument([owner], Slot.OBJECT, preverbal=True)]
    return replace(frame, verb=phrase.head.text, predicate=phrase.head, arguments=arguments)


def _as_property(frame: Frame) -> Frame | None:
    """是圆形的 is 圆形, whether the tagger saw a noun or an adjective."""
    if (
        frame.verb != BE
        or not (value := _value(frame))
        or value[0].modifiers
        or not (head := value[0].head)
    ):
        return None
    return replace(frame, verb=head.text, predicate=head, arguments=value[1])


def _as_count(frame: Frame) -> Frame | None:
    """他买的书超过十本 is 他买了超过十本书."""
    subject, value = frame.find(Slot.SUBJECT), frame.find(Slot.OBJECT)
    if (
        frame.verb != BE
        or not subject
        or not value
        or value.phrases[0].content
        or not value.phrases[0].count
    ):
        return None
    phrase = subject.phrases[0]
    if len(phrase.relatives) != 1 or phrase.relatives[0].operators:
        return None
    clause = phrase.relatives[0]
    *arguments, noun = clause.arguments
    outer = [argument for argument in frame.arguments if argument not in (subject, value)]
    counted = replace(noun.phrases[0], count=value.phrases[0].count)
    doer = phrase.head is not None and phrase.head.person and noun.slot is Slot.SUBJECT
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
        aspects=frame.aspects | {"reshaped"},
    )


def _as_quality(frame: Frame) -> Frame | None:
    """这是一项复杂的工程 has it that 这很复杂."""
    if frame.verb != BE or not (value := _value(frame)):
        return None
    qualities = [word for word in value[0].modifiers if word.part is not Part.NOUN]
    if (
        len(qualities) != 1
        or qualities[0].part is not Part.ADJECTIVE
        or qualities[0].negated
        or qualities[0].text in _PRIVATIVES
        or len(qualities[0].text) == 1
    ):
        return None
    return replace(
        frame,
        verb=qualities[0].text,
        predicate=qualities[0],
        arguments=value[1],
        aspects=frame.aspects | {"reshaped"},
    )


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
    if not head or value[0].modifiers or len(head.text) > 1:
        return None
    joined = replace(verb, stem="")
    return replace(
        frame,
        verb=(verb.stem or verb.text) + head.text,
        predicate=joined,
        arguments=value[1],
        absorbed=head,
    )


def implied(statement: Statement) -> Iterator[Statement]:
    frame = statement.frame
    for reshape in (_as_action, _as_quality) if statement.positive else ():
        if reshaped := reshape(frame):
            yield replace(statement, frame=reshaped)
    if (
        statement.modality
        or not statement.positive
        or is_order(statement)
        or "fragment" in frame.aspects
    ):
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
                    if each.verb == BE and frame.predicate:
                        each.describers = [frame.predicate]  # 收了三筐梨, so 收的梨 is 三筐
                    each.aspects.add("derived")
                    yield Statement(each, True, (), ())
    place = frame.find(Slot.PLACE)
    mover = (place and not place.preverbal and frame.find(Slot.OBJECT)) or subject
    if (
        mover
        and place
        and not place.inherited
        and frame.verb != AT
        and (place.marked or "done" in frame.aspects)
    ):
        arguments = [replace(mover, slot=Slot.SUBJECT), place]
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
    if figure := dimensions.unnamed(frame):
        yield Statement(figure, True, (), ())
    yield from (Statement(each, True, (), ()) for each in _outcomes(frame, settings))
    if (
        frame.verb == BE
        and subject
        and (other := frame.find(Slot.OBJECT))
        and other.phrases[0].head
    ):
        if (
            any(p.head and p.head.pos is Pos.NAME for p in (*other.phrases, *subject.phrases))
            and len(other.phrases) == len(subject.phrases) == 1
        ):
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


def _outcomes(frame: Frame, settings: list[Argument]) -> Iterator[Frame]:
    """What becomes of the object: 刮倒了牌子 has it 倒, and what is given to someone they get."""
    verb, thing, party = frame.predicate, frame.find(Slot.OBJECT), frame.find(Slot.PARTY)
    if not verb or not thing or not frame.aspects & {"done", "ever", "passive"}:
        return
    aspects = {"derived", "done"}
    if len(verb.text) == 2 and verb.text[1] in _RESULTS:
        result = Word(verb.text[1], verb.start + 1, Pos.VERB, part=Part.VERB)
        yield Frame(
            result.text, result, [replace(thing, slot=Slot.SUBJECT), *settings], aspects=aspects
        )
    if party and (frame.verb in _GIVING or (party.marked and frame.verb + "给" in _GIVING)):
        arguments = [replace(party, slot=Slot.SUBJECT), thing, *settings]
        yield from (Frame(got, verb, arguments, aspects=aspects) for got in ("得到", "收到"))


def _from_phrase(phrase: Phrase, around: list[Argument]) -> Iterator[Frame]:
    if any(word.text in _PRIVATIVES for word in phrase.modifiers):
        return
    yield Frame(
        HAVE,
        None,
        [Argument([phrase], Slot.OBJECT), *around],
        aspects=set() if phrase.count else {"ever"},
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
