"""Keeping Python's garbage collector from walking the graph's cache again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

_BATCHES_A_COLLECTION = 64
_batches = count(1)


def collect_rarely() -> None:
    """For the command line, whose process Yunhan owns."""
    gc.set_threshold(100_000, 20, 100)


def collect_by_batches() -> None:
    """For a process that only judges. What piles up there is cache, and hardly any is garbage."""
    gc.set_threshold(5_000_000, 20, 100)


@contextmanager
def paused() -> Iterator[None]:
    """For one batch in anyone's process, where full collections would take a third of the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
            if not next(_batches) % _BATCHES_A_COLLECTION:
                gc.collect(0)
