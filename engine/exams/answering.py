"""Choosing an option."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from yunhan.engine import wordlists
from yunhan.engine.exams.reading import Kind, Reading
from yunhan.engine.verdict import Verdict

WEIGHTS = wordlists.DATA / "exam_weights.json"
# Log odds. A proof settles a detail, but a true option need not be the main idea.
_PROOF = 4.0


class Method(StrEnum):
    CUES = "cues"  # the model's score is one cue among several
    MODEL = "model"  # the paper's way: the model's score alone


@dataclass(frozen=True, slots=True)
class Choice:
    letter: str
    text: str
    score: float  # the highest is chosen
    verdict: Verdict  # on the summary and this option


@dataclass(frozen=True, slots=True)
class Answer:
    reading: Reading
    options: tuple[Choice, ...]

    @property
    def choice(self) -> str:
        """A letter. Of equal scores, the first."""
        return max(self.options, key=lambda option: option.score).letter

    @property
    def correct(self) -> bool | None:
        key = self.reading.question.answer
        return None if key is None else key == self.choice

    def to_dict(self) -> dict[str, Any]:
        return {
            "choice": self.choice,
            "answer": self.reading.question.answer,
            "correct": self.correct,
            "kind": self.reading.kind.value,
            "summary": [{"text": s.word, "span": list(s.span)} for s in self.reading.summary],
            "options": [
                {"letter": option.letter, "text": option.text, "score": option.score}
                | {
                    "label": option.verdict.label.value,
                    "entailment": round(option.verdict.score, 6),
                }
                for option in self.options
            ],
            "model": self.options[0].verdict.model,
        }


def choose(reading: Reading, verdicts: Sequence[Verdict], method: Method) -> Answer:
    sign = -1 if reading.kind is Kind.NEGATED else 1
    if method is Method.MODEL:
        scores = [sign * verdict.score for verdict in verdicts]
    else:
        odds = [math.exp(sign * support) for support in _supports(reading, verdicts)]
        scores = [each / sum(odds) for each in odds]
    question = reading.question
    rounded = (round(score, 6) for score in scores)
    return Answer(
        reading, tuple(map(Choice, question.letters, question.options, rounded, verdicts))
    )


def _supports(reading: Reading, verdicts: Sequence[Verdict]) -> Iterator[float]:
    from yunhan.engine.exams.cues import cues

    detail = reading.kind is not Kind.MAIN
    weights = _weights()[Kind.DETAIL if detail else Kind.MAIN]
    for each, verdict in zip(cues(reading, [v.score for v in verdicts]), verdicts, strict=True):
        weighed = sum(weights[name] * value for name, value in asdict(each).items())
        yield weighed + _PROOF * verdict.score * (detail and verdict.proved)


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    return dict(json.loads(WEIGHTS.read_bytes()))
