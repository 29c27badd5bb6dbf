"""What the top suggestions from OCNLI train are worth.

`python -m benchmarks.curation_suggestions DATA` scores the labelled table in `benchmarks/data`.
With `--suggest TABLE` it makes a new one instead, to be labelled.
"""

import argparse
import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpora
from benchmarks.curation_scores import HEADER, scores
from yunhan import ConflictError, Engine
from yunhan.engine.evaluation import wilson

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
    with TemporaryDirectory() as folder:
        engine = Engine(store=Path(folder, "graph.sqlite"))
        if given.suggest:
            found = engine.kb.suggest(corpora.tuning(given.data, "ocnli"))
            write(given.suggest, [each.to_row() for each in found])
            return
        with LABELLED.open(encoding="utf-8") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        right = sum(row["accept"] == "yes" for row in rows)
        low, high = wilson(right, len(rows))
        print(f"{right} of {len(rows)} are right (95% interval {low:.0%} to {high:.0%})")
        dev = corpora.held_out(given.data, "ocnli")
        print(f"\n| OCNLI dev {HEADER}")
        print(f"| bundled lexicon {scores(engine, dev)}")
        engine.kb.import_file(LABELLED)
        print(f"| with the right ones {scores(engine, dev)}")
        refused = 0
        for row in rows:
            try:
                getattr(engine.kb, row["action"])(row["head"], row["relation"], row["tail"])
            except ConflictError:
                refused += 1
        print(f"| with all but the {refused} that conflict {scores(engine, dev)}")


if __name__ == "__main__":
    main()
