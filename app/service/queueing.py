"""Waiting for the engine: pairs share batches, and other long work takes turns."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from yunhan.api import Engine
from yunhan.engine.batching import batches
from yunhan.engine.verdict import Verdict
from yunhan.service.replies import Refusal

T = TypeVar("T")

MAX_WAITING_PAIRS = 30_000
MAX_WAITING_JOBS = 16
_SHARED_BATCH = 200
_JOBS_AT_ONCE = 2


@dataclass(frozen=True, slots=True)
class _Ticket:
    pairs: Sequence[tuple[str, str]]
    verdicts: asyncio.Future[list[Verdict]]


class PairQueue:
    """Whatever arrives during one batch makes the next, so a lone pair waits for nothing."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._tickets: deque[_Ticket] = deque()
        self._worker: asyncio.Task[None] | None = None
        self.waiting = 0

    async def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        if self.waiting + len(pairs) > MAX_WAITING_PAIRS:
            raise Refusal.busy()
        self.waiting += len(pairs)
        verdicts: list[Verdict] = []
        try:
            # A part at a time, so that a long request does not hold up the short ones.
            for part in batches(pairs):
                ticket = _Ticket(part, asyncio.get_running_loop().create_future())
                self._tickets.append(ticket)
                if not self._worker or self._worker.done():
                    self._worker = asyncio.create_task(self._work())
                verdicts += await ticket.verdicts
        finally:
            self.waiting -= len(pairs)
        return verdicts

    async def _work(self) -> None:
        while self._tickets:
            batch, size = [], 0
            while self._tickets and size < _SHARED_BATCH:
                batch.append(self._tickets.popleft())
                size += len(batch[-1].pairs)
            await self._settle(batch)

    async def _settle(self, batch: list[_Ticket]) -> None:
        verdicts = self._engine.judge_many(pair for ticket in batch for pair in ticket.pairs)
        try:
            judged = await asyncio.to_thread(list, verdicts)
        except Exception as error:
            if len(batch) > 1:  # one request's failure must not become its neighbours'
                for ticket in batch:
                    await self._settle([ticket])
            elif not batch[0].verdicts.cancelled():
                batch[0].verdicts.set_exception(error)
            return
        for ticket in batch:
            own, judged = judged[: len(ticket.pairs)], judged[len(ticket.pairs) :]
            if not ticket.verdicts.cancelled():
                ticket.verdicts.set_result(own)


class JobQueue:
    """For work that may take seconds, such as checking a long source."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(_JOBS_AT_ONCE)
        self._waiting = 0

    async def run(self, job: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING_JOBS:
            raise Refusal.busy()
        self._waiting += 1
        try:
            async with self._turns:
                return await asyncio.to_thread(job)
        finally:
            self._waiting -= 1
