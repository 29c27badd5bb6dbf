"""Garbage collection for a process that Yunhan owns: the command line, and its workers."""

import gc


def collect_rarely() -> None:
    """A full collection walks the analyser's millions of objects, and cost a sixth of a run."""
    gc.set_threshold(100_000, 20, 100)
