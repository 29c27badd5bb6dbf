"""The first paper's Term, and steps 2 to 4 of its preprocessing (section 2.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import NOMINAL, Dependency, Entity, Parse, Pos, Role
from yunhan.kb.spelling import Spelling


class Stop(StrEnum):
    FULL = "full"  # takes no part
    HALF = "half"  # counts for polarity only
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Term:
    """A word of a sentence. `head`, `children` and `arguments` are indices of its other terms."""

    word: str
    span: tuple[int, int]  # in the user's own string
    pos: Pos
    head: int | None
    children: tuple[int, ...]
    dependency: Dependency
    entity: Entity | None
    role: Role | None
    negated: bool
    stop: Stop
    arguments: tuple[int, ...]


_FUNCTION_WORDS = frozenset(
    {Pos.PUNCTUATION, Pos.PARTICLE, Pos.CONJUNCTION, Pos.PREPOSITION}
    | {Pos.LOCALISER, Pos.MEASURE, Pos.DETERMINER}
)
_ARGUMENTS = frozenset({Dependency.SUBJECT, Dependency.OBJECT, Dependency.OBLIQUE})


def to_terms(parse: Parse, spelling: Spelling) -> tuple[Term, ...]:
    children: list[list[int]] = [[] for _ in parse]
    for index, token in enumerate(parse):
        if token.head is not None:
            children[token.head].append(index)
    negated = _negated(parse, children)
    return tuple(
        Term(
            token.word,
            spelling.span(token.start, token.end),
            token.pos,
            token.head,
            tuple(children[index]),
            token.dependency,
            token.entity,
            token.role,
            index in negated,
            _stop(parse, index),
            _arguments(parse, index, children),
        )
        for index, token in enumerate(parse)
    )


def _negated(parse: Parse, children: Sequence[Sequence[int]]) -> set[int]:
    """Step 2: the words that a negator is attached to, an odd number of times."""
    negators, preventing = wordlists.words("negators"), wordlists.words("implicatives", "-o", "-+")
    negated: set[int] = set()
    for index, token in enumerate(parse):
        complements = [
            child
            for child in children[index]
            if child > index
            and parse[child].dependency in (Dependency.COMPLEMENT, Dependency.OBJECT)
        ]
        if token.word in negators:
            # The parser makes 没有 the head as often as the dependent.
            if complements:
                negated ^= {complements[0]}
            elif token.head is not None and token.head > index:
                negated ^= {token.head}
            elif index + 1 < len(parse):
                negated ^= {index + 1}
        elif token.word in preventing:
            negated ^= {child for child in complements if parse[child].pos is Pos.VERB}
    return negated


def _stop(parse: Parse, index: int) -> Stop:
    """Step 3."""
    word, pos = parse[index].word, parse[index].pos
    if pos in _FUNCTION_WORDS or word in wordlists.words("negators"):
        return Stop.FULL
    if index and parse[index - 1].pos is Pos.VERB and word in wordlists.words("complements"):
        return Stop.FULL
    return Stop.HALF if word in wordlists.words("half_stop_words") else Stop.NONE


def _arguments(parse: Parse, index: int, children: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Step 4: a verb's nouns, with a dropped subject and the noun of a relative clause."""
    verb = parse[index]
    if verb.pos is not Pos.VERB:
        return ()
    nouns = [child for child in children[index] if parse[child].dependency in _ARGUMENTS]
    dropped = all(parse[noun].dependency is not Dependency.SUBJECT for noun in nouns)
    if dropped and verb.dependency is Dependency.COORDINATE and verb.head is not None:
        nouns += (c for c in children[verb.head] if parse[c].dependency is Dependency.SUBJECT)
    if verb.dependency is Dependency.ATTRIBUTE and verb.head is not None:
        nouns.append(verb.head)
    return tuple(noun for noun in nouns if parse[noun].pos in NOMINAL)
