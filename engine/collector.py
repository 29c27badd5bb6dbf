"""Keeping Python's garbage collector from walking the analyser's millions of objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """For a process that Yunhan owns: the command line, and its workers."""
    gc.set_threshold(100_000, 20, 100)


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
