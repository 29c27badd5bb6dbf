"""The hybrid model beside the peer, on rows that were kept from tuning.

python -m benchmarks.hybrid_accuracy DATA [--models hybrid peer] [--most 3000]
"""

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks.corpora import held_out
from yunhan import Engine
from yunhan.engine.evaluation import Evaluation, evaluate
from yunhan.engine.verdict import Decider, Verdict
from yunhan.loaders.pairs import Pair

SETS = (
    *("ocnli", "cnli", "xnli", "diagnostics", "hans", "numerical", "logic", "everyday", "rte1"),
    *("fresh_everyday", "fresh_reworded"),
)


def sample(data: Path, name: str, most: int) -> list[Pair]:
    rows = held_out(data, name)
    return random.Random(0).sample(rows, most) if len(rows) > most else rows


def score(name: str, rows: list[Pair], verdicts: list[Verdict]) -> Evaluation:
    gold = [row.label for row in rows]
    return evaluate(zip(gold, verdicts, strict=True), two_way=name == "hans")


def describe(result: Evaluation) -> str:
    low, high = result.interval
    cells = [f"{result.pairs:,}", f"{100 * result.accuracy:.1f} ± {50 * (high - low):.1f}"]
    if result.calibration_error is not None:
        cells += [f"{result.proofs / result.pairs:.0%}", f"{result.calibration_error:.3f}"]
    return " | ".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["hybrid", "peer"])
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--most", type=int, default=3000, help="rows of each set")
    parser.add_argument("--bfloat16", action="store_true", help="run the peer in bfloat16")
    options = parser.parse_args()
    print("| Model | Set | Pairs | Accuracy | Proved | Calibration error |")
    for model in options.models:
        with tempfile.TemporaryDirectory() as folder:
            judge = _peer(options.bfloat16) if model == "peer" else _ours(model, Path(folder))
            for name in options.sets:
                rows = sample(options.data, name, options.most)
                verdicts = judge([(row.text, row.hypothesis) for row in rows])
                print(f"| {model} | {name} | {describe(score(name, rows, verdicts))} |", flush=True)


def _ours(model: str, scratch: Path):
    engine = Engine(model=model, store=scratch / "unedited.sqlite")
    return lambda pairs: list(engine.judge_many(pairs))


def _peer(bfloat16: bool):
    from benchmarks.peer import Peer

    peer = Peer()
    if bfloat16:
        peer.network.bfloat16()
    return lambda pairs: [Verdict(label, 0, Decider.ENCODER, ()) for label in peer.judge(pairs)]


if __name__ == "__main__":
    main()
