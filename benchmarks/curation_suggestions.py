"""What the top suggestions from OCNLI train are worth.

`python -m benchmarks.curation_suggestions DATA` scores the labelled table in `benchmarks/data`.
With `--suggest TABLE` it makes a new one instead, to be labelled.
"""

import argparse
import csv
from pathlib import Path

from benchmarks import corpora, scratch
from benchmarks.scores import COLUMNS, scores
from benchmarks.tables import print_table, with_interval
from yunhan import ConflictError, Engine

LABELLED = corpora.OWN / "curation_suggestions.tsv"
_COLUMNS = ("accept", "action", "head", "relation", "tail", "meaning")


def write(path: Path, rows: list[dict[str, object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        table = csv.DictWriter(
            out, _COLUMNS, delimiter="\t", extrasaction="ignore", lineterminator="\n"
        )
        table.writeheader()
        table.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--suggest", type=Path, metavar="TABLE")
    given = parser.parse_args()
    if given.suggest:
        found = Engine().kb.suggest(corpora.tuning(given.data, "ocnli"))
        write(given.suggest, [each.to_row() for each in found])
    else:
        score(given.data)


def score(data: Path) -> None:
    engine, rows = Engine(), corpora.own_table(LABELLED.name)
    right = sum(row["accept"] == "yes" for row in rows)
    print(f"Of {len(rows)}, the percentage that is right: {with_interval(right, len(rows))}\n")
    dev = corpora.held_out(data, "ocnli")
    table = [("bundled lexicon", *scores(engine, dev))]
    engine.kb.import_file(LABELLED)
    table.append(("with the right ones", *scores(engine, dev)))
    refused = 0
    for row in rows:
        try:
            getattr(engine.kb, row["action"])(row["head"], row["relation"], row["tail"])
        except ConflictError:
            refused += 1
    table.append((f"with all but the {refused} that conflict", *scores(engine, dev)))
    print_table(("OCNLI dev", *COLUMNS), table)


if __name__ == "__main__":
    with scratch.home():
        main()
