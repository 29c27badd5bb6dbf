"""The accuracy tables of docs/measurements.md, on held-out rows.

python -m benchmarks.accuracy DATA_FOLDER
"""

import argparse
from collections import defaultdict
from pathlib import Path

from benchmarks import scratch
from benchmarks.corpora import held_out
from benchmarks.scores import Results, judge
from benchmarks.tables import percent, print_table
from yunhan import Engine
from yunhan.engine.evaluation import Evaluation, evaluate
from yunhan.kb.embedded import EmbeddedStore

SETS = ("everyday", "numerical", "logic", "hans", "diagnostics", "ocnli", "rte1")
FRESH = ("fresh_everyday", "fresh_reworded")
_TWO_WAY = ("hans", "rte1")
_GROUPS = {
    "everyday": "kind",
    "logic": "category",
    "diagnostics": "phenomenon",
    "fresh_everyday": "kind",
    "fresh_reworded": "kind",
}


def proofs(scores: Evaluation) -> tuple[str, str]:
    return percent(scores.proof_precision), percent(scores.proof_recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    pairs = {name: held_out(data, name) for name in (*SETS, *FRESH)}
    with scratch.home() as folder:
        lexical, paper = (Engine(model=model) for model in ("lexical", "paper"))
        bare = Engine(store=EmbeddedStore(folder / "bare.sqlite", lexicon=False))
        results = {name: judge(lexical, rows) for name, rows in pairs.items()}
        overall = []
        for name, rows in pairs.items():
            ours = evaluate(results[name], two_way=name in _TWO_WAY)
            theirs = evaluate(judge(paper, rows), two_way=name in _TWO_WAY)
            interval = "–".join(map(percent, ours.interval))
            figures = percent(theirs.accuracy), percent(ours.accuracy), interval, *proofs(ours)
            overall.append((name, len(rows), *figures, percent(ours.calibration_error)))
        columns = ("Set", "Pairs", "`paper`", "`lexical`", "95% interval")
        print_table((*columns, "Proof precision", "Proof recall", "Calibration error"), overall)

        ablation = [
            (name, *(percent(evaluate(each).proof_recall) for each in (results[name], without)))
            for name in ("everyday", "fresh_everyday", "ocnli")
            for without in [judge(bare, pairs[name])]
        ]
        print_table(("Set", "Proof recall", "Without the graph"), ablation)

    for name, column in _GROUPS.items():
        groups: dict[str, Results] = defaultdict(list)
        for pair, result in zip(pairs[name], results[name], strict=True):
            groups[str(pair.other[column])].append(result)
        scored = {group: evaluate(groups[group]) for group in sorted(groups)}
        print_table(
            (name, "Pairs", "Accuracy", "Proof precision", "Proof recall"),
            ((group, s.pairs, percent(s.accuracy), *proofs(s)) for group, s in scored.items()),
        )


if __name__ == "__main__":
    main()
