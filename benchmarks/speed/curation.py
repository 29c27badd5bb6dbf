"""Import, edit, log, export, validate, copy and undo, with few of the user's facts and many."""

import random
from itertools import count
from pathlib import Path

from benchmarks.speed.bench import Bench, Skipped
from benchmarks.speed.interfaces import Site
from benchmarks.speed.measuring import Cost, typical
from benchmarks.speed.targets import Target

_NUMBERS = count()
_EDITS = 3
_ROWS = 1000


def tasks(bench: Bench) -> None:
    for site in bench.sites:
        rehearse_edit(site)
        for rows in bench.sizes(_ROWS):
            _tasks(bench, site, rows)
    bench.reached[Target.ADD] = bench.report.costs("add a fact", "command")[0].seconds


def _tasks(bench: Bench, site: Site, rows: int) -> None:
    def note(feature: str, *costs: Cost) -> None:
        bench.report.add(feature, rows, "rows" if "import" in feature else "own facts", *costs)

    def new(suffix: str) -> Path:
        return bench.folder / f"{next(_NUMBERS)}{suffix}"

    table = _table(bench.folder / "table.csv", rows)
    note("import", site.python("kb.import_file", table))
    note("undo the import", site.python("kb.undo"))
    note("import", site.command("kb", "import", table))
    edits = range(bench.size(_EDITS))
    note(
        "add a fact",
        typical(site.python("kb.add", *new_fact().values()) for _ in edits),
        typical(site.http("kb/add", new_fact()) for _ in edits),
        typical(site.command("kb", "add", *new_fact().values()) for _ in edits),
    )
    note("log", site.python("kb.log", 50), site.http("kb/log?limit=50"), site.command("kb", "log"))
    note(
        "undo a fact",
        typical(site.python("kb.undo") for _ in edits),
        typical(site.http("kb/undo", {}) for _ in edits),
        typical(site.command("kb", "undo") for _ in edits),
    )
    # On Neo4j each of these reads the whole lexicon, whatever the user has added.
    if site is bench.embedded or rows == bench.sizes(_ROWS)[1]:
        for name, suffix, flags in (("export", ".txt", ()), ("copy", ".sqlite", ("--to",))):
            python = site.python(f"kb.{name}", new(suffix))
            note(name, python, site.command("kb", name, *flags, new(suffix)))
        note("validate", site.python("kb.validate"), site.command("kb", "validate"))
    note("undo the import", site.command("kb", "undo"))


def hownet(bench: Bench) -> None:
    if not (glossary := bench.formats / "hownet/glossary.txt").exists():
        raise Skipped(f"it needs {glossary}; see --formats")
    lines = glossary.read_bytes().splitlines(keepends=True)
    rows = bench.size(len(lines))
    (part := bench.folder / glossary.name).write_bytes(b"".join(lines[:rows]))
    site = bench.embedded.having(store=str(bench.folder / "hownet.sqlite"))
    bench.report.add("import HowNet", rows, "rows", cost := site.command("kb", "import", part))
    bench.reached[Target.HOWNET] = cost.seconds


def big_import(bench: Bench) -> None:
    for rows in bench.sizes(100_000):
        site = bench.embedded.having(store=str(bench.folder / f"import-{rows}.sqlite"))
        table = _table(bench.folder / "table.csv", rows)
        bench.report.add("a big import", rows, "rows", site.command("kb", "import", table))
        bench.report.add("undo a big import", rows, "rows", site.command("kb", "undo"))
    small, large = bench.report.costs("a big import", "command")
    bench.reached[Target.IMPORT_GROWTH] = large.seconds / small.seconds
    bench.reached[Target.IMPORT_MEMORY] = large.megabytes


def rehearse_edit(site: Site) -> None:
    """Neo4j plans each statement the first time that it meets it, which takes seconds in all."""
    site.python("kb.add", *new_fact().values())
    site.python("kb.undo")


def new_fact() -> dict[str, str]:
    return {"head": f"新犬种{next(_NUMBERS)}", "relation": "hypernym", "tail": "狗"}


def _table(path: Path, rows: int) -> Path:
    """A random taxonomy of new words, in which every fourth is a synonym of an earlier one."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as out:
        for number in range(1, rows + 1):
            relation = "hypernym" if number % 4 else "synonym"
            out.write(f"词{number},{relation},词{chance.randrange(number)}\n")
    return path
