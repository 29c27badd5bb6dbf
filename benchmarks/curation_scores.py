"""An engine's scores on labelled pairs, as the cells of a Markdown row."""

from yunhan import Engine
from yunhan.engine.evaluation import evaluate
from yunhan.loaders.pairs import Pair

HEADER = "| Accuracy | Proofs | Proof precision |\n|---|---|---|---|"


def scores(engine: Engine, pairs: list[Pair]) -> str:
    verdicts = engine.judge_many((pair.text, pair.hypothesis) for pair in pairs)
    result = evaluate((pair.label, verdict) for pair, verdict in zip(pairs, verdicts, strict=True))
    return f"| {result.accuracy:.1%} | {result.proofs} | {result.proof_precision:.1%} |"
