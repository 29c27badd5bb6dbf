"""What a clause leaves out, and takes from its neighbours: subjects, topics, times and places."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical.frames import BE, SETTINGS, Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.signatures import SIGNATURES, Signature

_THIRD_PERSON = wordlists.words("pronouns", "third", "thing")
_FEELINGS = wordlists.words("verb_classes", "feel")
_RESULTS = wordlists.words("verb_classes", "result")
_STRIVING = wordlists.words("constructions", "striving")


def supply(sentences: list[list[list[Frame]]]) -> None:
    """Takes each sentence's clauses, each as its main frames."""
    topic: Argument | None = None
    for sentence in sentences:
        frames = [frame for clause in sentence for frame in clause]
        # 吃完饭后，他走了: with nothing before it, the subject is the next one.
        topic = topic or _first_subject(frames)
        settings: dict[Slot, list[Argument]] = {}
        for earlier, frame in zip([None, *frames], frames, strict=False):
            own = _surface_subject(frame)
            if not own and earlier and (new := _introduced(earlier)) and _describes(frame):
                topic = new
            _share_settings(frame, settings)
            if topic and own is not topic:
                _continue_topic(frame, own, topic)
            if own:
                own.rivalled = any(
                    a.personal for a in frame.arguments if a is not own and not a.inherited
                )
            topic = own or topic
            _pass_down(frame)


def _introduced(frame: Frame) -> Argument | None:
    """The 一只猫 of 他养了一只猫."""
    thing = frame.find(Slot.OBJECT)
    if not thing or thing.preverbal or frame.verb == BE or frame.operators or frame.complements:
        return None
    phrase = thing.phrases[0]
    return thing if phrase.head and (phrase.article or phrase.words[0].text == "个") else None


def _describes(frame: Frame) -> bool:
    """Whether a clause without a subject is about the thing just introduced: 很可爱, 是医生."""
    if frame.verb in _FEELINGS:
        return False
    befalls = frame.verb in _RESULTS and not frame.find(Slot.OBJECT)
    return frame.adjectival or frame.verb == BE or befalls


def _share_settings(frame: Frame, settings: dict[Slot, list[Argument]]) -> None:
    """A time, place or topic holds until a clause states another."""
    for slot in SETTINGS:
        if stated := [a for a in frame.arguments if a.slot is slot]:
            settings[slot] = [a for a in stated if a.preverbal and not a.negated and not a.only]
        else:
            frame.arguments += (_lent(each, slot) for each in settings.get(slot, ()))


def _continue_topic(frame: Frame, own: Argument | None, topic: Argument) -> None:
    if not own:
        frame.arguments.append(_lent(topic, _vacancy(frame)))
        return
    # 这款耳机音质好，续航时间长: the earlier subject stays the topic.
    if not (own.phrases[0].pronoun or _is_named(own) or frame.find(Slot.TOPIC)):
        frame.arguments.append(_lent(topic, Slot.TOPIC))
    _resolve(frame, own, topic)


def _first_subject(frames: list[Frame]) -> Argument | None:
    """如果下雨，学校就停课 does not have the school rain: only a person is lent to a condition."""
    subject = next((each for frame in frames if (each := _surface_subject(frame))), None)
    return None if subject and frames[0].under(Kind.IF) and not subject.personal else subject


def _is_reflexive(phrase: Phrase) -> bool:
    return phrase.head is not None and phrase.head.text == "自己" and not phrase.modifiers


def _resolve(frame: Frame, own: Argument, topic: Argument) -> None:
    """In 李四参加了比赛，他得了第一名 the pronoun is the earlier subject."""
    pronoun, earlier = own.phrases[0].head, topic.phrases[0].head
    if not (pronoun and earlier) or pronoun.text not in _THIRD_PERSON or len(own.phrases) > 1:
        return
    plural = len(topic.phrases) > 1 or any(
        word.plural or word.text.endswith("们") for word in topic.phrases[0].words
    )
    agrees = earlier.person == (pronoun.text[0] != "它") and plural == pronoun.text.endswith("们")
    if agrees and earlier.pos is not Pos.PRONOUN and not topic.rivalled:
        frame.arguments.append(replace(_lent(topic, own.slot), alias=True))


def _surface_subject(frame: Frame) -> Argument | None:
    """What stands first: the patient, in a passive."""
    if Aspect.PASSIVE in frame.aspects:
        patient = frame.find(Slot.OBJECT)
        return patient if patient and patient.preverbal and not patient.marked else None
    return frame.find(Slot.SUBJECT)


def _vacancy(frame: Frame) -> Slot:
    if Aspect.PASSIVE not in frame.aspects:
        return Slot.SUBJECT
    return Slot.TOPIC if frame.find(Slot.OBJECT) else Slot.OBJECT


def _lent(argument: Argument, slot: Slot) -> Argument:
    return Argument(
        argument.phrases,
        slot,
        disjunctive=argument.disjunctive,
        preverbal=True,
        negated=argument.negated,
        universal=argument.universal,
        inherited=True,
        alias=argument.alias,
        rivalled=argument.rivalled,
    )


def _pass_down(frame: Frame) -> None:
    """The second verb of 去商店买书 has the subject, time and place of the first."""
    subject = _surface_subject(frame)
    for complement in frame.complements:
        addressed = not subject or Aspect.ORDERED in frame.aspects
        past = frame.aspects & {Aspect.DONE, Aspect.EVER}
        if addressed and not past and frame.signature is Signature.ENTAILING:
            # What 促进消费增长 asks for has not happened yet.
            complement.aspects.add(Aspect.ORDERED)
        elif not past and _only_aims(frame, complement):
            complement.aspects.add(Aspect.AIMED)
            if complement.signature is Signature.PREVENTING:
                complement.signature = Signature.WISH  # 采取措施防止扩散 may fail
        if subject and not _surface_subject(complement):
            complement.arguments.append(
                replace(_lent(subject, _vacancy(complement)), only=subject.only)
            )
            if frame.predicate and _describes_act(frame, complement):
                complement.adverbs.append(frame.predicate)
        own = complement.find(Slot.SUBJECT)
        if subject and own and _is_reflexive(own.phrases[0]):
            complement.arguments.append(replace(_lent(subject, Slot.SUBJECT), alias=True))
        for slot in SETTINGS:
            if not complement.find(slot):
                complement.arguments += (_lent(a, slot) for a in frame.arguments if a.slot is slot)
        _pass_down(complement)


def _only_aims(frame: Frame, complement: Frame) -> bool:
    """Nothing in 他攒钱买房 says that he has bought it."""
    realised = complement.aspects & {Aspect.DONE, Aspect.EVER, Aspect.CLEFT}
    listed = frame.verb in SIGNATURES and frame.verb not in _STRIVING
    return not (listed or realised or frame.find(Slot.TIME))


def _describes_act(frame: Frame, complement: Frame) -> bool:
    """In 他写字很难看 it is the writing that is ugly."""
    unlisted = frame.action and frame.verb not in SIGNATURES
    return unlisted and complement.adjectival and complement.degree is not None


def _is_named(argument: Argument) -> bool:
    head = argument.phrases[0].head
    return head is not None and (head.pos is Pos.NAME or head.entity is Entity.PERSON)
