"""What a frame commits to, once negation, modals and governing verbs have had their say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from yunhan.engine.lexical.frames import Frame, Operator
from yunhan.engine.lexical.words import Word

# "Not necessarily P" is "possibly not P": a negation passes inward by swapping duals.
_DUALS = {"necessary": "permitted", "certain": "possible", "able": "unable"}
_DUALS |= {dual: kind for kind, dual in _DUALS.items()}
# Both P and its denial are reported or to come, so a negation passes these unchanged.
_TRANSPARENT = ("future", "if", "question")
_IMPLIED = {
    "": {"possible", "certain", "or"},
    "certain": {"", "possible"},
    "necessary": {"permitted"},
    "future": {"possible"},
    "permitted": {"able"},
    "able": {"permitted"},
    "unable": {"", "future", "necessary"},
}


@dataclass(frozen=True, slots=True)
class Statement:
    """A frame, affirmed or denied, inside whatever modals remain."""

    frame: Frame
    positive: bool
    modality: tuple[str, ...]
    operators: tuple[Operator, ...]  # what gave it this polarity and modality
    entered_negative: bool = False  # a governing verb negates it, as 避免 does
    denial: bool = False  # it is the opposite of what its sentence says

    def denied(self) -> "Statement | None":
        """Its contradictory, where the modals allow one to be stated."""
        if any(kind not in _DUALS and kind not in _TRANSPARENT for kind in self.modality):
            return None
        modality = tuple(_DUALS.get(kind, kind) for kind in self.modality)
        return replace(self, positive=not self.positive, modality=modality, denial=not self.denial)


def state(frame: Frame, outer: Statement | None = None) -> Statement:
    """The frame alone, or as the complement of `outer`, whose verb must imply it."""
    positive, modality, operators = True, list[str](), list[Operator]()
    if outer:
        signature = outer.frame.signature
        positive = signature[not outer.positive] == "+"
        if signature != "++":
            modality, operators = list(outer.modality), list(outer.operators)
        if outer.frame.predicate and (not positive or not outer.positive or signature == "++"):
            operators.append(Operator("implicative", outer.frame.predicate))
    entered_negative = not positive
    if frame.conditions:
        modality.append("then")
    for operator in frame.operators:
        kind = operator.kind
        if kind in ("not", "counterfactual"):
            positive = not positive
        elif positive or kind in _TRANSPARENT:
            modality.append(kind)
        elif kind in _DUALS:
            modality.append(_DUALS[kind])
        else:
            modality.append(f"not {kind}")
            positive = True
    kinds = tuple(
        dict.fromkeys(kind for kind in modality if kind != "certain" or len(modality) == 1)
    )
    return Statement(frame, positive, kinds, (*operators, *frame.operators), entered_negative)


def implies_complement(statement: Statement) -> bool:
    signature = statement.frame.signature
    supposed = any(kind in ("if", "then", "suppose", "question") for kind in statement.modality)
    if signature == "++" and (supposed or "future" in statement.modality):
        return False
    return signature[not statement.positive] in "+-"


def statements(frames: Iterable[Frame], outer: Statement | None = None) -> Iterator[Statement]:
    """Each frame, and each complement whose truth follows from its verb."""
    for frame in frames:
        yield (statement := state(frame, outer))
        if frame.complements and implies_complement(statement):
            yield from statements(frame.complements, statement)


def modality_follows(given: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    if given == wanted:
        return "unread" not in given
    if wanted[:1] == ("possible",) and given == wanted[1:]:
        return True
    if len(given) > 1 or len(wanted) > 1:
        return False
    return "".join(wanted) in _IMPLIED.get("".join(given), ())


def operator_words(statement: Statement) -> list[Word]:
    return [operator.word for operator in statement.operators]
