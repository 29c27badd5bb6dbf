"""The first paper's tables 2 to 4, with Glickman's method beside them.

python -m benchmarks.paper_experiment FILE [--web SOURCE]    any file of labelled pairs
python -m benchmarks.paper_experiment DATA                   RTE1 and OCNLI, searching wiki/
"""

import argparse
import math
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import paper_glickman
from benchmarks.corpora import held_out, labelled, sentences
from benchmarks.paper_inputs import analysed, wiki_search
from benchmarks.tables import print_table, with_interval
from yunhan import Label, PaperModel, Verdict, YunhanError
from yunhan.engine.analysis.terms import Stop
from yunhan.engine.evaluation import Evaluation, evaluate
from yunhan.engine.presentation.display import percent
from yunhan.engine.search.evidence import Search
from yunhan.engine.search.index import DocumentIndex
from yunhan.engine.search.settings import Web
from yunhan.engine.verdict import Decider, GapKind
from yunhan.loaders.pairs import Pair

BASE, ARGUMENTS, SEARCH, GLICKMAN = "Base", "With arguments", "With search", "Glickman"
# As printed in the paper, two-way then three-way.
PUBLISHED = {BASE: (73.38, 67.53), ARGUMENTS: (77.27, 70.78), SEARCH: (75.32, 68.83)}
PUBLISHED_CLASSES = {
    Label.ENTAILMENT: "75.5 / 87.1 / 80.9",
    Label.NOT_ENTAILMENT: "80.4 / 65.2 / 72.0",
    Label.CONTRADICTION: "55.6 / 52.6 / 54.1",
    Label.NEUTRAL: "65.8 / 50.0 / 56.8",
}


def judge(rows: list[Pair], search: Search | None, scratch: Path) -> dict[str, list[Verdict]]:
    """Each system's verdicts, from one parse."""
    verdicts: dict[str, list[Verdict]] = {BASE: [], ARGUMENTS: []}
    index = search.source if search else None
    n = paper_glickman.counter(index) if isinstance(index, DocumentIndex) else None
    for batch in analysed(sentences(rows), scratch):
        verdicts[BASE] += PaperModel(smoothing=False).judge(batch)
        verdicts[ARGUMENTS] += PaperModel().judge(batch)
        if search:
            verdicts.setdefault(SEARCH, []).extend(
                PaperModel().judge(replace(batch, search=search))
            )
        for pair in batch.pairs if n else ():
            words = ({t.word for t in each.terms if t.stop is Stop.NONE} for each in pair)
            yes = paper_glickman.entails(n, *words)
            label = Label.ENTAILMENT if yes else Label.NEUTRAL
            verdicts.setdefault(GLICKMAN, []).append(Verdict(label, yes, Decider.FORMULA, ()))
    return verdicts


def report(name: str, rows: list[Pair], verdicts: dict[str, list[Verdict]]) -> None:
    gold = [row.label for row in rows]
    ways = {"Two-way": True} | ({} if Label.NOT_ENTAILMENT in gold else {"Three-way": False})
    scores = {
        (system, way): evaluate(zip(gold, said, strict=True), two_way=two_way)
        for system, said in verdicts.items()
        for way, two_way in ways.items()
        if two_way or system != GLICKMAN
    }
    print(f"### {name}: {len(rows):,} pairs\n\nTable 2, accuracy in percent (95% interval):\n")
    accuracies = [
        [system]
        + [
            cell
            for way, published in zip(ways, PUBLISHED.get(system, "--"), strict=False)
            for cell in (_accuracy(scores.get((system, way))), published)
        ]
        for system in verdicts
    ]
    commonest = (max(c.gold for c in scores[BASE, way].classes.values()) for way in ways)
    accuracies.append(
        ["Commonest label", *(c for n in commonest for c in (with_interval(n, len(rows)), "-"))]
    )
    print_table(["System", *(c for way in ways for c in (way, "The paper"))], accuracies)

    print("What each part changes, in points (95% interval of the paired difference):\n")
    changes = [(a, b) for a, b in ((BASE, ARGUMENTS), (ARGUMENTS, SEARCH)) if b in verdicts]
    print_table(
        ["System", *ways, "The paper"],
        (
            [after]
            + [_change(gold, verdicts[before], verdicts[after], two) for two in ways.values()]
            + [
                " / ".join(
                    f"{PUBLISHED[after][i] - PUBLISHED[before][i]:+.1f}" for i in range(len(ways))
                )
            ]
            for before, after in changes
        ),
    )
    for number, way in enumerate(ways, 3):
        print(f"Table {number}, {way.lower()}. The paper prints only its system with arguments:\n")
        print_table(
            ("System", "Class", "Gold", "Said", "Right", "P", "R", "F", "The paper's P / R / F"),
            (
                (
                    *(system, label, c.gold, c.predicted, c.correct),
                    *map(percent, (c.precision, c.recall, c.f)),
                    PUBLISHED_CLASSES[label] if system == ARGUMENTS else "-",
                )
                for system in verdicts
                if (system, way) in scores
                for label, c in scores[system, way].classes.items()
            ),
        )
    _how_often(verdicts)


def _accuracy(scores: Evaluation | None) -> str:
    return with_interval(round(scores.accuracy * scores.pairs), scores.pairs) if scores else "-"


def _change(gold: list[Label], before: list[Verdict], after: list[Verdict], two_way: bool) -> str:
    def right(label: Label, verdict: Verdict) -> bool:
        entailed = (label is Label.ENTAILMENT) == (verdict.label is Label.ENTAILMENT)
        return entailed if two_way else label is verdict.label

    moves = Counter(right(g, a) - right(g, b) for g, b, a in zip(gold, before, after, strict=True))
    mean = (moves[1] - moves[-1]) / len(gold)
    spread = 1.96 * math.sqrt(((moves[1] + moves[-1]) / len(gold) - mean**2) / len(gold))
    return f"{100 * mean:+.1f} ({100 * (mean - spread):+.1f} to {100 * (mean + spread):+.1f})"


def _how_often(verdicts: dict[str, list[Verdict]]) -> None:
    steps = [step for verdict in verdicts[ARGUMENTS] for step in verdict.steps]
    defined = sum(step.relation == "definition" for step in steps)
    unmatched = sum(len(verdict.gaps) for verdict in verdicts[ARGUMENTS])
    print(
        f"Of {len(steps):,} hypothesis words, a definition decided {defined:,},"
        f" and {unmatched:,} had no match without search."
    )
    if searched := verdicts.get(SEARCH):
        found = [sum(bool(step.citation) for step in verdict.steps) for verdict in searched]
        failed = sum(any(g.kind is GapKind.SEARCH_FAILED for g in v.gaps) for v in searched)
        print(
            f"Search decided {sum(found):,} words, in {sum(map(bool, found)) / len(found):.1%}"
            f" of the pairs. It failed for {failed:,} pairs."
        )
    print()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("path", type=Path, metavar="FILE_OR_DATA")
    parser.add_argument("--web", help="wikipedia, a URL or an index file; Glickman needs an index")
    parser.add_argument("--web-budget", type=int, default=Web.budget)
    arguments = parser.parse_args()
    path: Path = arguments.path
    with TemporaryDirectory() as scratch:
        search = Search(Web(arguments.web, budget=arguments.web_budget)) if arguments.web else None
        if path.is_dir():
            search = search or wiki_search(path, Path(scratch))
            sets = {"RTE1 in Chinese": held_out(path, "rte1"), "OCNLI dev": held_out(path, "ocnli")}
        else:
            sets = {path.name: labelled(path)}
        for name, rows in sets.items():
            if not rows:
                raise YunhanError(f"{name} has no labelled pair")
            report(name, rows, judge(rows, search, Path(scratch)))
        if not search:
            print("Give --web for the rows with search.")


if __name__ == "__main__":
    try:
        main()
    except YunhanError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
