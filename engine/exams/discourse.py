"""Where a passage states its thesis, by its discourse markers."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache

from yunhan.engine import wordlists

# How much a marker raises a clause's stress, as a logarithm.
_LIFTS = {"conclusion": 1.5, "turn": 1.0, "advice": 1.0, "example": -1.5, "background": -0.5}
_LASTING = ("conclusion", "turn", "example")  # these govern the rest of their sentence
_CLOSING = 1.0
_OPENING = 0.3


def markers(spelled: str) -> set[str]:
    """The kinds of marker in normalised text."""
    kinds = wordlists.kinds("discourse")
    return {kinds[marker] for marker in _marker().findall(spelled)}


@cache
def _marker() -> re.Pattern[str]:
    return re.compile("|".join(sorted(wordlists.kinds("discourse"), key=len, reverse=True)))


def sentence_stresses(sentences: Sequence[str]) -> list[float]:
    return [
        _stress(markers(sentence), place, len(sentences))
        for place, sentence in enumerate(sentences)
    ]


def clause_stresses(sentences: Sequence[str]) -> Iterator[tuple[str, float]]:
    for place, sentence in enumerate(sentences):
        lasting: set[str] = set()
        for clause in re.split("[,;:]", sentence):
            own = markers(clause)
            lasting = own.intersection(_LASTING) or lasting
            yield clause, _stress(own | lasting, place, len(sentences))


def _stress(kinds: set[str], place: int, count: int) -> float:
    position = _CLOSING if place == count - 1 else _OPENING * (place == 0)
    return math.exp(position + sum(_LIFTS.get(kind, 0) for kind in kinds))
