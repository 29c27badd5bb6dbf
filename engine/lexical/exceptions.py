"""除了他，大家都去了 has it that he did not go, and with 也 or 还 that he did."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import Argument, Frame, Operator, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.pieces import Piece
from yunhan.engine.lexical.words import Word

_BESIDES = wordlists.words("constructions", "besides")
_APART = wordlists.words("constructions", "apart")


def read(piece: Piece, setting: Frame, marker: Operator) -> None:
    """`setting` holds what follows 除了, and `piece` is the clause after it."""
    first = piece.frames[0]
    whole = next((argument for argument in first.arguments if argument.universal), None)
    named = None if first.complements else next(iter(setting.arguments), None)
    if named and (last := named.phrases[-1]).head and last.head.text in _APART and last.modifiers:
        last.head, last.words = last.modifiers.pop(), last.words[:-1]  # 除了他以外
    if whole and named:
        piece.frames.append(_excepted(first, whole, named))
    elif not any(word.text in _BESIDES for word in piece.words):
        first.operators.insert(0, marker)
    elif named and not first.operators and (fellow := _fellow(first, named)):
        piece.frames.append(_with(first, fellow, named))


def _excepted(frame: Frame, whole: Argument, named: Argument) -> Frame:
    for phrase in whole.phrases:
        phrase.modifiers.insert(0, Word("其他", named.phrases[0].words[0].start, Pos.ADJECTIVE))
    operators = [operator for operator in frame.operators if operator.kind is not Kind.NOT]
    if whole.universal and not frame.negations:
        operators.append(Operator(Kind.NOT, whole.universal))
    return replace(_with(frame, whole, named), operators=operators)


def _fellow(frame: Frame, named: Argument) -> Argument | None:
    """The one argument that is a person if what 除了 names is, and no person if it is not."""
    alike = [a for a in frame.arguments if a.personal == named.personal and a.slot is not Slot.TIME]
    return alike[0] if len(alike) == 1 and named.content and named.slot is not Slot.TIME else None


def _with(frame: Frame, old: Argument, new: Argument) -> Frame:
    arguments = [replace(new, slot=a.slot) if a is old else a for a in frame.arguments]
    return replace(frame, arguments=arguments)
