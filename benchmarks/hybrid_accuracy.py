"""The hybrid model beside the peer, on rows that were kept from tuning.

python -m benchmarks.hybrid_accuracy DATA [--models hybrid peer] [--most 3000]
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from benchmarks import scratch
from benchmarks.corpora import held_out, sample, sentences
from benchmarks.tables import percent, print_table
from yunhan import Engine
from yunhan.engine.evaluation import Evaluation, evaluate
from yunhan.engine.verdict import Decider, Verdict

SETS = (
    *("ocnli", "cnli", "xnli", "diagnostics", "hans", "numerical", "logic", "everyday", "rte1"),
    *("fresh_everyday", "fresh_reworded"),
)


def describe(result: Evaluation) -> tuple[str, ...]:
    low, high = result.interval
    cells = f"{result.pairs:,}", f"{percent(result.accuracy)} ± {percent((high - low) / 2)}"
    if result.calibration_error is None:
        return *cells, "", ""
    return *cells, f"{result.proofs / result.pairs:.0%}", f"{result.calibration_error:.3f}"


def rows(options: argparse.Namespace) -> Iterator[tuple[str, ...]]:
    for model in options.models:
        judge = _peer(options.bfloat16) if model == "peer" else Engine(model=model).judge_many
        for name in options.sets:
            pairs = sample(held_out(options.data, name), options.most)
            results = zip((pair.label for pair in pairs), judge(sentences(pairs)), strict=True)
            yield model, name, *describe(evaluate(results, two_way=name == "hans"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["hybrid", "peer"])
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--most", type=int, default=3000, help="rows of each set")
    parser.add_argument("--bfloat16", action="store_true", help="run the peer in bfloat16")
    columns = "Model", "Set", "Pairs", "Accuracy", "Proved", "Calibration error"
    with scratch.home():
        print_table(columns, rows(parser.parse_args()))


def _peer(bfloat16: bool) -> Callable[[list[tuple[str, str]]], Iterable[Verdict]]:
    from benchmarks.peer import Peer

    peer = Peer()
    if bfloat16:
        peer.network.bfloat16()
    return lambda pairs: [Verdict(label, 0, Decider.ENCODER, ()) for label in peer.judge(pairs)]


if __name__ == "__main__":
    main()
