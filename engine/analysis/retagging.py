"""Mending the tagger's plainest mistakes, where a dictionary and the clause speak against it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.segmentation import looks_like_name
from yunhan.engine.analysis.tokens import NOMINAL, Dependency, Entity, Pos, Token

_FAMILIAR_PREFIXES = wordlists.words("word_formation", "familiar_prefixes")
_BEFORE_PREDICATES = wordlists.words("constructions", "before_predicates")
_BEFORE_NOUNS = wordlists.words("ambiguous_words", "before_nouns")
_ASPECT_MARKERS = wordlists.words("constructions", "aspect_markers")
_PREDICATES = (Pos.VERB, Pos.ADJECTIVE)
_TIMELY = re.compile("[年月日天时期周午晚夜季节代纪前后初末旬0-9]")
_STOPS = frozenset(",。;!?:")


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
        if token.word in _STOPS:
            yield tokens[start:end]
            start = end + 1
    yield tokens[start:]


def _mend(token: Token, before: Token | None, after: Token | None, clause: list[Token]) -> None:
    marked_as_verb = (after is not None and after.word in _ASPECT_MARKERS) or (
        before is not None and before.word in _BEFORE_PREDICATES
    )
    if token.word in wordlists.words("stock_names"):
        token.pos, token.entity, token.continues_entity = Pos.NAME, Entity.PERSON, False
        if after:
            after.continues_entity = False
    elif token.pos in NOMINAL:
        _mend_noun(token, before, marked_as_verb)
    elif token.pos in (*_PREDICATES, Pos.ADVERB) and not marked_as_verb:
        _mend_predicate(token, before, after, clause)


def _mend_noun(token: Token, before: Token | None, marked_as_verb: bool) -> None:
    if token.pos is Pos.PRONOUN or token.entity or (token.pos is Pos.NOUN and not marked_as_verb):
        return
    tag = dictionary.tag(token.word)
    follows_noun = before is not None and before.word not in _BEFORE_NOUNS
    rooted = token.dependency is Dependency.ROOT and token.pos is not Pos.NOUN
    listed_verb = tag in ("v", "vn") and (marked_as_verb or rooted)
    if follows_noun and (listed_verb or (rooted and not tag and _starts_with_verb(token.word))):
        token.pos = Pos.VERB
    elif tag in ("n", "v", "vn") and not _TIMELY.search(token.word):
        token.pos = Pos.NOUN


def _mend_predicate(
    token: Token, before: Token | None, after: Token | None, clause: list[Token]
) -> None:
    counted = before is not None and before.pos is Pos.MEASURE
    other_verb = any(each.pos is Pos.VERB for each in clause if each is not token)
    if len(token.word) == 1:
        if counted and other_verb and token.dependency is Dependency.OBJECT:
            token.pos = Pos.NOUN
    elif looks_like_name(token.word) and (
        token.pos is Pos.VERB or token.word[0] in _FAMILIAR_PREFIXES
    ):
        token.pos, token.entity = Pos.NAME, Entity.PERSON
    elif other_verb and (tag := dictionary.tag(token.word)) in ("n", "nt", "ns", "nz"):
        verb_follows = after is not None and after.pos in (Pos.VERB, Pos.PREPOSITION)
        opens = before is None or before.pos is Pos.PREPOSITION
        argument = token.dependency in (Dependency.SUBJECT, Dependency.OBJECT, Dependency.OBLIQUE)
        subject = opens and verb_follows and (len(token.word) > 2 or token.pos is not Pos.VERB)
        if tag != "n" or counted or argument or subject:
            token.pos = Pos.NOUN


def _find_predicate(clause: list[Token]) -> None:
    for before, token in reversed(list(pairwise(clause))):
        if token.pos not in (Pos.NOUN, Pos.ADVERB) or before.word == "的":
            continue
        if (tag := dictionary.tag(token.word)) in ("v", "a", "vn", "ad", "i"):
            token.pos = Pos.VERB if tag[0] == "v" else Pos.ADJECTIVE
            return


def _starts_with_verb(word: str) -> bool:
    return dictionary.tag(word[0]) == "v" and not looks_like_name(word)
