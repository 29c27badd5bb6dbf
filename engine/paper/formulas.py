"""The paper's arithmetic, under its own names."""

import math
from collections.abc import Collection, Iterable

from yunhan.loaders.labels import Label


def sgn(x: float) -> int:
    return 1 if x >= 0 else -1


def maxabs(values: Iterable[float]) -> float:
    """The value of greatest magnitude; the first of them on a tie."""
    return max(values, key=abs, default=0.0)


def p_identify(text_word: str, hypothesis_word: str) -> float:
    """(3): the same word, or its prefix or suffix."""
    return float(text_word.startswith(hypothesis_word) or text_word.endswith(hypothesis_word))


def p_arg(p: float, shared_arguments: int, hypothesis_arguments: int) -> float:
    """(7): a verb's entailment, weighed by the arguments that the two verbs share."""
    return p * (shared_arguments + 1) / (hypothesis_arguments + 1)


def neg(negated: bool) -> int:
    """(9)."""
    return -1 if negated else 1


def polarity(word_entailments: Iterable[float]) -> int:
    """(10) and (11)."""
    return math.prod(map(sgn, word_entailments))


def similarity(word_entailments: Collection[float], floor: float) -> float:
    """(10) and (12): the geometric mean, with `floor` for a word that nothing entails."""
    similarities = [abs(p) or floor for p in word_entailments]
    if not similarities or not all(similarities):
        return 0.0
    return math.exp(math.fsum(map(math.log, similarities)) / len(similarities))


def entailment(polarity: int, similarity: float) -> float:
    """(13)."""
    return polarity * similarity or 0.0


def result(entailment: float, threshold: float) -> Label:
    """(14). Joining its last two cases gives (15)."""
    if entailment >= threshold:
        return Label.ENTAILMENT
    return Label.CONTRADICTION if entailment <= -threshold else Label.NEUTRAL
