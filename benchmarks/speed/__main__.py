"""Time every feature: python -m benchmarks.speed DATA"""

import argparse
import os
import pkgutil
import signal
import sys
import time
import traceback
from pathlib import Path

from benchmarks import scratch
from benchmarks.speed.bench import Bench, Skipped

# In the order in which they run: those that leave Neo4j changed come last.
USUAL = {
    "peer": "peers:rates",
    "one": "judging:one",
    "many": "judging:many",
    "file": "judging:files",
    "hybrid": "hybrid:against_peers",
    "hard": "hard_inputs:growth",
    "eval": "scoring:evaluation",
    "suggest": "scoring:suggestions",
    "check": "checking:claims",
    "exam": "exams:questions",
    "words": "words:look_ups",
    "search": "search:cached",
    "index": "search:indexing",
    "crowd": "service:crowd",
    "cypher": "cypher:queries",
    "curation": "curation:tasks",
    "hownet": "curation:hownet",
}
LONG = {
    "flat": "memory:hundred_thousand",
    "soak": "service:soak",
    "big-import": "curation:big_import",
    "training": "training:epochs",
    "avx2": "hybrid:with_avx2",
    "big-graph": "cypher:big_graph",
}
PARTS = USUAL | LONG | {"million": "memory:million"}


def run_part(name: str, bench: Bench, minutes: int) -> bool:
    """Whether the part did not fail. One that does leaves the others to run."""
    print(f"### {name}\n", flush=True)
    signal.alarm(60 * minutes)
    try:
        pkgutil.resolve_name(f"benchmarks.speed.{PARTS[name]}")(bench)
    except Skipped as reason:
        print(f"Skipped: {reason}.\n")
    except Exception:
        traceback.print_exc()
        print("Failed.\n")
        return False
    finally:
        signal.alarm(0)
        bench.restart()
        bench.report.print_new_timings()
    return True


def too_slow(*_: object) -> None:
    raise RuntimeError("the part ran out of time")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="the corpora, as under docs/measurements.md")
    parser.add_argument("--formats", type=Path, help="holds hownet/; DATA/../formats by default")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--long", action="store_true", help=f"add {', '.join(LONG)}")
    parser.add_argument(
        "--embedded-only", action="store_true", help="time the embedded store alone"
    )
    parser.add_argument("--scale", type=float, default=1, help="shrink every input, for a trial")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the results there too")
    given = parser.parse_args()
    if not (given.data / "ocnli/dev.json").exists():
        parser.error(f"{given.data} has no ocnli/dev.json")
    if not 0 < given.scale <= 1:
        parser.error("the scale must be above 0 and at most 1")
    chosen = {*(given.only or USUAL), *(LONG if given.long else ())}
    formats, failed = given.formats or given.data.resolve().parent / "formats", []
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command line sets it
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    signal.signal(signal.SIGALRM, too_slow)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    start = time.monotonic()
    with (
        scratch.home() as folder,
        Bench(given.data, formats, folder, given.scale, not given.embedded_only) as bench,
    ):
        for name in filter(chosen.__contains__, PARTS):
            if not run_part(name, bench, 15 if name in USUAL else 0):
                failed.append(name)
            print(f"{name} ended at {time.monotonic() - start:.0f} s", file=sys.stderr)
            if given.json:
                bench.report.save(given.json, given.scale)
        print("### Targets\n")
        bench.report.print_targets(full_size=given.scale == 1, every=not given.only)
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
