"""Grouping pairs into batches."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from yunhan.engine.limits import check_pair
from yunhan.kb.errors import InputError
from yunhan.kb.store import chunks

T = TypeVar("T")

_BATCH_PAIRS = 200
_BATCH_CHARACTERS = 30_000
_PIECES = 4


def batches(pairs: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """A bad pair raises, but only after the pairs before it."""
    return grouped(_checked(pairs), lambda pair: len(pair[0]) + len(pair[1]))


def grouped(items: Iterable[T | None], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Batches of bounded size. An error in reading comes after the items before it.

    None says that the input has paused. It ends a batch, and is handed on as an empty one.
    """
    batch: list[T] = []
    size = 0
    try:
        for item in items:
            if item is not None:
                batch.append(item)
                size += characters(item)
            if batch and (item is None or len(batch) == _BATCH_PAIRS or size > _BATCH_CHARACTERS):
                yield batch
                batch, size = [], 0
            if item is None:
                yield []
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def tapered(work: Iterable[list[T]], workers: int) -> Iterator[list[T]]:
    """The same items with the last batches in pieces, so that the workers finish together."""
    last: deque[list[T]] = deque()
    try:
        for batch in work:
            last.append(batch)
            while len(last) > (workers if batch else 0):
                yield last.popleft()
    except Exception:
        yield from last
        raise
    for batch in last:
        yield from chunks(batch, max(len(batch) // _PIECES, _BATCH_PAIRS // _PIECES // 2))


def _checked(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for number, pair in enumerate(pairs, 1):
        try:
            text, hypothesis = () if isinstance(pair, str | dict) else pair
            check_pair(text, hypothesis)
        except InputError as error:
            raise InputError(f"pair {number}: {error}") from None
        except (TypeError, ValueError):
            raise InputError(f"pair {number} is not a (text, hypothesis) pair") from None
        yield text, hypothesis
