"""An engine's verdicts on labelled pairs, and their scores."""

from collections.abc import Sequence

from benchmarks.corpora import sentences
from yunhan import Engine, Label, Verdict
from yunhan.engine.evaluation import evaluate
from yunhan.loaders.pairs import Pair

COLUMNS = ("Accuracy", "Proofs", "Proof precision")

Results = list[tuple[Label, Verdict]]


def judge(engine: Engine, pairs: Sequence[Pair]) -> Results:
    verdicts = engine.judge_many(sentences(pairs))
    return [(p.label, v) for p, v in zip(pairs, verdicts, strict=True) if p.label]


def scores(engine: Engine, pairs: Sequence[Pair]) -> tuple[object, ...]:
    """The cells under `COLUMNS`."""
    result = evaluate(judge(engine, pairs))
    return f"{result.accuracy:.1%}", result.proofs, f"{result.proof_precision:.1%}"
