"""Mending the tagger's plainest mistakes, where a dictionary and the clause both speak against it."""

from collections.abc import Iterator

from yunhan.engine.analysis.segmentation import dictionary_tag, looks_like_name
from yunhan.engine.analysis.tokens import Entity, Pos, Token

_PREDICATES = (Pos.VERB, Pos.ADJECTIVE)
_ASPECTS = ("了", "过", "着")
_BEFORE_PREDICATES = ("不", "没", "没有", "很", "都", "已经", "也", "就", "更", "会", "要", "能")


def retag(tokens: list[Token]) -> None:
    for clause in _clauses(tokens):
        for index, token in enumerate(clause):
            before = clause[index - 1] if index else None
            after = clause[index + 1] if index + 1 < len(clause) else None
            if token.pos is not Pos.PUNCTUATION:
                _mend(token, before, after, clause)
        if len(clause) > 1 and all(token.pos not in _PREDICATES for token in clause):
            _find_predicate(clause)


def _clauses(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    for end, token in enumerate(tokens):
        if token.word in (",", "。", ";", "!", "?", ":"):
            yield tokens[start:end]
            start = end + 1
    yield tokens[start:]


def _mend(token: Token, before: Token | None, after: Token | None, clause: list[Token]) -> None:
    aspect = after is not None and after.word in _ASPECTS
    preverbal = before is not None and before.word in _BEFORE_PREDICATES
    if token.pos in (*_PREDICATES, Pos.ADVERB) and not aspect and not preverbal:
        counted = before is not None and before.pos is Pos.MEASURE
        if len(token.word) == 1 and not counted:
            return
        if looks_like_name(token.word) and (token.pos is Pos.VERB or token.word[0] in "小老"):
            token.pos, token.entity = Pos.NAME, Entity.PERSON
        elif token.pos is Pos.VERB and (tag := dictionary_tag(token.word)) in (
            "n",
            "nt",
            "ns",
            "nz",
        ):
            verb_follows = after is not None and after.pos in (Pos.VERB, Pos.PREPOSITION)
            other_verb = any(each.pos is Pos.VERB for each in clause if each is not token)
            opens = before is None or before.pos is Pos.PREPOSITION
            if other_verb and (
                tag != "n" or counted or (opens and verb_follows and len(token.word) > 2)
            ):
                token.pos = Pos.NOUN
    elif token.pos in (Pos.NOUN, Pos.NAME) and (aspect or preverbal):
        tag = dictionary_tag(token.word)
        if (
            tag in ("v", "vn")
            and (tag == "v" or aspect)
            and not (before and before.word in ("的", "没有", "没"))
        ):
            token.pos = Pos.VERB


def _find_predicate(clause: list[Token]) -> None:
    for index in range(len(clause) - 1, 0, -1):
        token = clause[index]
        if token.pos in (Pos.NOUN, Pos.ADVERB) and clause[index - 1].word != "的":
            if (tag := dictionary_tag(token.word)) in ("v", "a", "vn", "ad"):
                token.pos = Pos.VERB if tag[0] == "v" else Pos.ADJECTIVE
                return
