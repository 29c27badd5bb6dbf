"""Whether a statement speaks of all the things that a phrase describes, of some, or names them."""

from dataclasses import dataclass
from enum import Enum, auto

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.scope import Statement


class Force(Enum):
    """What a statement claims of the things that a phrase describes."""

    ALL = auto()
    SOME = auto()
    THE = auto()  # it names them


def force(statement: Statement, argument: Argument, phrase: Phrase) -> Force:
    """With every negation moved inside: "not all" is "some ... not", and "no" is "all ... not"."""
    kind, named = phrase.quantified, is_named(phrase)
    if not argument.preverbal and not argument.universal and _means_any(phrase):
        free_choice = kind and not (statement.denial or statement.unwanted)  # 可以选任何一本
        return Force.ALL if free_choice or not statement.positive else Force.SOME
    governed = statement.entered_negative and not argument.inherited
    flipped = statement.denial ^ argument.negated ^ governed
    listed = named or kind is Kind.THIS or len(argument.phrases) > 1
    if argument.universal and listed and flipped and not statement.denial:
        return Force.SOME  # 他们没有都来
    situates = argument.slot is Slot.PLACE or (argument.slot is Slot.TIME and not named)
    uncounted = not phrase.count or phrase.article
    ranged_over = argument.universal and uncounted and not named and not situates
    if ranged_over and kind is Kind.MANY:
        return Force.THE  # 很多人都来了
    if kind is Kind.ALL or (ranged_over and not kind):
        return Force.SOME if flipped else Force.ALL
    presented = argument.slot is Slot.SUBJECT and not argument.preverbal  # 有人来了
    if kind is Kind.SOME or (presented and not named and kind is not Kind.THIS):
        return Force.ALL if flipped else Force.SOME
    # 禁止货车通行 and 避免文件被泄露 speak of any truck and any file.
    in_scope = (argument.negated and argument.slot is Slot.SUBJECT) or (
        governed and not argument.marked
    )
    definite = (
        named or kind in (Kind.THIS, Kind.MANY, Kind.FEW) or (argument.preverbal and not in_scope)
    )
    if definite and not situates:
        return Force.THE
    return Force.SOME if statement.positive else Force.ALL


def _means_any(phrase: Phrase) -> bool:
    return phrase.indefinite or (phrase.quantifier is not None and phrase.quantifier.text == "任何")


def is_named(phrase: Phrase) -> bool:
    head = phrase.head
    if head is None or head.kind is Kind.WHICH:
        return False
    return head.pos in (Pos.NAME, Pos.PRONOUN) or head.entity is not None


@dataclass(slots=True)
class Filler:
    """A phrase in its place."""

    statement: Statement
    argument: Argument
    phrase: Phrase

    @property
    def force(self) -> Force:
        return force(self.statement, self.argument, self.phrase)
