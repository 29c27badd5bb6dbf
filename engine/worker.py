"""What a worker is told, what it does with a batch, and what it answers."""

import hashlib
import os
import pickle
import platform
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.verdict import Verdict
from yunhan.kb import bundled
from yunhan.kb.errors import InputError, YunhanError

R = TypeVar("R")

_OPENING = threading.Lock()


def _own_name() -> str:
    return f"worker {os.getpid()} on {platform.node()}"


@dataclass(frozen=True, slots=True)
class Reply(Generic[R]):
    results: list[R]
    revision: str  # of the graph, as the batch began
    analyzer: str  # empty if the batch was
    worker: str = field(default_factory=_own_name)
    thread: int = field(default_factory=threading.get_ident)


@dataclass(frozen=True)
class Order(Generic[R]):
    """A thread gets the caller's pipeline, and another process gets its settings.

    Those stay pickled until the work begins, because an error in unpickling a task breaks a pool.
    """

    pipeline: Pipeline | bytes = field(repr=False)
    render: Callable[[Verdict], R]
    release: str | None  # None where the worker is known to run the caller's own files

    def __reduce__(self) -> tuple[type["Order[R]"], tuple[Any, ...]]:
        own = self.pipeline
        sent = own if isinstance(own, bytes) else _pickled(own.settings)
        return Order, (sent, self.render, self.release)


def answer(
    pipeline: Pipeline, render: Callable[[Verdict], R], pairs: Sequence[tuple[str, str]]
) -> Reply[R]:
    revision = pipeline.settings.store.revision()
    results = [render(verdict) for verdict in pipeline.judge(pairs)]
    return Reply(results, revision, pipeline.analyzer.name if pairs else "")


def judge_batch(
    order: Order[R], pairs: Sequence[tuple[str, str]], revision: str, _ticket: str
) -> Reply[R]:
    """The task. `revision` is the caller's, and the ticket keeps Dask from merging equal tasks."""
    if isinstance(order.pipeline, Pipeline):
        return answer(order.pipeline, order.render, pairs)
    try:
        if order.release and order.release != release():
            raise YunhanError(
                "its Yunhan or its bundled lexicon differs from the one here; install the same"
                " release everywhere, and restart the workers"
            )
        return answer(_pipeline(order.pipeline, revision), order.render, pairs)
    except YunhanError as error:
        raise type(error)(f"{_own_name()}: {error}") from error
    except OSError as error:  # which the caller would take for a fault of its own
        raise YunhanError(f"{_own_name()}: {error}") from error


@cache
def release() -> str:
    """Identifies the code and data behind a verdict. Installs from git share a version number."""
    content = hashlib.sha256(bundled.digest().encode())
    engine, kb = Path(__file__).parent, bundled.DATA.parent
    files = [*engine.rglob("*.py"), *engine.glob("data/**/[!.]*.*"), *kb.rglob("*.py")]
    for digest in sorted(hashlib.sha256(file.read_bytes()).digest() for file in files):
        content.update(digest)
    return content.hexdigest()


def _pickled(settings: Settings) -> bytes:
    try:
        return pickle.dumps(settings)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"the engine cannot be sent to another process ({error}); define your own model,"
            " analyzer or store at the top of a module, or use threads"
        ) from error


def _pipeline(settings: bytes, revision: str) -> Pipeline:
    """A worker opens its store once, and again if a file may have been replaced under it."""
    with _OPENING:
        pipeline = _opened(settings, os.getpid())
        if pipeline.settings.store.revision() != revision:
            _opened.cache_clear()
            pipeline = _opened(settings, os.getpid())
        return pipeline


@lru_cache(maxsize=4)
def _opened(settings: bytes, _process: int) -> Pipeline:
    """By process, since a forked child must not use its parent's connections."""
    return Pipeline(pickle.loads(settings))
