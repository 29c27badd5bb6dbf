"""What is left of a choice once the text rules the other alternatives out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from yunhan.engine.lexical.attempts import Attempt, combined
from yunhan.engine.lexical.frames import Frame
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.scope import Statement, state
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Word


def remaining(
    frames: Sequence[Frame], prove: Callable[[Statement], Attempt]
) -> Iterator[tuple[Statement, Attempt]]:
    """要么坐火车，要么坐飞机 with 没坐火车 gives 坐飞机, with its grounds."""
    for marker, options in _choices(frames):
        refuted = [(each, prove(denial)) for each in options if (denial := each.denied())]
        left = [option for option, refutation in refuted if not refutation]
        if len(refuted) == len(options) > 1 and len(left) == 1:
            proof = combined(refutation for _, refutation in refuted if refutation)
            path = tuple(fact for match in proof.matches for fact in match.tie.path)
            yield left[0], Attempt().match(marker, marker, Tie(Bond.FOLLOWS, Rule.OR, path))


def _choices(frames: Sequence[Frame]) -> Iterator[tuple[Word, list[Statement]]]:
    clauses = [frame for frame in frames if frame.under(Kind.OR)]
    # Of more clauses, it is not known which belong to one choice.
    if len(clauses) == 2:
        marker = next(o.word for o in clauses[1].operators if o.kind is Kind.OR)
        yield marker, [state(_asserted(frame)) for frame in clauses]
    for frame in frames:
        for argument in frame.arguments:
            if argument.disjunctive and not argument.inherited and not frame.operators:
                singles = (
                    replace(argument, phrases=[p], disjunctive=False) for p in argument.phrases
                )
                options = (
                    replace(frame, arguments=[one if a is argument else a for a in frame.arguments])
                    for one in singles
                )
                yield argument.phrases[-1].words[0], list(map(state, options))


def _asserted(frame: Frame) -> Frame:
    return replace(frame, operators=[o for o in frame.operators if o.kind is not Kind.OR])
