"""Putting each clause of a sentence under the verb, modal or condition that reaches it."""

from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.lexical.frames import Frame, Operator, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.pieces import Piece
from yunhan.engine.lexical.signatures import Signature

_VIEWPOINTS = wordlists.words("constructions", "viewpoints")
_TELLING = wordlists.words("constructions", "telling")
_SETTLING = wordlists.words("constructions", "settling")
_OTHERWISE = wordlists.words("constructions", "otherwise")
_ONLY_THEN = wordlists.words("constructions", "only_then")
_ONLY_IF = wordlists.words("constructions", "only_if")
_RUNNING_ON = (Kind.NECESSARY, Kind.POSSIBLE, Kind.FUTURE, Kind.REPORTED)
_LASTING = (Kind.REPORTED, Kind.SUPPOSE, Kind.COUNTERFACTUAL)  # these outlast a change of subject


def linked(sentence: list[Piece]) -> list[Frame]:
    """The main frames of one sentence."""
    frames: list[Frame] = []
    conditions: list[Frame] = []
    carried: list[Operator] = []
    governor: Frame | None = None
    previous: Piece | None = None
    for one, following in pairwise(sentence):
        _mark_provision(one, following)
    for piece in (piece for piece in sentence if piece.frames):
        if previous:
            _join(previous, piece)
        if governor and not _still_governs(governor, piece):
            governor = None
        carried = [operator for operator in carried if _reaches(operator, piece)]
        after_condition = previous is not None and previous.joined_by(Kind.IF)
        if conditions and not after_condition and _returns_to_fact(piece):
            conditions = []
        for frame in piece.frames:
            frame.operators[:0] = carried
            if not piece.joined_by(Kind.IF, Kind.COUNTERFACTUAL):
                frame.conditions = conditions
        if piece.joined_by(Kind.IF):
            conditions = [*conditions, *piece.frames] if after_condition else piece.frames
        (governor.complements if governor else frames).extend(piece.frames)
        carried = _carried_on(piece, carried)
        governor = governor or _governor(piece.frames[-1])
        previous = piece
    return frames


def _mark_provision(piece: Piece, following: Piece) -> None:
    """In law a final 的 is "if": 乙方违约的，甲方有权解除合同."""
    if not piece.words or piece.words[-1].text != "的" or piece.connectives:
        return
    rules = any(f.under(Kind.NECESSARY) or f.under(Kind.PERMITTED) for f in following.frames)
    if rules and not any(word.text[-1:] == "是" for word in piece.words):
        piece.connectives.append(marker := Operator(Kind.IF, piece.words[-1]))
        for frame in piece.frames:
            frame.operators.insert(0, marker)


def _continues(piece: Piece) -> bool:
    """Whether it goes on about the same subject, as the 参观故宫 of 他打算去北京，参观故宫."""
    first = piece.frames[0]
    subject = first.find(Slot.SUBJECT)
    if piece.joined_by(Kind.BUT) or Aspect.DONE in first.aspects:
        return False
    return not subject or subject.inherited


def _still_governs(governor: Frame, piece: Piece) -> bool:
    if governor.signature is not Signature.SPEECH:
        return _continues(piece)
    return Aspect.OPENS in governor.aspects or not piece.joined_by(Kind.BUT)


def _reaches(operator: Operator, piece: Piece) -> bool:
    if operator.kind in _LASTING or operator.word.text in _VIEWPOINTS:
        return not piece.joined_by(Kind.BUT)
    return _continues(piece) and not piece.frames[0].operators


def _carried_on(piece: Piece, carried: list[Operator]) -> list[Operator]:
    """The operators that may reach the next piece."""
    last = piece.frames[-1]
    if counter := piece.joined_by(Kind.COUNTERFACTUAL):
        return [counter]
    if any(operator.kind is Kind.COUNTERFACTUAL for operator in carried):
        return [Operator(Kind.SUPPOSE, carried[0].word)]
    if last.negations:
        return carried
    return [o for o in last.operators if o.kind in _RUNNING_ON or o.word.text in _OTHERWISE]


def _returns_to_fact(piece: Piece) -> bool:
    """After a consequence, 而他今天发烧了 is no longer under the condition."""
    first = piece.frames[0]
    turns = piece.joined_by(Kind.BUT) or any(each.word.text == "而" for each in piece.connectives)
    settled = any(word.text in _SETTLING for word in piece.words)
    return bool(turns or settled) and not first.under(Kind.FUTURE)


def _governor(frame: Frame) -> Frame | None:
    """The verb of speech or of wishing whose reach may go on past the comma."""
    for each in frame.nested():
        if each.signature is Signature.SPEECH:
            if not each.complements and not each.find(Slot.OBJECT):
                each.aspects.add(Aspect.OPENS)
            reports = each.complements or Aspect.OPENS in each.aspects
            return each if reports or each.verb in _TELLING else None
        if each.signature is Signature.WISH and (each.complements or not each.find(Slot.OBJECT)):
            return each
    return None


def _join(previous: Piece, piece: Piece) -> None:
    """Marks both clauses of a cause or a choice, whichever has the word for it."""
    for one, other, kind, partner in (
        (previous, piece, Kind.BECAUSE, Kind.SO),
        (piece, previous, Kind.SO, Kind.BECAUSE),
    ):
        if (link := one.joined_by(kind)) and not other.joined_by(partner):
            for frame in other.frames:
                frame.links.append(Operator(partner, link.word))
    if (choice := piece.joined_by(Kind.OR)) and not previous.joined_by(Kind.OR):
        for frame in previous.frames:
            frame.operators.insert(0, choice)
    only_then = next((word for word in piece.words if word.text in _ONLY_THEN), None)
    if only_then and any(word.text in _ONLY_IF for word in previous.words):
        for frame in (*previous.frames, *piece.frames):
            frame.operators.insert(0, Operator(Kind.SUPPOSE, only_then))
