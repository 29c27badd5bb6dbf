"""Limits on requests that hold across threads and processes."""

import time
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

from filelock import FileLock, Timeout

from yunhan.engine.search.cache import DAY, open_table
from yunhan.engine.search.settings import Web
from yunhan.engine.search.source import Unavailable

MAX_WAIT = 30.0
"""The longest Retry-After that is waited out, in seconds. A longer one fails until it is over."""
_POLL = 0.005
_CLAIMS = 256


@dataclass(frozen=True, slots=True)
class Run:
    """One engine and its workers, who share a budget and any order to wait."""

    id: str
    loan: str = ""  # the workers of one call, who can be stopped together


class Limits:
    """Locks are files, which the system frees when their holder dies."""

    def __init__(self, web: Web, folder: Path, host: str, run: Run) -> None:
        self._web, self._host, self._run, self._loan = web, host, run.id, run.loan
        self._ledger = open_table(folder, "limits")
        self._locks = folder / "limits" / f"{zlib.crc32(host.encode()):08x}"

    def claim(self, question: str) -> AbstractContextManager[object]:
        """Keeps two workers from asking one question at the same time."""
        stripe = zlib.crc32(question.encode()) % _CLAIMS
        return FileLock(f"{self._locks}-claim-{stripe}").acquire(poll_interval=_POLL)

    @contextmanager
    def request(self) -> Iterator[None]:
        """Leave to make one request."""
        slot = self._free_slot()
        try:
            self._wait()
            if self._loan and self._ledger.get(f"{self._loan} stopped"):
                raise Unavailable("interrupted")
            self._spend()
            yield
        finally:
            slot.release()

    def pause(self, seconds: float) -> None:
        """Hold back every request of this run."""
        until, key = time.time() + seconds, f"{self._run} resume"
        with self._ledger.transact():
            if until > (self._ledger.get(key) or 0):
                self._ledger.set(key, until, expire=seconds)

    def stop(self) -> None:
        """Refuse every later request of this loan."""
        self._ledger.set(f"{self._loan} stopped", 1, expire=DAY)

    def _free_slot(self) -> FileLock:
        numbers = cycle(range(self._web.concurrency))
        while True:
            slot = FileLock(f"{self._locks}-slot-{(number := next(numbers))}")
            try:
                slot.acquire(blocking=False)
                return slot
            except Timeout:
                if number == self._web.concurrency - 1:
                    time.sleep(_POLL)

    def _wait(self) -> None:
        while (wait := (self._ledger.get(f"{self._run} resume") or 0) - time.time()) > 0:
            if wait > MAX_WAIT:
                raise Unavailable(f"{self._host} asked for a pause of {wait:,.0f} s; try later")
            time.sleep(wait)

    def _spend(self) -> None:
        key = f"{self._run} spent"
        with self._ledger.transact():
            self._ledger.add(key, 0, expire=DAY)
            spent = self._ledger.incr(key)
        if spent > self._web.budget:
            raise Unavailable(
                f"the budget of {self._web.budget:,} requests is spent;"
                " run again to go on from the cache, or raise it with --web-setting budget=N"
            )
