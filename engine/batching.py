"""Checking pairs, grouping them into batches, and sharing the batches among workers."""

import pickle
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import lru_cache

from yunhan.engine.analysis.splitting import split_sentences
from yunhan.engine.collector import collect_rarely
from yunhan.engine.passages.layout import is_worded
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError, YunhanError
from yunhan.kb.spelling import is_blank

MAX_TEXT = 1_000_000
MAX_HYPOTHESIS = 10_000
_BATCH_PAIRS = 200
_BATCH_CHARACTERS = 30_000


def check_pair(text: str, hypothesis: str) -> None:
    _check_string("text", text, MAX_TEXT)
    _check_string("hypothesis", hypothesis, MAX_HYPOTHESIS)


def check_answer(source: str, answer: str) -> None:
    _check_string("source", source, MAX_TEXT)
    _check_string("answer", answer, MAX_HYPOTHESIS)
    if not any(is_worded(answer, sentence) for sentence in split_sentences(answer)):
        raise InputError("the answer has no claim to check, only marks and punctuation")


def _check_string(name: str, string: str, limit: int) -> None:
    if not isinstance(string, str):
        raise InputError(f"the {name} must be a string, not {type(string).__name__}")
    if len(string) > limit:
        raise InputError(f"the {name} has {len(string):,} characters, and the limit is {limit:,}")
    if is_blank(string):
        raise InputError(f"the {name} is empty")


def batches(pairs: Iterable[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """A bad pair raises, but only after the pairs before it."""
    batch: list[tuple[str, str]] = []
    size = 0
    try:
        for number, pair in enumerate(pairs, 1):
            try:
                text, hypothesis = () if isinstance(pair, str | dict) else pair
                check_pair(text, hypothesis)
            except InputError as error:
                raise InputError(f"pair {number}: {error}") from None
            except (TypeError, ValueError):
                raise InputError(f"pair {number} is not a (text, hypothesis) pair") from None
            batch.append((text, hypothesis))
            size += len(text) + len(hypothesis)
            if len(batch) == _BATCH_PAIRS or size > _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except InputError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def distribute(
    settings: Settings, work: Iterable[list[tuple[str, str]]], executor: Executor, in_flight: int
) -> Iterator[Verdict]:
    """Verdicts in order, with a bounded number of batches read ahead."""
    pickled = pickle.dumps(settings)
    running: deque[Future[list[Verdict]]] = deque()
    failure = None
    try:
        pending = iter(work)
        while not failure:
            try:
                running.append(executor.submit(_judge, pickled, next(pending)))
            except StopIteration:
                break
            except InputError as error:
                failure = error
            if len(running) >= in_flight:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()
    finally:
        for future in running:
            future.cancel()
    if failure:
        raise failure


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Not forked: a child must not inherit its parent's database connections.
    with ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BrokenProcessPool as error:
            raise YunhanError(
                "a worker process died; use fewer jobs if memory is short, and in a script put the"
                ' call under `if __name__ == "__main__":`'
            ) from error


def _start_worker() -> None:
    import atexit
    import os
    import threading
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    # Before numpy loads: the workers fill the cores, so its own threads would only compete.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    collect_rarely()
    # The pool waits for its workers, and freeing the analyser would take each over a second.
    atexit.register(os._exit, 0)

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _judge(settings: bytes, pairs: list[tuple[str, str]]) -> list[Verdict]:
    return _pipeline(settings).judge(pairs)


@lru_cache(maxsize=2)
def _pipeline(settings: bytes) -> Pipeline:
    """A worker opens its store and loads its analyser once."""
    return Pipeline(pickle.loads(settings))
