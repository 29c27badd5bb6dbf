"""One pass over a pair file: who does the work, and how far it has come."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Option

from yunhan.api import Engine
from yunhan.cli.row_run import RowRun
from yunhan.cli.terminal import counted
from yunhan.engine.verdict import Verdict
from yunhan.engine.worker import R
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair
from yunhan.pauses import with_pauses
from yunhan.rows import judge_rows

Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Judge on this Dask cluster, as tcp://HOST:8786.")
]
Arriving = Iterator[Pair | BadRow | None]

_ROWS_WORTH_A_POOL = 600
_MOST_JOBS = 4  # each holds its own copy of the analyser


class PairRun:
    def __init__(
        self,
        engine: Engine,
        file: str,
        jobs: int | None,
        scheduler: str | None,
        *,
        prints: bool = False,
    ) -> None:
        if scheduler is not None and jobs:
            raise InputError("give --jobs for this machine or --scheduler for a cluster, not both")
        if scheduler is not None and engine.settings.search:
            raise InputError(
                "--web keeps its cache and its limits on one machine; use --jobs, not --scheduler"
            )
        self._engine, self._file, self._prints = engine, file, prints
        self._jobs, self._scheduler = jobs, scheduler
        self.piped = file == "-" or Path(file).is_fifo()
        self.tally = RowRun()

    def over(
        self, rows: Iterable[Pair | BadRow], render: Callable[[Verdict], R]
    ) -> Generator[tuple[Pair, R] | BadRow, None, None]:
        """Close it to stop the workers at once."""
        with ExitStack() as stack:
            arriving: Arriving = with_pauses(rows) if self.piped else iter(rows)
            jobs, executor = self._jobs or 1, None
            if self._scheduler is not None:
                from yunhan.cluster import cluster_executor

                executor = stack.enter_context(cluster_executor(self._scheduler))
            # A model that fills the cores by itself would only be copied by more processes.
            elif not self._jobs and not getattr(self._engine.settings.model, "threaded", False):
                long, arriving = _may_be_long(arriving)
                jobs = _cores() if long else 1
            results = judge_rows(self._engine, arriving, render, jobs, executor)
            stack.enter_context(closing(results))
            for result in counted(results, "Rows judged", prints=self._prints):
                if isinstance(result, BadRow):
                    self.tally.report(self._file, result)
                yield result


def _may_be_long(rows: Arriving) -> tuple[bool, Arriving]:
    """Reads no further than a pause, and gives all the rows back, before any error in reading."""
    opening = []
    try:
        for row in rows:
            opening.append(row)
            if row is None or len(opening) == _ROWS_WORTH_A_POOL:
                return True, chain(opening, rows)
    except Exception as error:
        return False, _failing_after(opening, error)
    return False, iter(opening)


def _failing_after(rows: Iterable[Pair | BadRow | None], error: Exception) -> Arriving:
    yield from rows
    raise error


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_JOBS)
