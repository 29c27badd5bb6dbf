"""Judging the rows of a pair file, where a bad row must not stop the others."""

from collections.abc import Iterable, Iterator
from itertools import tee

from yunhan.api import Engine
from yunhan.engine.batching import check_pair
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair


def judge_rows(
    engine: Engine, rows: Iterable[Pair | BadRow], jobs: int = 1
) -> Iterator[tuple[Pair, Verdict] | BadRow]:
    """Each row with its verdict, or with why it has none, in order."""
    behind, ahead = tee(map(_checked, rows))
    pairs = ((row.text, row.hypothesis) for row in ahead if isinstance(row, Pair))
    verdicts = engine.judge_many(pairs, jobs=jobs)
    try:
        for row in behind:
            yield (row, next(verdicts)) if isinstance(row, Pair) else row
        next(verdicts, None)  # raises if the file broke off after the last row
    finally:
        verdicts.close()


def _checked(row: Pair | BadRow) -> Pair | BadRow:
    try:
        if isinstance(row, Pair):
            check_pair(row.text, row.hypothesis)
    except InputError as error:
        return BadRow(row.line, str(error), row.other)
    return row
