"""Sharing batches among the workers of an executor, and checking that they all see one graph."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from yunhan.engine.batching import tapered
from yunhan.engine.pipeline import Pipeline
from yunhan.engine.pool import process_pool
from yunhan.engine.verdict import Verdict
from yunhan.engine.worker import Order, R, Reply, answer, judge_batch, release
from yunhan.kb.errors import InputError, StoreError, YunhanError

T = TypeVar("T")
Pairs = Sequence[tuple[str, str]]

_MOST_WORKERS = 1_000  # bounds the read-ahead where workers come and go


def judge_batches(
    pipeline: Pipeline,
    work: Iterable[list[T]],
    pairs_of: Callable[[list[T]], Pairs],
    render: Callable[[Verdict], R],
    jobs: int,
    executor: Executor | None,
) -> Generator[tuple[list[T], Reply[R]], None, None]:
    """Each batch, or a piece of it, with the reply for its pairs, lazily and in order.

    `render` runs in the worker, so that the caller gets only what it needs of a verdict. An
    empty batch marks a pause, in which all before it are answered.
    """
    if jobs < 1:
        raise InputError("jobs must be at least 1")
    if jobs == 1 and executor is None:
        yield from ((batch, answer(pipeline, render, pairs_of(batch))) for batch in work if batch)
        return
    with ExitStack() as stack:
        foreign = executor is not None
        if executor is None:
            executor = stack.enter_context(process_pool(jobs))
        if search := pipeline.settings.search:
            lent = stack.enter_context(search.lent())
            pipeline = Pipeline(replace(pipeline.settings, search=lent))
        order = Order(pipeline, render, release() if foreign else None)
        crew = stack.enter_context(_Crew(pipeline, order, executor, jobs))
        try:
            crew.call_roll()
            yield from crew.share(tapered(work, crew.size), pairs_of)
        except BrokenExecutor as error:
            raise YunhanError(
                "a worker process died; use fewer jobs if memory is short, and in a script put the"
                ' call under `if __name__ == "__main__":`'
            ) from error


@dataclass(frozen=True, slots=True)
class _Sent(Generic[R]):
    pairs: Pairs
    revision: str  # the caller's, at the time
    future: Future[Reply[R]]


class _Crew(Generic[R]):
    """An executor's workers, for one run. Leaving the block cancels what they have not begun."""

    def __init__(self, pipeline: Pipeline, order: Order[R], executor: Executor, jobs: int) -> None:
        self._store, self._order, self._executor = pipeline.settings.store, order, executor
        # No public attribute gives a pool's size. The standard pools and loky's share this one.
        self._fixed: int | None = getattr(executor, "_max_workers", None)
        # A cluster lists an executor for each of its present workers.
        self._members: Sequence[Executor] = getattr(executor, "members", ())
        self._least = max(jobs, self._fixed or len(self._members))
        self._seen: set[tuple[str, int]] = set()
        self._open: set[Future[Reply[R]]] = set()
        self._analyzer = ""

    def __enter__(self) -> "_Crew[R]":
        return self

    def __exit__(self, *_: object) -> None:
        for future in self._open:
            future.cancel()

    @property
    def size(self) -> int:
        """With more batches out than workers, each idle one soon answers and is counted."""
        return max(self._least, 0 if self._fixed else min(len(self._seen), _MOST_WORKERS))

    def call_roll(self) -> None:
        """Meet a worker that has another graph before any verdict is given."""
        for sent in [self._send([], member) for member in self._members]:
            self._receive(sent)

    def share(
        self, work: Iterator[list[T]], pairs_of: Callable[[list[T]], Pairs]
    ) -> Iterator[tuple[list[T], Reply[R]]]:
        """An error in reading or sending comes after the batches before it."""
        running: deque[tuple[list[T], _Sent[R]]] = deque()
        failure = None
        while True:
            try:
                if batch := next(work):
                    running.append((batch, self._send(pairs_of(batch), self._executor)))
            except StopIteration:
                break
            except Exception as error:
                failure = error
                break
            most = 3 * self.size + 1 if batch else 0
            while len(running) > most or (running and running[0][1].future.done()):
                batch, sent = running.popleft()
                yield batch, self._receive(sent)
        for batch, sent in running:
            yield batch, self._receive(sent)
        if failure:
            raise failure

    def _send(self, pairs: Pairs, executor: Executor) -> _Sent[R]:
        revision = self._store.revision()
        future = executor.submit(judge_batch, self._order, pairs, revision, os.urandom(12).hex())
        self._open.add(future)
        return _Sent(pairs, revision, future)

    def _receive(self, sent: _Sent[R]) -> Reply[R]:
        """A reply counts only if the caller's own store has had the revision that it names."""
        while True:
            reply = sent.future.result()
            self._open.remove(sent.future)
            if reply.revision == sent.revision or reply.revision == (now := self._store.revision()):
                break
            if now == sent.revision:
                raise StoreError(
                    f"{reply.worker} sees another graph at {self._store.name} (revision"
                    f" {reply.revision}, and {now} here); give every worker the same file, or the"
                    " URL of one Neo4j that all can reach"
                )
            # The worker may have come between two edits. Only asking again can tell.
            sent = self._send(sent.pairs, self._executor)
        self._seen.add((reply.worker, reply.thread))
        self._analyzer = self._analyzer or reply.analyzer
        if reply.analyzer not in ("", self._analyzer):
            raise YunhanError(
                f"{reply.worker} has the analyzer {reply.analyzer}, and another has"
                f" {self._analyzer}; give every worker the same one"
            )
        return reply
