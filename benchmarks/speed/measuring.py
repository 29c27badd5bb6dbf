"""Elapsed time, processor time and memory, taken one way for every interface."""

import resource
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from tempfile import TemporaryFile

import psutil


@dataclass(frozen=True, slots=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # the most that any one process held
    interface: str = ""
    store: str = ""


def typical(costs: Iterable[Cost]) -> Cost:
    """The median time. Processor time is counted in ticks of 10 ms, so it takes the mean."""
    costs = list(costs)
    return replace(
        costs[0],
        seconds=statistics.median(cost.seconds for cost in costs),
        cpu_seconds=statistics.mean(cost.cpu_seconds for cost in costs),
        megabytes=max(cost.megabytes for cost in costs),
    )


def family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return [process, *process.children(recursive=True)]
    return []


def megabytes(process: psutil.Process) -> dict[int, float]:
    """What the process and each of its descendants hold now, by process id."""
    held = {}
    for each in family(process):
        with suppress(psutil.NoSuchProcess):
            held[each.pid] = each.memory_info().rss / 1e6
    return held


def cpu_seconds(process: psutil.Process | None) -> float:
    """With that of the children that have ended."""
    return sum(process.cpu_times()[:4]) if process else 0


def watch(process: psutil.Process, work: Callable[[], object]) -> Cost:
    """What `work` costs a running process. Memory is sampled, and less often as time passes."""
    done, peaks, before = threading.Event(), [0.0], cpu_seconds(process)

    def sample() -> None:
        while not done.wait(min(0.5, 0.04 + (time.perf_counter() - start) / 20)):
            peaks.extend(megabytes(process).values())

    start = time.perf_counter()
    (sampler := threading.Thread(target=sample)).start()
    try:
        work()
        seconds = time.perf_counter() - start
    finally:
        done.set()
        sampler.join()
    busy = cpu_seconds(process) - before if process.is_running() else 0
    return Cost(seconds, busy, max([*peaks, *megabytes(process).values()]))


def run(
    command: Sequence[object],
    read: Callable[[psutil.Popen], object] = lambda process: process.stdout.read(),
    statuses: Sequence[int] = (0,),
) -> Cost:
    """A command from its start to its exit, while `read` takes its output."""
    words, before = list(map(str, command)), _children_cpu_seconds()
    with (
        TemporaryFile() as notes,
        psutil.Popen(words, stdout=subprocess.PIPE, stderr=notes) as process,
    ):
        try:
            cost = watch(process, lambda: (read(process), process.communicate()))
        finally:
            end(process)
        if process.returncode not in statuses:
            notes.seek(0)
            raise RuntimeError(f"{' '.join(words)[:200]} failed: {notes.read().decode()[-1000:]}")
    return replace(cost, cpu_seconds=_children_cpu_seconds() - before, interface="command")


def end(process: psutil.Process) -> None:
    for each in family(process):
        with suppress(psutil.NoSuchProcess):
            each.kill()


def _children_cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
