"""The accuracy tables of docs/measurements.md, on held-out rows.

python -m benchmarks.accuracy DATA_FOLDER
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.corpora import held_out
from yunhan import Engine, Label, Verdict
from yunhan.engine.evaluation import Evaluation, evaluate
from yunhan.kb.embedded import EmbeddedStore
from yunhan.loaders.pairs import Pair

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

Results = list[tuple[Label, Verdict]]


def judge(engine: Engine, pairs: Sequence[Pair]) -> Results:
    verdicts = engine.judge_many((pair.text, pair.hypothesis) for pair in pairs)
    return [(p.label, v) for p, v in zip(pairs, verdicts, strict=True) if p.label]


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (columns, ["---", *["--:"] * (len(columns) - 1)], *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def proofs(scores: Evaluation) -> tuple[str, str]:
    return percent(scores.proof_precision), percent(scores.proof_recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    pairs = {name: held_out(data, name) for name in (*SETS, *FRESH)}
    with tempfile.TemporaryDirectory() as folder:
        unedited = Path(folder) / "unedited.sqlite"
        lexical, paper = (Engine(store=unedited, model=model) for model in ("lexical", "paper"))
        bare = Engine(store=EmbeddedStore(unedited, lexicon=False))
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
