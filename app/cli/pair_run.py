"""One pass over a pair file, with progress and a report of its bad rows."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import typer

from yunhan.api import Engine
from yunhan.cli.terminal import counted, note
from yunhan.engine.verdict import Verdict
from yunhan.loaders.pairs import BadRow, Pair
from yunhan.rows import judge_rows

_ROWS_WORTH_A_POOL = 600
_MOST_JOBS = 4  # each holds its own copy of the analyser


class PairRun:
    def __init__(
        self, engine: Engine, file: str, jobs: int | None, *, prints: bool = False
    ) -> None:
        self._engine, self._jobs, self._prints = engine, jobs, prints
        self._file = "standard input" if file == "-" else file
        self.bad_rows = 0

    def over(self, rows: Iterable[Pair | BadRow]) -> Iterator[tuple[Pair, Verdict] | BadRow]:
        rows = iter(rows)
        opening = list(islice(rows, _ROWS_WORTH_A_POOL))
        # A model that fills the cores by itself would only be copied by more processes.
        threaded = getattr(self._engine.settings.model, "threaded", False)
        pooled = len(opening) == _ROWS_WORTH_A_POOL and not threaded
        jobs = self._jobs or (_cores() if pooled else 1)
        results = judge_rows(self._engine, chain(opening, rows), jobs)
        for result in counted(results, "Rows judged", prints=self._prints):
            if isinstance(result, BadRow):
                self.bad_rows += 1
                note(f"{self._file}, line {result.line}: {result.error}")
            yield result

    def finish(self) -> None:
        if self.bad_rows:
            raise typer.Exit(2)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_JOBS)
