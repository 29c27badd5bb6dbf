"""Judging the rows of a pair file, where a bad row must not stop the others."""

import logging
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing

from yunhan.api import Engine
from yunhan.engine.batching import grouped
from yunhan.engine.distribution import judge_batches
from yunhan.engine.limits import check_pair
from yunhan.engine.pipeline import Pipeline
from yunhan.engine.verdict import Verdict
from yunhan.engine.worker import R
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair


def judge_rows(
    engine: Engine,
    rows: Iterable[Pair | BadRow | None],
    render: Callable[[Verdict], R],
    jobs: int = 1,
    executor: Executor | None = None,
) -> Generator[tuple[Pair, R] | BadRow, None, None]:
    """Each row with its rendered verdict, or with why it has none, in order. None marks a pause."""
    # Bad rows count toward a batch, so that a long run of them is never held in memory.
    work = grouped((row and checked(row) for row in rows), _characters)
    replies = judge_batches(Pipeline(engine.settings), work, _pairs, render, jobs, executor)
    first, edited = "", False
    with closing(replies):
        for batch, reply in replies:
            first = first or reply.revision
            if reply.revision != first and not edited:
                edited = True
                logging.getLogger("yunhan").warning(
                    "note: the graph was edited during the run, near line %d; later verdicts"
                    " follow the edits",
                    batch[0].line,
                )
            results = iter(reply.results)
            for row in batch:
                yield (row, next(results)) if isinstance(row, Pair) else row


def checked(row: Pair | BadRow) -> Pair | BadRow:
    """The row, or why the engine cannot take it."""
    try:
        if isinstance(row, Pair):
            check_pair(row.text, row.hypothesis)
    except InputError as error:
        return BadRow(row.line, str(error), row.other)
    return row


def _characters(row: Pair | BadRow) -> int:
    return len(row.text) + len(row.hypothesis) if isinstance(row, Pair) else 0


def _pairs(batch: list[Pair | BadRow]) -> list[tuple[str, str]]:
    return [(row.text, row.hypothesis) for row in batch if isinstance(row, Pair)]
