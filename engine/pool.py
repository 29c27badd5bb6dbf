"""The worker processes behind `jobs`."""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from yunhan.engine.collector import collect_by_batches


def process_pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    class Pool(ProcessPoolExecutor):
        def submit(self, /, *task: Any, **named: Any) -> Future[Any]:
            with _interrupts_blocked():
                return super().submit(*task, **named)

    # Not forked: a child must not inherit its parent's database connections.
    return Pool(jobs, get_context("spawn"), _start_worker)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A worker started meanwhile inherits the block, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    # Before numpy loads: the workers fill the cores, so threads would only compete.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    collect_by_batches()
    # The pool waits for its workers, and freeing the graph's cache would take each half a second.
    atexit.register(os._exit, 0)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
