"""The second paper's ablations: python -m benchmarks.onlstm_ablations DATA WORK ENGLISH_VECTORS

Each run's result is kept in the folder WORK, so the script resumes where it was stopped.
"""

import json
import statistics
import sys
from dataclasses import replace
from pathlib import Path

from benchmarks.corpora import labelled, triples
from benchmarks.tables import print_table
from yunhan.engine.onlstm import corpus, folder
from yunhan.engine.onlstm.learner import Lessons
from yunhan.engine.onlstm.settings import Architecture, Recipe
from yunhan.training import train

SEEDS = range(2)
SHAPES = {
    "default": Architecture(),
    "no self-attention": Architecture(self_attention=False),
    "plain LSTM": Architecture(ordered=False),
    "none of our additions": Architecture(pieces=False, matching=False, projection=False),
}
# SNLI's training set is not among the data, so its development set stands in.
SETS = {
    "CNLI": ("cnli/train.txt", "cnli/dev.txt"),
    "SNLI": ("snli/snli_1.0_dev.jsonl.gz", "snli/snli_1.0_test.jsonl.gz"),
}


def accuracy(training: Path, test: Path, out: Path, recipe: Recipe, vectors: Path | None) -> float:
    if not (result := out / "test.json").exists():
        train(triples(labelled(training)), out, recipe=recipe, vectors=vectors)
        classifier = folder.read(out)
        unseen = corpus.prepare(pairs := triples(labelled(test)), pairs).validation
        result.write_text(
            json.dumps(Lessons(unseen, classifier).accuracy(classifier.network.eval()))
        )
    return float(json.loads(result.read_text()))


def spread(scores: list[float]) -> str:
    return f"{100 * statistics.mean(scores):.1f} ± {100 * statistics.stdev(scores):.1f}"


def main(data: Path, work: Path, english: Path) -> None:
    scores: dict[tuple[str, str], list[float]] = {}
    for seed in SEEDS:
        for name, (training, test) in SETS.items():
            for variant, shape in SHAPES.items():
                recipe = replace(Recipe(), architecture=shape, seed=seed)
                out, vectors = (
                    work / f"{name} {variant} {seed}",
                    english if name == "SNLI" else None,
                )
                score = accuracy(data / training, data / test, out, recipe, vectors)
                scores.setdefault((name, variant), []).append(score)
                print(f"{out.name}: {score:.1%}", file=sys.stderr, flush=True)
    rows = ((*run, spread(each)) for run, each in scores.items())
    print_table(("Set", "Network", "Accuracy"), rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
