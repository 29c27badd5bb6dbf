"""What a frame commits to, once negation, modals and governing verbs have had their say."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from yunhan.engine.lexical.frames import Frame, Operator
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.signatures import Signature

# "Not necessarily P" is "possibly not P": a negation passes inward by swapping duals.
_DUALS: dict[object, Kind] = {
    Kind.NECESSARY: Kind.PERMITTED,
    Kind.CERTAIN: Kind.POSSIBLE,
    Kind.ABLE: Kind.UNABLE,
}
_DUALS |= {Kind.PERMITTED: Kind.NECESSARY, Kind.POSSIBLE: Kind.CERTAIN, Kind.UNABLE: Kind.ABLE}
# Both P and its denial are reported or to come, so a negation passes these unchanged.
_TRANSPARENT = (Kind.FUTURE, Kind.IF, Kind.QUESTION)
_IMPLIED: dict[object, set[Kind]] = {
    Kind.NONE: {Kind.POSSIBLE, Kind.CERTAIN, Kind.OR},
    Kind.CERTAIN: {Kind.NONE, Kind.POSSIBLE},
    Kind.NECESSARY: {Kind.PERMITTED, Kind.UNABLE},  # 不得 gives 不能
    Kind.FUTURE: {Kind.POSSIBLE},
    Kind.PERMITTED: {Kind.ABLE},
    Kind.ABLE: {Kind.PERMITTED},
    Kind.UNABLE: {Kind.NONE, Kind.FUTURE, Kind.NECESSARY},
}


@dataclass(frozen=True, slots=True)
class Negated:
    """A modal that has no dual, under a negation."""

    kind: Kind


Modality = tuple[Kind | Negated, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    """A frame, affirmed or denied, inside whatever modals remain."""

    frame: Frame
    positive: bool
    modality: Modality
    operators: tuple[Operator, ...]  # what gave it this polarity and modality
    entered_negative: bool = False  # a governing verb negates it, as 避免 does
    denial: bool = False  # it is the opposite of what its sentence says
    unwanted: bool = False  # it is the complement of a denied verb, as in 不肯吃

    def denied(self) -> "Statement | None":
        """Its contradictory, where the modals allow one to be stated."""
        if any(kind not in _DUALS and kind not in _TRANSPARENT for kind in self.modality):
            return None
        modality = tuple(_DUALS.get(kind, kind) for kind in self.modality)
        return replace(self, positive=not self.positive, modality=modality, denial=not self.denial)


def state(frame: Frame, outer: Statement | None = None) -> Statement:
    """The frame alone, or as the complement of `outer`, whose verb must imply it."""
    positive, modality, operators = True, list[Kind | Negated](), list[Operator]()
    if outer:
        signature = outer.frame.signature
        positive = bool(signature.implies(outer.positive))
        if signature is not Signature.FACTIVE:
            modality, operators = list(outer.modality), list(outer.operators)
        if outer.frame.predicate and (
            not positive or not outer.positive or signature is Signature.FACTIVE
        ):
            operators.append(Operator(Kind.IMPLICATIVE, outer.frame.predicate))
    entered_negative = not positive
    if frame.conditions:
        modality.append(Kind.THEN)
    for operator in frame.operators:
        kind = operator.kind
        if kind in (Kind.NOT, Kind.COUNTERFACTUAL):
            positive = not positive
        elif positive or kind in _TRANSPARENT:
            modality.append(kind)
        elif kind in _DUALS:
            modality.append(_DUALS[kind])
        else:
            modality.append(Negated(kind))
            positive = True
    kinds = tuple(
        dict.fromkeys(kind for kind in modality if kind is not Kind.CERTAIN or len(modality) == 1)
    )
    return Statement(frame, positive, kinds, (*operators, *frame.operators), entered_negative)


def implies_complement(statement: Statement) -> bool:
    signature = statement.frame.signature
    supposed = any(
        kind in (Kind.IF, Kind.THEN, Kind.SUPPOSE, Kind.QUESTION) for kind in statement.modality
    )
    if signature is Signature.FACTIVE and (supposed or Kind.FUTURE in statement.modality):
        return False
    return signature.implies(statement.positive) is not None


def statements(frames: Iterable[Frame], outer: Statement | None = None) -> Iterator[Statement]:
    """Each frame, and each complement whose truth follows from its verb."""
    for frame in frames:
        yield (statement := state(frame, outer))
        if frame.complements and implies_complement(statement):
            yield from statements(frame.complements, statement)


def modality_follows(given: Modality, wanted: Modality) -> bool:
    if given == wanted:
        return Kind.UNREAD not in given
    if wanted[:1] == (Kind.POSSIBLE,) and given == wanted[1:]:
        return True
    if len(given) > 1 or len(wanted) > 1:
        return False
    return next(iter(wanted), Kind.NONE) in _IMPLIED.get(next(iter(given), Kind.NONE), ())
