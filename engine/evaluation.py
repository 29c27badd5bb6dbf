"""Scoring verdicts against gold labels."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from yunhan.engine.verdict import Verdict, two_way_label
from yunhan.loaders.labels import Label

THREE_WAY = (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL)
TWO_WAY = (Label.ENTAILMENT, Label.NOT_ENTAILMENT)
_BINS = 10


@dataclass(frozen=True, slots=True)
class ClassScore:
    gold: int
    predicted: int
    correct: int
    precision: float | None
    recall: float | None
    f: float | None


@dataclass(frozen=True, slots=True)
class Evaluation:
    pairs: int
    accuracy: float
    interval: tuple[float, float]  # Wilson, 95%
    classes: dict[Label, ClassScore]
    confusion: dict[Label, dict[Label, int]]  # by gold label, then by predicted
    proofs: int
    proof_precision: float | None
    proof_recall: float | None  # of the gold entailments and contradictions
    calibration_error: float | None  # expected, over ten bins of confidence

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class Scorer:
    """Counts three-way verdicts as they come, in constant memory."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Label, Label, bool]] = Counter()
        # Confidence minus correctness, by whether it is scored two-way and by bin.
        self._excess = {two_way: [0.0] * _BINS for two_way in (False, True)}
        self._estimated = False

    def __len__(self) -> int:
        return self._counts.total()

    def add(self, gold: Label, verdict: Verdict) -> None:
        self._counts[gold, verdict.label, verdict.proved] += 1
        if verdict.probabilities:
            self._estimated = True
            for two_way, seen in ((False, verdict), (True, verdict.two_way())):
                confidence = (seen.probabilities or {})[seen.label]
                right = seen.label is (two_way_label(gold) if two_way else gold)
                self._excess[two_way][min(int(confidence * _BINS), _BINS - 1)] += confidence - right

    def result(self, two_way: bool = False) -> Evaluation:
        """Two-way when asked, or when the gold labels are."""
        two_way = two_way or any(gold is Label.NOT_ENTAILMENT for gold, _, _ in self._counts)
        labels = TWO_WAY if two_way else THREE_WAY
        confusion = {gold: dict.fromkeys(labels, 0) for gold in labels}
        proofs = right_proofs = provable = recalled = 0
        for (gold, said, proved), count in self._counts.items():
            row, column = (two_way_label(gold), two_way_label(said)) if two_way else (gold, said)
            confusion[row][column] += count
            proofs += count * proved
            right_proofs += count * (proved and row is column)
            if gold in (Label.ENTAILMENT, Label.CONTRADICTION):
                provable += count
                recalled += count * (proved and gold is said)
        pairs, correct = len(self), sum(confusion[label][label] for label in labels)
        return Evaluation(
            pairs,
            correct / pairs,
            wilson(correct, pairs),
            {label: _class_score(confusion, label) for label in labels},
            confusion,
            proofs,
            _share(right_proofs, proofs),
            _share(recalled, provable),
            sum(map(abs, self._excess[two_way])) / pairs if self._estimated else None,
        )


def evaluate(results: Iterable[tuple[Label, Verdict]], *, two_way: bool = False) -> Evaluation:
    scorer = Scorer()
    for gold, verdict in results:
        scorer.add(gold, verdict)
    return scorer.result(two_way)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    z = 1.959964
    centre = successes + z * z / 2
    spread = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    low, high = ((centre + sign * spread) / (trials + z * z) for sign in (-1, 1))
    return max(0.0, low), min(1.0, high)


def is_right(gold: Label, said: Label) -> bool:
    if Label.NOT_ENTAILMENT in (gold, said):
        return Label.ENTAILMENT not in (gold, said)
    return gold is said


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _class_score(confusion: dict[Label, dict[Label, int]], label: Label) -> ClassScore:
    gold = sum(confusion[label].values())
    predicted = sum(row[label] for row in confusion.values())
    correct = confusion[label][label]
    shares = (
        _share(correct, predicted),
        _share(correct, gold),
        _share(2 * correct, gold + predicted),
    )
    return ClassScore(gold, predicted, correct, *shares)
