"""The worker processes behind `jobs`."""

import atexit
import os
import signal
import threading
from concurrent.futures import Executor

from yunhan.engine.collector import collect_by_batches


def process_pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Not forked: a child must not inherit its parent's database connections.
    return ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    # Before numpy loads: the workers fill the cores, so its own threads would only compete.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    collect_by_batches()
    # The pool waits for its workers, and freeing the graph's cache would take each half a second.
    atexit.register(os._exit, 0)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
