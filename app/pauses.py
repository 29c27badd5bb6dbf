"""Noticing that a pipe's producer is slow, so that its rows need not wait for a full batch."""

import threading
import time
from collections.abc import Iterable, Iterator
from queue import Empty, Queue
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 0.3  # seconds of waiting, for so many rows:
_ROWS = 200


def with_pauses(rows: Iterable[T]) -> Iterator[T | None]:
    """The rows, with None wherever those before it have waited long enough for more."""
    arrived: Queue[T | Exception] = Queue(_ROWS)

    def read() -> None:
        try:
            for row in rows:
                arrived.put(row)
            arrived.put(StopIteration())
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    waiting, patience = 0, _PATIENCE
    while True:
        start = time.monotonic()
        try:
            row = arrived.get(timeout=max(patience, 0) if waiting else None)
        except Empty:
            waiting = 0
            yield None
            continue
        if isinstance(row, StopIteration):
            return
        if isinstance(row, Exception):
            raise row
        patience = patience - (time.monotonic() - start) if waiting % _ROWS else _PATIENCE
        waiting += 1
        yield row
