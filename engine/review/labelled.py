"""The pairs that an edit is tried on. Here a bad row is an error, since nothing streams."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from yunhan.engine.limits import check_pair
from yunhan.kb.errors import InputError
from yunhan.loaders.labels import Label
from yunhan.loaders.pairs import BadRow, Pair, PairFormat, read_pairs

Pairs: TypeAlias = str | Path | Iterable[Pair | Sequence[str]]
"""A labelled pair file, or rows of a text, a hypothesis and perhaps a gold label."""


def labelled_pairs(path: str | Path, format: PairFormat) -> Iterator[Pair]:
    for row in read_pairs(path, format, labelled=True):
        try:
            if isinstance(row, BadRow):
                raise InputError(row.error)
            check_pair(row.text, row.hypothesis)
        except InputError as error:
            raise InputError(f"{path}, line {row.line}: {error}") from None
        yield row


def listed_pairs(given: Pairs) -> list[Pair]:
    rows = labelled_pairs(given, PairFormat()) if isinstance(given, str | Path) else given
    return [_pair(number, row) for number, row in enumerate(rows, 1)]


def _pair(number: int, row: Pair | Sequence[str]) -> Pair:
    if isinstance(row, Pair):
        return row
    if isinstance(row, str | dict) or len(row) not in (2, 3):
        raise InputError(f"pair {number} is not (text, hypothesis) or (text, hypothesis, label)")
    label = row[2] if len(row) == 3 else None
    if label and label not in list(Label):
        raise InputError(f"pair {number} has the label {label!r}; use one of {', '.join(Label)}")
    return Pair(number, row[0], row[1], Label(label) if label else None, {})
