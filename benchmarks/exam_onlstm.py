"""The paper's CSEQ experiment in small: python -m benchmarks.exam_onlstm DATA WORK

An ON-LSTM learns from the tuning questions' pairs, and is scored on those of the held-out ones.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.exam_accuracy import SUMMARIES
from benchmarks.exam_data import held_out, tuning
from benchmarks.onlstm_ablations import SHAPES, accuracy, spread
from benchmarks.tables import print_table
from yunhan.engine.exams.reading import Kind, kind_of
from yunhan.engine.onlstm.settings import Recipe
from yunhan.exams import exam_pairs
from yunhan.loaders.output import open_output
from yunhan.loaders.questions import Question

SEEDS = range(3)


def write(questions: list[Question], path: Path, summary: str, count: int) -> Path:
    with open_output(path, source=None) as save:
        for question in questions:
            if kind_of(question.question) is Kind.MAIN:
                for pair in exam_pairs(question, summary=summary, sentences=count):
                    save({"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label})
    return path


def rows(data: Path, work: Path) -> Iterator[tuple[str, ...]]:
    work.mkdir(parents=True, exist_ok=True)
    known = tuning(data, "main_idea") + tuning(data, "other_reading")
    runs = [(summary, count, "default") for summary, count in SUMMARIES]
    runs += [("vectors", 2, variant) for variant in ("no self-attention", "plain LSTM")]
    for summary, count, variant in runs:
        training = write(known, work / "train.jsonl", summary, count)
        test = write(held_out(data, "main_idea"), work / "test.jsonl", summary, count)
        scores = [
            accuracy(
                training,
                test,
                work / f"CSEQ {summary} {count} {variant} {seed}",
                Recipe(architecture=SHAPES[variant], batch_size=32, seed=seed),
                None,
            )
            for seed in SEEDS
        ]
        yield f"{summary}, {count}", variant, spread(scores)


if __name__ == "__main__":
    print_table(("Summary", "Network", "Accuracy"), rows(*map(Path, sys.argv[1:])))
