"""Fit the weights of the exam cues: python -m benchmarks.exam_fit DATA"""

import json
import sys
from dataclasses import astuple, fields
from pathlib import Path

import numpy as np

from benchmarks import scratch
from benchmarks.exam_data import tuning
from yunhan import Engine
from yunhan.engine.analysis.compiled.arrays import Floats
from yunhan.engine.exams.answering import WEIGHTS
from yunhan.engine.exams.cues import Cues, cues
from yunhan.engine.exams.reading import Kind, Summary, read

NAMES = [field.name for field in fields(Cues)]
PENALTY = 50  # on weights per standard deviation; there are few questions
FOLDS = 10


def fit(values: Floats, keys: list[int]) -> Floats:
    """A conditional logit, by Newton's method. `values` is by question, option and cue."""
    spread = (values - values.mean(1, keepdims=True)).std((0, 1)) + 1e-6
    scaled = values / spread
    # Any model may supply the score, so its weight is drawn to 1 where the others are to 0.
    prior = np.array([name == "entailment" for name in NAMES]) * spread
    weights = prior.copy()
    for _ in range(8):
        shares = np.exp(scaled @ weights)[..., None]
        shares /= shares.sum(1, keepdims=True)
        centred = scaled - (shares * scaled).sum(1, keepdims=True)
        rows = (centred * np.sqrt(shares)).reshape(-1, len(NAMES))
        slope = centred[range(len(keys)), keys].sum(0) - PENALTY * (weights - prior)
        weights += np.linalg.solve(rows.T @ rows + PENALTY * np.eye(len(NAMES)), slope)
    return weights / spread


def main(data: Path) -> None:
    engine = Engine()
    tables: dict[Kind, list[tuple[Floats, int]]] = {Kind.MAIN: [], Kind.DETAIL: []}
    for question in tuning(data, "main_idea") + tuning(data, "other_reading"):
        if len(question.options) == 4 and question.answer:
            reading = read(question, Summary.THESIS, 2)
            verdicts = engine.judge_many((reading.premise, option) for option in question.options)
            values = np.array([astuple(c) for c in cues(reading, [v.score for v in verdicts])])
            row = -values if reading.kind is Kind.NEGATED else values
            kind = Kind.MAIN if reading.kind is Kind.MAIN else Kind.DETAIL
            tables[kind].append((row, question.letters.index(question.answer)))
    fitted = {}
    for kind, table in tables.items():
        values, keys = np.array([row for row, _ in table]), np.array([key for _, key in table])
        folds, right = np.arange(len(keys)) % FOLDS, 0
        for fold in range(FOLDS):
            weights = fit(values[folds != fold], list(keys[folds != fold]))
            right += ((values[folds == fold] @ weights).argmax(1) == keys[folds == fold]).sum()
        print(f"{kind}: {right / len(keys):.1%} of {len(keys)} questions, cross-validated")
        fitted[kind] = dict(zip(NAMES, fit(values, list(keys)).round(3).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    with scratch.home():
        main(Path(sys.argv[1]))
