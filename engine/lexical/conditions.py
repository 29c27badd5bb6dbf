"""如果…那么: what follows once a condition is met or its consequence denied."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from yunhan.engine.lexical.attempts import Attempt
from yunhan.engine.lexical.frames import Frame
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.scope import Statement, state, statements
from yunhan.engine.lexical.ties import Bond, Rule, Tie


def premises(frame: Frame) -> list[Frame]:
    """The frame's conditions, as if they were asserted."""
    return [
        replace(condition, operators=[o for o in condition.operators if o.kind is not Kind.IF])
        for condition in frame.conditions
    ]


def consequence(frame: Frame) -> Frame:
    return replace(frame, conditions=[])


def discharge(
    frame: Frame, prove: Callable[[Statement], Attempt]
) -> Iterator[tuple[Statement, Attempt]]:
    """Modus ponens, or modus tollens for a single condition, each result with its grounds."""
    conditions = premises(frame)
    met = Attempt()
    for condition in conditions:
        met.add(prove(state(condition)))
    if met:
        yield from ((each, _grounds(met, frame)) for each in statements([consequence(frame)]))
        return
    # What would surely have followed did not.
    outright = [o for o in frame.operators if o.kind not in (Kind.FUTURE, Kind.CERTAIN)]
    denial = state(replace(consequence(frame), operators=outright)).denied()
    unmet = state(conditions[0]).denied()
    if len(conditions) == 1 and denial and unmet and (denied := prove(denial)):
        yield replace(unmet, denial=False), _grounds(denied, frame)


def _grounds(proof: Attempt, frame: Frame) -> Attempt:
    """A proof within the text, kept for the facts that it cites and the condition that it meets."""
    marker = next(o.word for each in frame.conditions for o in each.operators if o.kind is Kind.IF)
    path = tuple(fact for match in proof.matches for fact in match.tie.path)
    return Attempt().match(marker, marker, Tie(Bond.FOLLOWS, Rule.CONDITION, path))
