"""What HowNet and Cilin do to the default model.

Run `python -m benchmarks.curation_lexicons DATA FORMATS`.

`FORMATS` holds `hownet/glossary.txt`, `hownet/WHOLE.DAT` and `cilin/cilin.txt`.
"""

import sys
from pathlib import Path

from benchmarks import corpora, scratch
from benchmarks.scores import COLUMNS, scores
from benchmarks.tables import print_table
from yunhan import Engine

_LEXICONS = {"HowNet": ("hownet/glossary.txt", "hownet/WHOLE.DAT"), "Cilin": ("cilin/cilin.txt",)}


def main(data: Path, formats: Path) -> None:
    sets = {name: corpora.held_out(data, name) for name in ("ocnli", "fresh_everyday")}
    rows: dict[str, list[tuple]] = {name: [] for name in sets}

    def measure(graph: str, engine: Engine) -> None:
        for name, pairs in sets.items():
            rows[name].append((graph, *scores(engine, pairs)))

    with scratch.home() as folder:
        measure("bundled lexicon", Engine())
        for lexicon, files in _LEXICONS.items():
            engine = Engine(store=folder / f"{lexicon}.sqlite")
            for how, proofs in (("as imported", None), ("with `--proofs`", True)):
                for file in files:
                    engine.kb.import_file(formats / file, proofs=proofs)
                measure(f"{lexicon}, {how}", engine)
    for name, lines in rows.items():
        print_table((f"`{name}`, {len(sets[name]):,} pairs", *COLUMNS), lines)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
