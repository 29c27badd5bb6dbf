"""How long edits and imports take as commands: `python -m benchmarks.curation_speed FORMATS`.

`FORMATS` holds `hownet/glossary.txt`. It needs a POSIX system.
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory


def run(store: Path, *arguments: object) -> tuple[float, float, float]:
    """CPU seconds, elapsed seconds and peak megabytes."""
    command = [sys.executable, "-m", "yunhan", "kb", *map(str, arguments), "--store", store]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes


def table(path: Path, rows: int) -> Path:
    """A random taxonomy of new words, in which every fourth is a synonym of an earlier one."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as out:
        for number in range(1, rows + 1):
            relation = "hypernym" if number % 4 else "synonym"
            out.write(f"词{number},{relation},词{rng.randrange(number)}\n")
    return path


def report(name: str, cpu: float, elapsed: float, megabytes: float) -> None:
    print(f"| {name} | {cpu:.3g} s | {elapsed:.3g} s | {megabytes:.0f} MB |", flush=True)


def main(formats: Path) -> None:
    print("| Command | CPU time | Elapsed | Peak memory |\n|---|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        adds = [run(folder / "add.db", "add", f"新犬种{n}", "hypernym", "狗") for n in range(9)]
        report("`kb add`, median of 9", *map(median, zip(*adds, strict=True)))
        glossary = formats / "hownet/glossary.txt"
        report("`kb import`, HowNet's glossary", *run(folder / "hownet.db", "import", glossary))
        for rows in (100_000, 1_000_000):
            store = folder / f"{rows}.db"
            report(
                f"`kb import`, {rows:,} rows", *run(store, "import", table(folder / "t.csv", rows))
            )
            report("`kb undo` of that", *run(store, "undo", 1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
