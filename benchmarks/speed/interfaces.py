"""Python, the command line and HTTP, in front of one store."""

import json
import os
import re
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, cached_property, partial
from http.client import HTTPConnection
from multiprocessing import get_context
from operator import attrgetter
from typing import Any

import psutil

from benchmarks.speed import measuring
from benchmarks.speed.measuring import Cost
from yunhan import Engine

YUNHAN = (sys.executable, "-m", "yunhan")
WARMING = ("约翰昨天在北京买了三本小说。", "玛丽的朋友看过很多书。")


class Worker(ExitStack):
    """Another Python process, so that its memory and caches owe nothing to the benchmark's."""

    def __init__(self) -> None:
        super().__init__()
        self._pool = self.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        self.process = psutil.Process(self.call(os.getpid))
        self.callback(measuring.end, self.process)

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        return self._pool.submit(function, *arguments).result()

    def time(self, function: Callable[..., object], *arguments: object) -> Cost:
        """The clock runs in the worker, so sending the arguments costs nothing."""
        seconds = []
        cost = measuring.watch(
            self.process, lambda: seconds.append(self.call(_seconds, function, *arguments))
        )
        return replace(cost, seconds=seconds[0], interface="Python")


class Site(ExitStack):
    """One store with one choice of options. Its engine and service start once, and stay warm."""

    def __init__(self, name: str, server: psutil.Process | None = None, **options: str) -> None:
        super().__init__()
        self.name, self._server, self._options = name, server, options
        self._key = tuple(options.items())
        self._flags = [f"--{option}={value}" for option, value in options.items()]

    def close(self) -> None:
        """The engine and the service start again if they are next needed."""
        super().close()
        for name in ("_service", "_worker"):
            vars(self).pop(name, None)

    def having(self, **options: str) -> "Site":
        return Site(self.name, self._server, **self._options | options)

    def python(self, work: str | Callable[..., object], *arguments: object) -> Cost:
        """`work` names a method of the engine, or is a function that takes the engine first."""
        return self._cost(partial(self._worker.time, _on_engine, self._key, work, *arguments))

    def ask(self, work: Callable[..., Any], *arguments: object) -> Any:
        """As `python`, for the result and not the cost."""
        return self._worker.call(_on_engine, self._key, work, *arguments)

    def command(self, *words: object, **how: Any) -> Cost:
        return self._cost(partial(measuring.run, [*YUNHAN, *words, *self._flags], **how))

    def http(self, path: str, body: object = None) -> Cost:
        with closing(self.connect()) as connection:
            return self.served(partial(request, connection, path, body))

    def served(self, work: Callable[[], object]) -> Cost:
        """What `work` costs the service."""
        cost = self._cost(partial(measuring.watch, self._service[0], work))
        return replace(cost, interface="HTTP")

    def connect(self) -> HTTPConnection:
        (connection := HTTPConnection("127.0.0.1", self._service[1])).connect()
        return connection

    @cached_property
    def _service(self) -> tuple[psutil.Process, int]:
        """`yunhan serve`, and its port."""
        command = [*YUNHAN, "serve", "--port=0", *self._flags]
        process = self.enter_context(psutil.Popen(command, stderr=subprocess.PIPE, text=True))
        self.callback(measuring.end, process)
        line = ""
        for line in process.stderr:
            if port := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                with closing(HTTPConnection("127.0.0.1", int(port[1]))) as connection:
                    request(connection, "judge", {"text": WARMING[0], "hypothesis": WARMING[1]})
                return process, int(port[1])
        raise RuntimeError(f"the service did not start: {line}")

    @cached_property
    def _worker(self) -> Worker:
        worker = self.enter_context(Worker())
        worker.time(_on_engine, self._key, "judge", *WARMING)
        return worker

    def _cost(self, measure: Callable[[], Cost]) -> Cost:
        """Neo4j's processor time counts. Its memory is whatever Java was allowed, and does not."""
        before = measuring.cpu_seconds(self._server)
        cost = measure()
        busy = cost.cpu_seconds + measuring.cpu_seconds(self._server) - before
        return replace(cost, cpu_seconds=busy, store=self.name)


def request(connection: HTTPConnection, path: str, body: object = None) -> None:
    method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
    connection.request(method, f"/api/{path}", content, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    answer = reply.read()
    if reply.status != 200:
        raise RuntimeError(f"{path} answered {reply.status}: {answer.decode()[:500]}")


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    if isinstance(result := function(*arguments), Iterator):
        deque(result, 0)
    return time.perf_counter() - start


def _on_engine(options: tuple, work: str | Callable[..., object], *arguments: object) -> object:
    engine = _engine(options)
    return (
        attrgetter(work)(engine)(*arguments) if isinstance(work, str) else work(engine, *arguments)
    )


@cache
def _engine(options: tuple) -> Engine:
    return Engine(**dict(options))
