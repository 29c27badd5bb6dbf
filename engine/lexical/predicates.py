"""Putting a clause's frames in their plainest form, so that different wordings meet."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical import units
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.grammar import SIGNATURES
from yunhan.engine.lexical.words import Part, Word

BE, HAVE, AT = "是", "有", "在"
SPEECH = "said"

_CLASSES = {BE: "copula", HAVE: "have", AT: "located"}
_MEANINGS = {
    w: verb for verb, kind in _CLASSES.items() for w in wordlists.words("verb_classes", kind)
}
_AMOUNT = wordlists.words("verb_classes", "amount")
_LIGHT = wordlists.words("verb_classes", "light")
_UNDERGO = wordlists.words("verb_classes", "undergo")
_MOTION = wordlists.words("verb_classes", "motion")
_RESULTS = "完好到掉住起上下出进回走成在给"
_ENDINGS = {"在": Slot.PLACE, "于": Slot.PLACE, "到": Slot.GOAL, "至": Slot.GOAL, "往": Slot.GOAL}
_ENDINGS |= {"给": Slot.PARTY, "向": Slot.PARTY, "自": Slot.SOURCE}


def meaning(word: Word) -> str:
    return _MEANINGS.get(word.text) or word.text or word.stem


def settle(roots: list[Frame]) -> list[Frame]:
    settled = [_settle(frame) for frame in roots]
    for frame, following in zip(settled, settled[1:], strict=False):
        if "shares_object" in frame.aspects:
            frame.arguments += (a for a in following.arguments if not a.preverbal)
    return settled


def _settle(frame: Frame) -> Frame:
    if frame.complements:
        _pass_on_subject(frame, frame.complements[0])
    frame.complements = settle(frame.complements)
    if frame.verb:
        _assign_preverbal(frame)
        _assign_postverbal(frame)
    if len(frame.complements) == 1 and (plain := _without_carrier(frame, frame.complements[0])):
        return plain
    if (
        frame.predicate
        and len(frame.verb) == 2
        and frame.verb[-1] in _RESULTS
        and frame.predicate.part is Part.VERB
    ):
        frame.predicate.stem = frame.predicate.stem or frame.verb[0]
    return _without_light_verb(frame)


def _bare(frame: Frame, *, preverbal: bool) -> list[Argument]:
    return [
        argument
        for argument in frame.arguments
        if argument.preverbal == preverbal and not argument.marked and argument.slot is Slot.OBJECT
    ]


def _pass_on_subject(frame: Frame, complement: Frame) -> None:
    """In 让他走 and 知道他来了 the noun between the verbs is the second one's subject."""
    between = [a for a in frame.arguments if not a.preverbal and a.slot is Slot.OBJECT]
    second = complement.predicate
    if not between or _bare(complement, preverbal=True) or not second:
        return
    if frame.signature in (SPEECH, "++"):
        moved = [a for a in frame.arguments if not a.preverbal]
        frame.arguments = [a for a in frame.arguments if a.preverbal]
    else:
        head = between[-1].phrases[-1].head
        listed = (
            frame.verb in SIGNATURES
            and frame.verb not in _MOTION
            and frame.verb not in ("用", "使用", "利用", "通过", "参加")
        )
        described = second.part is Part.ADJECTIVE or complement.verb == BE
        acts = (
            head is not None
            and head.dependency is Dependency.SUBJECT
            and (head.person or not _bare(frame, preverbal=True))
        )
        if (
            "ongoing" in frame.aspects
            or (between[-1].phrases[-1].count and not head and frame.verb != HAVE)
            or not (listed or described or frame.verb == HAVE or acts)
        ):
            return
        moved = between[-1:]
    complement.arguments[:0] = [replace(a, preverbal=True, negated=False) for a in moved]


def _assign_preverbal(frame: Frame) -> None:
    bare = _bare(frame, preverbal=True)
    for argument in bare[1:]:
        phrase = argument.phrases[0]
        if (
            phrase.count
            and not phrase.content
            and not argument.universal
            and phrase.quantity
            and not units.counts(phrase.quantity.unit)
        ):
            argument.slot = Slot.EXTENT
    bare = [argument for argument in bare if argument.slot is Slot.OBJECT]
    for argument in bare:
        argument.slot = Slot.TOPIC
    if not bare:
        return
    if "passive" in frame.aspects:
        bare[-1].slot = Slot.OBJECT
    elif (
        len(bare) > 1
        and (bare[-1].universal and _free(bare[-1]))
        and not _bare(frame, preverbal=False)
    ):
        bare[-1].slot, bare[-2].slot = Slot.OBJECT, Slot.SUBJECT  # 他什么都不怕
    else:
        _agent(frame, bare).slot = Slot.SUBJECT


def _agent(frame: Frame, bare: list[Argument]) -> Argument:
    """The last noun before the verb, or the person in 她数学考了满分."""
    acts = (
        frame.predicate is not None
        and frame.predicate.part is Part.VERB
        and frame.verb not in (BE, HAVE)
    )
    people = [a for a in bare if (head := a.phrases[-1].head) and head.person]
    return people[-1] if people and acts else bare[-1]


def _free(argument: Argument) -> bool:
    phrase = argument.phrases[0]
    return bool(phrase.count) or any(word.kind == "which" for word in phrase.words)


def _assign_postverbal(frame: Frame) -> None:
    if (
        frame.verb == AT
        and frame.arguments
        and frame.arguments[-1].slot is Slot.TIME
        and not frame.arguments[-1].preverbal
    ):
        frame.verb = BE
    if frame.verb == BE and not _bare(frame, preverbal=False):
        for argument in frame.arguments[-1:]:
            if argument.slot is Slot.TIME and not argument.preverbal:
                argument.slot = Slot.OBJECT
    bare = _bare(frame, preverbal=False)
    if not bare:
        return
    first, last = bare[0].phrases[-1], bare[-1].phrases[0]
    if len(bare) > 1 and last.count and not last.content:
        # 有邮票36张 is 有36张邮票.
        counted = bare[-2].phrases[-1]
        if counted.head and counted.head.person and counted.head.pos is not Pos.NOUN:
            bare.append(bare[-1])  # 给我五元 has two objects
        elif counted.count or (
            last.quantity and last.quantity.unit in wordlists.words("measures", "event")
        ):
            bare[-1].slot = Slot.EXTENT
        else:
            counted.count, counted.words = last.count, counted.words + last.words
            bare[-2].phrases += bare[-1].phrases[1:]
            frame.arguments.remove(bare[-1])
        bare.pop()
    if not first.content and first.count and (frame.verb in _AMOUNT or frame.verb in (HAVE, AT)):
        frame.verb = BE
    verb = frame.verb
    if verb == AT or verb in _MOTION:
        for argument in (
            bare[:1] if verb == AT or not (first.count and verb in ("来", "回")) else ()
        ):
            argument.slot = Slot.PLACE
    elif (
        len(verb) > 1
        and verb[-1] in _ENDINGS
        and frame.predicate
        and (
            verb[-1] in "在给"
            or verb[-1] == "往"
            or (
                frame.predicate.stem
                and (
                    len(bare) > 1
                    or frame.find(Slot.OBJECT) is not bare[0]
                    or (first.count and not first.content)
                )
            )
        )
    ):
        frame.predicate.stem = frame.predicate.stem or verb[:-1]
        bare[0].slot = _ENDINGS[verb[-1]]
    elif len(bare) > 1:
        bare[0].slot = Slot.PARTY


def _without_carrier(frame: Frame, inner: Frame) -> Frame | None:
    """有人来了, 去上班, 写得好 and 没有他高 each state one thing with two predicates."""
    objects = [a for a in frame.arguments if not a.preverbal]
    outer = [a for a in frame.arguments if a.preverbal]
    negated = any(operator.kind == "not" for operator in frame.operators)
    adjective = inner.predicate is not None and inner.predicate.part is Part.ADJECTIVE
    if (
        frame.verb in (HAVE, BE)
        and objects
        and (
            subject := next((a for a in inner.arguments if a.phrases is objects[-1].phrases), None)
        )
    ):
        personal = any(
            a.slot is Slot.SUBJECT and p.head and p.head.pos is Pos.PRONOUN
            for a in outer
            for p in a.phrases
        )
        counted = any(
            p.count or (p.quantifier and p.quantifier.kind != "this") for p in subject.phrases
        )
        if adjective and negated and outer and not counted and not inner.operators:
            subject.slot = Slot.THAN
            frame.operators = [o for o in frame.operators if o.kind != "not"]
            inner.aspects.add("less")
            return _merged(frame, inner, outer)
        if personal:
            return None
        if (
            adjective
            and not subject.phrases[0].content
            and subject.phrases[0].count
            and not inner.operators
            and outer
        ):
            subject.slot, subject.preverbal = Slot.OBJECT, False  # 有十斤重
            return _merged(frame, inner, outer)
        subject.negated, subject.preverbal = negated, False
        return _merged(
            frame,
            inner,
            [replace(a, slot=Slot.TOPIC) if a.slot is Slot.SUBJECT else a for a in outer],
        )
    if frame.verb in ("去", "来", "前来", "前去") and not objects and not inner.find(Slot.SUBJECT):
        return _merged(frame, inner, outer)
    if frame.verb in ("让", "叫") and "done" in inner.aspects and not inner.find(Slot.OBJECT):
        subject = frame.find(Slot.SUBJECT)
        if (
            subject
            and not any(p.head and p.head.person for p in subject.phrases)
            and inner.predicate
            and len(inner.verb) > 1
            and inner.verb[-1] in wordlists.words("verb_classes", "result")
        ):
            inner.aspects.add("passive")  # 衣服让雨淋湿了
            return _merged(
                frame, inner, [replace(a, slot=Slot.OBJECT) if a is subject else a for a in outer]
            )
    if "manner" in frame.aspects and adjective and frame.predicate and not objects:
        inner.adverbs.append(frame.predicate)
        return _merged(frame, inner, outer)
    return None


def _merged(frame: Frame, inner: Frame, arguments: list[Argument]) -> Frame:
    if sum(operator.kind == "not" for operator in frame.operators) % 2:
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
    undergone = frame.verb in _UNDERGO and frame.verb not in ("得到", "获得")
    if frame.verb in _LIGHT and len(frame.complements) == 1 and not _bare(frame, preverbal=False):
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
