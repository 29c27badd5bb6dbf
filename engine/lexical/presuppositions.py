"""What the relative clauses of a sentence take for granted."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import Argument, Frame, Phrase, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.modality import is_order
from yunhan.engine.lexical.phrases import Relative, chunk
from yunhan.engine.lexical.roles import read_clause
from yunhan.engine.lexical.scope import state

_CONTENT_NOUNS = wordlists.words("constructions", "content_nouns")


def presupposed(frames: list[Frame], relatives: list[Relative]) -> list[Frame]:
    """Each phrase is also given its own relative clauses, whether or not they are granted."""
    imagined = set(_imagined(frames)) if relatives else ()
    read = [(relative.phrase, _relative(relative)) for relative in relatives]
    return [frame for phrase, own in read if phrase not in imagined for frame in own]


def _imagined(frames: list[Frame], *, unreal: bool = False) -> Iterator[Phrase]:
    """Objects that need not exist: that of 没有会飞的车, or of 创造稳定的环境."""
    for frame in frames:
        supposed = unreal or bool(frame.operators) or is_order(state(frame))
        for argument in frame.arguments if supposed else ():
            for phrase in argument.phrases if not argument.preverbal else ():
                owned = any(word.pos in (Pos.NAME, Pos.PRONOUN) for word in phrase.words)
                if not owned and phrase.quantified is not Kind.THIS:
                    yield phrase
        yield from _imagined(frame.complements, unreal=supposed or not frame.signature.affirms)


def _relative(relative: Relative) -> list[Frame]:
    """喝可乐的他们 takes it for granted that 他们喝可乐."""
    phrase = relative.phrase
    unasserted = any(word.kind in (Kind.WHETHER, Kind.WHICH, Kind.IF) for word in relative.words)
    if unasserted or not phrase.head or phrase.head.text in _CONTENT_NOUNS:
        return []
    rest = [word for word in phrase.modifiers if word not in relative.words]
    noun = replace(phrase, modifiers=rest, words=[*rest, phrase.head])
    frames = [
        frame
        for frame in read_clause(chunk([replace(w, negated=False) for w in relative.words])[0])
        if frame.verb
    ]
    for frame in frames:
        frame.aspects.add(Aspect.RELATIVE)
        agent = frame.find(Slot.SUBJECT)
        if Aspect.PASSIVE in frame.aspects or (agent and not frame.find(Slot.OBJECT)):
            frame.arguments.append(Argument([noun], Slot.OBJECT, preverbal=True))
        else:
            frame.arguments.append(
                Argument([noun], Slot.TOPIC if agent else Slot.SUBJECT, preverbal=True)
            )
    phrase.relatives += frames
    return [] if phrase.quantified is Kind.ALL else frames
