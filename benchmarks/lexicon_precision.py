"""Each lexicon source's precision, on a seeded random sample of its facts.

python -m benchmarks.lexicon_precision [--draw]

The labels are in data/lexicon_*.tsv. After the lexicon changes, `--draw` rewrites the samples,
keeps the labels that still apply, and leaves the others empty, to be filled with 1 or 0.
"""

import argparse
import hashlib
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks.corpora import OWN
from benchmarks.tables import print_table
from yunhan.engine.evaluation import wilson

LEXICON = Path(__file__).parents[1] / "kb" / "data" / "lexicon"
SEED = "published"
SIZE = 100
HEADER = "head\trelation\ttail\tcorrect\thead_meaning\ttail_meaning"

Fact = tuple[str, str, str]


def rows(file: Path) -> list[list[str]]:
    return [line.split("\t") for line in file.read_text("utf-8").splitlines()[1:]]


def populations() -> dict[str, list[Fact]]:
    """Each source's facts. CC-CEDICT's word relations stand apart from its bridge to WordNet."""
    facts = defaultdict(list)
    for word, synset, _, source in rows(LEXICON / "senses.tsv"):
        facts[source].append((word, "sense", synset))
    for head, relation, tail, source in rows(LEXICON / "synset_relations.tsv"):
        facts[source].append((head, relation, tail))
    for head, relation, tail, source in rows(LEXICON / "word_relations.tsv"):
        facts[f"{source}_words"].append((head, relation, tail))
    return dict(sorted(facts.items()))


def sample(facts: list[Fact]) -> list[Fact]:
    """Ordered by hash, so that a small change to the lexicon changes little of the sample."""
    ranked = sorted(facts, key=lambda f: hashlib.sha256("\t".join((SEED, *f)).encode()).digest())
    return ranked[:SIZE]


def label_file(name: str) -> Path:
    return OWN / f"lexicon_{name}.tsv"


def labels(name: str) -> dict[Fact, str]:
    labelled = rows(label_file(name)) if label_file(name).exists() else []
    return {(head, relation, tail): label for head, relation, tail, label, *_ in labelled}


def draw() -> None:
    meanings = {id: definition for id, _, definition, _ in rows(LEXICON / "synsets.tsv")}
    for name, facts in populations().items():
        known = labels(name)
        lines = [
            "\t".join((*f, known.get(f, ""), meanings.get(f[0], "-"), meanings.get(f[2], "-")))
            for f in sample(facts)
        ]
        label_file(name).write_text("\n".join([HEADER, *lines, ""]), "utf-8", newline="\n")


def report() -> None:
    table = []
    for name, facts in populations().items():
        known = labels(name)
        found = [known.get(fact) for fact in sample(facts)]
        if set(found) - {"0", "1"}:
            sys.exit(f"{label_file(name).name} lacks labels for this lexicon; run with --draw")
        low, high = wilson(right := found.count("1"), len(found))
        table.append((f"`{name}`", f"{len(facts):,}", right, f"{low:.0%} to {high:.0%}"))
    print_table(("Source", "Facts", "Correct of 100", "95% interval"), table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", action="store_true", help="rewrite the samples for labelling")
    if parser.parse_args().draw:
        draw()
    else:
        report()
