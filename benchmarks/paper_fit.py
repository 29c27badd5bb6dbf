"""Fit the paper model's threshold and floor, and try them on the paper's four examples.

python -m benchmarks.paper_fit DATA
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import sample, sentences, tuning
from benchmarks.paper_inputs import analysed
from benchmarks.tables import print_table
from yunhan import Label, PaperModel
from yunhan.engine.analysis.terms import Stop
from yunhan.engine.paper import formulas

FLOORS = (0.0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
THRESHOLDS = tuple(step / 20 for step in range(1, 21))
EXAMPLES = (
    ("约翰昨天买了一本小说。", "约翰买了一本书。", Label.ENTAILMENT),
    (
        "四月份原油售价在每桶37.8美元，下降了28美分。",
        "原油价格上升到每桶37.8美元。",
        Label.CONTRADICTION,
    ),
    (
        "新加坡基因组研究院(GIS)的科学家们发现了从一位SARS患者体内提取出来的冠状病毒的完整基因序列。",
        "新加坡科学家发现，SARS病毒的基因发生了变化。",
        Label.NEUTRAL,
    ),
    ("Oracle已经尽力避免文件被泄露。", "Oracle泄露了一个机密文件。", Label.CONTRADICTION),
)


@dataclass(frozen=True)
class Words:
    """All of a verdict that depends on neither setting."""

    polarity: int
    values: tuple[float, ...]
    definitions: int

    def score(self, floor: float) -> float:
        return formulas.entailment(self.polarity, formulas.similarity(self.values, floor))


def word_values(pairs: list[tuple[str, str]], scratch: Path) -> list[Words]:
    found = []
    for batch in analysed(pairs, scratch):
        for (_, hypothesis), verdict in zip(batch.pairs, PaperModel().judge(batch), strict=True):
            content = {term.span for term in hypothesis.terms if term.stop is Stop.NONE}
            steps = [step for step in verdict.steps if step.hypothesis.span in content]
            found.append(
                Words(
                    formulas.polarity(step.value for step in verdict.steps),
                    tuple(step.value for step in steps),
                    sum(step.relation == "definition" for step in steps),
                )
            )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=10_000, help="how many to sample")
    arguments = parser.parse_args()
    rows = sample(tuning(arguments.data, "ocnli"), arguments.pairs)
    with TemporaryDirectory() as scratch:
        pairs = word_values(sentences(rows), Path(scratch))
        examples = word_values([example[:2] for example in EXAMPLES], Path(scratch))

    accuracy: dict[tuple[float, float], float] = {}
    for floor in FLOORS:
        scores = Counter((p.score(floor), row.label) for p, row in zip(pairs, rows, strict=True))
        # At or under the floor, a hypothesis with no matched word at all would be entailed.
        for threshold in (each for each in THRESHOLDS if each > floor):
            right = (n for (s, gold), n in scores.items() if formulas.result(s, threshold) is gold)
            accuracy[floor, threshold] = sum(right) / len(rows)

    def labels(floor: float, threshold: float) -> list[Label]:
        return [formulas.result(words.score(floor), threshold) for words in examples]

    printed = [label for *_, label in EXAMPLES]
    allowed = [each for each in accuracy if labels(*each)[:2] == printed[:2]]
    allowed.sort(key=lambda each: -accuracy[each])
    bests = [next(each for each in allowed if each[0] == f) for f in {f for f, _ in allowed}]
    print_table(
        ("Floor", "Best threshold", "Three-way accuracy"),
        ((*each, f"{accuracy[each]:.1%}") for each in sorted(bests)),
    )
    floor, threshold = allowed[0]
    majority = max(Counter(row.label for row in rows).values()) / len(rows)
    print(f"Best of {len(rows):,} pairs: floor {floor}, threshold {threshold}.")
    print(f"The commonest label scores {majority:.1%}.")
    fired, terms = sum(p.definitions for p in pairs), sum(len(p.values) for p in pairs)
    print(f"The definition rule decided {fired:,} of {terms:,} hypothesis words.\n")

    model = PaperModel()
    said = labels(model.floor, model.threshold)
    print_table(
        ("Example", "Printed label", "Score with the defaults", "Label"),
        ((n + 1, printed[n], f"{examples[n].score(model.floor):.2f}", said[n]) for n in range(4)),
    )
    fitting = [each for each in accuracy if labels(*each) == printed]
    print(f"(floor, threshold) that give all four printed labels: {fitting or 'none'}")


if __name__ == "__main__":
    main()
