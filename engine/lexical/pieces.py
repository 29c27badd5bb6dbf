"""A sentence cut into pieces at its commas and connectives."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import Frame, Operator
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.phrases import Relative
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_TAG_QUESTIONS = wordlists.words("constructions", "tag_questions")
_PREDICATE_JOINERS = wordlists.words("constructions", "predicate_joiners")
_CONSEQUENCE_MARKERS = wordlists.words("constructions", "consequence_markers")
_ENDS = frozenset("。!?;.")
LONGEST = 120  # words without a comma; reading a clause is quadratic


@dataclass(slots=True)
class Piece:
    """The words between two commas, or from a connective on."""

    words: list[Word] = field(default_factory=list)
    connectives: list[Operator] = field(default_factory=list)
    final: bool = False  # it ends its sentence
    frames: list[Frame] = field(default_factory=list)
    relatives: list[Relative] = field(default_factory=list)

    def joined_by(self, *kinds: Kind) -> Operator | None:
        return next((each for each in self.connectives if each.kind in kinds), None)


def cut_pieces(words: list[Word]) -> Iterator[Piece]:
    piece = Piece()
    for word in words:
        if word.kind is Kind.WHETHER:
            piece.connectives.append(Operator(Kind.QUESTION, word))
        if word.part is Part.BREAK or word.text == "?":
            piece.final = word.text in _ENDS
            if piece.words or piece.final:
                yield piece
                piece = Piece()
        elif _connects(piece, word):
            if word.text != "的话" and any(each.part in PREDICATES for each in piece.words):
                yield piece
                piece = Piece()
            piece.connectives.append(Operator(word.kind, word))
            if word.text == "而是":
                piece.words.append(Word("是", word.start + 1, Pos.VERB, part=Part.VERB))
        elif word.text == "们" and piece.words:
            piece.words[-1].plural = True
        elif word.kind not in (Kind.MARK, Kind.WHETHER):
            piece.words.append(word)
            if len(piece.words) >= LONGEST:
                piece.connectives.append(Operator(Kind.UNREAD, word))
                yield piece
                piece = Piece(connectives=[Operator(Kind.UNREAD, word)])
    piece.final = True
    yield piece


def _connects(piece: Piece, word: Word) -> bool:
    """Whether the word joins clauses, and not the nouns or predicates of one."""
    if not piece.words:
        return word.part is Part.CONNECTIVE or word.kind is Kind.OR
    if word.part is Part.CONNECTIVE:
        return word.text not in _PREDICATE_JOINERS
    return word.text in _CONSEQUENCE_MARKERS and bool(piece.joined_by(Kind.IF, Kind.COUNTERFACTUAL))


def with_tag_questions(words: list[Word]) -> list[Word]:
    """Without the stops that part a clause from its question, as in 他来了！？ and 他来了，对吗."""
    kept: list[Word] = []
    for word in words:
        while word.text in _TAG_QUESTIONS and kept[1:] and kept[-1].part is Part.BREAK:
            kept.pop()
        kept.append(word)
    return kept
