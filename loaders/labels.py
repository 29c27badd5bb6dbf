"""The labels of a sentence pair, and how data sets and people spell them."""

from enum import StrEnum


class Label(StrEnum):
    """How a text bears on a hypothesis. Two-way data has only the first and the last."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"
    NOT_ENTAILMENT = "not_entailment"
