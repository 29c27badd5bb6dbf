"""What a clause leaves out, and takes from its neighbours: subjects, topics, times and places."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical.frames import Argument, Frame, Slot

_THIRD_PERSON = wordlists.words("pronouns", "third", "thing")
_SETTINGS = (Slot.TIME, Slot.PLACE, Slot.TOPIC)


def supply(sentences: list[list[list[Frame]]]) -> None:
    """Takes each sentence's clauses, each as its main frames."""
    topic: Argument | None = None
    for sentence in sentences:
        frames = [frame for clause in sentence for frame in clause]
        # 吃完饭后，他走了: with nothing before it, the subject is the next one.
        topic = topic or next((s for frame in frames if (s := _surface_subject(frame))), None)
        settings: dict[Slot, list[Argument]] = {}
        for frame in frames:
            own = _surface_subject(frame)
            for slot in _SETTINGS:
                if stated := [a for a in frame.arguments if a.slot is slot]:
                    settings[slot] = [
                        a for a in stated if a.preverbal and not a.negated and not a.only
                    ]
                else:
                    frame.arguments += (_lent(each, slot) for each in settings.get(slot, ()))
            if own and topic and own is not topic and not _is_pronoun(own):
                # 这款耳机音质好，续航时间长: the earlier subject stays the topic.
                if not frame.find(Slot.TOPIC) and not _is_named(own):
                    frame.arguments.append(_lent(topic, Slot.TOPIC))
            elif topic and not own:
                frame.arguments.append(_lent(topic, _vacancy(frame)))
            topic = own or topic
            _pass_down(frame)


def _surface_subject(frame: Frame) -> Argument | None:
    """What stands first: the patient, in a passive."""
    if "passive" in frame.aspects:
        patient = frame.find(Slot.OBJECT)
        return patient if patient and patient.preverbal and not patient.marked else None
    return frame.find(Slot.SUBJECT)


def _vacancy(frame: Frame) -> Slot:
    if "passive" not in frame.aspects:
        return Slot.SUBJECT
    return Slot.TOPIC if frame.find(Slot.OBJECT) else Slot.OBJECT


def _lent(argument: Argument, slot: Slot) -> Argument:
    return replace(argument, slot=slot, inherited=True, preverbal=True, marked=False, only=None)


def _pass_down(frame: Frame) -> None:
    """The second verb of 去商店买书 has the subject, time and place of the first."""
    subject = _surface_subject(frame)
    for complement in frame.complements:
        if subject and not _surface_subject(complement):
            complement.arguments.append(
                replace(_lent(subject, _vacancy(complement)), only=subject.only)
            )
        for slot in _SETTINGS:
            if not complement.find(slot):
                complement.arguments += (_lent(a, slot) for a in frame.arguments if a.slot is slot)
        _pass_down(complement)


def _is_pronoun(argument: Argument) -> bool:
    head = argument.phrases[0].head
    return head is not None and head.pos is Pos.PRONOUN


def _is_named(argument: Argument) -> bool:
    head = argument.phrases[0].head
    return head is not None and (head.pos is Pos.NAME or head.entity is Entity.PERSON)
