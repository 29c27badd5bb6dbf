"""Whether memory stays flat through a long `judge --file`."""

import json
import time
from collections.abc import Iterator

import psutil

from benchmarks.speed import inputs, measuring
from benchmarks.speed.bench import Bench
from benchmarks.speed.targets import Target
from benchmarks.tables import print_table

_STRETCHES = 10
_SAMPLES = 50  # in each stretch


def hundred_thousand(bench: Bench) -> None:
    bench.reached[Target.FLAT], bench.reached[Target.FLAT_MEMORY] = _long_run(bench, 100_000)


def million(bench: Bench) -> None:
    bench.reached[Target.MILLION], bench.reached[Target.MILLION_MEMORY] = _long_run(bench, 10**6)


def _long_run(bench: Bench, rows: int) -> tuple[float, float]:
    """The peak of all processes together against that of the first tenth, and the largest one."""
    step = bench.size(rows // _STRETCHES // _SAMPLES)
    rows = step * _SAMPLES * _STRETCHES
    stretches: list[dict[int, float]] = []

    def progress(process: psutil.Popen) -> Iterator[tuple[str, ...]]:
        start, count, peaks = time.perf_counter(), 0, {}
        for count, line in enumerate(process.stdout, 1):
            if count % step:
                continue
            if (number := json.loads(line)["line"]) != count:
                raise RuntimeError(f"row {number} came out in place {count}")
            for pid, held in measuring.megabytes(process).items():
                peaks[pid] = max(held, peaks.get(pid, 0))
            if count % (step * _SAMPLES) == 0:
                rate = step * _SAMPLES / (time.perf_counter() - start)
                yield f"{count:,}", f"{rate:,.0f}", " + ".join(f"{n:.0f}" for n in peaks.values())
                stretches.append(peaks)
                start, peaks = time.perf_counter(), {}
        if count != rows and not process.wait():
            raise RuntimeError(f"{count:,} rows came out of {rows:,}")

    columns = "Rows judged", "Rows a second", "Peak MB of each process, the parent first"
    file = bench.write(inputs.objects(inputs.distinct(bench.data, rows)))
    cost = bench.embedded.command(
        "judge", "--file", file, "--json", read=lambda run: print_table(columns, progress(run))
    )
    bench.report.add("judge many", rows, "rows", cost)
    totals = [sum(peaks.values()) for peaks in stretches]
    return max(totals) / totals[0], cost.megabytes
