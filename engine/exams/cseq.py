"""Questions as entailment pairs, in the manner of the second paper's CSEQ set."""

import hashlib
import random
from dataclasses import dataclass

from yunhan.engine.exams.reading import Kind, Reading
from yunhan.kb.spelling import normalise
from yunhan.loaders.labels import Label

SPLITS = ("train", "dev", "test")
_TENTHS = ("train",) * 8 + ("dev", "test")


@dataclass(frozen=True, slots=True)
class ExamPair:
    text: str
    hypothesis: str
    label: Label
    split: str


def pairs(reading: Reading) -> list[ExamPair]:
    """The right option as an entailment, and one wrong option as a contradiction.

    A question without an answer gives none, nor does one whose right option is the false one.
    The passage alone decides the split, so it is the same in every file and for every summary.
    """
    question = reading.question
    if question.answer is None or reading.kind is Kind.NEGATED:
        return []
    right = question.options[question.letters.index(question.answer)]
    if not (wrong := sorted(set(question.options) - {right})):
        return []
    letters = "".join(filter(str.isalnum, normalise(question.passage)))
    chance = random.Random(hashlib.sha256(letters.encode()).digest())
    split = chance.choice(_TENTHS)
    return [
        ExamPair(reading.premise, right, Label.ENTAILMENT, split),
        ExamPair(reading.premise, chance.choice(wrong), Label.CONTRADICTION, split),
    ]
