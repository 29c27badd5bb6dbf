"""A Dask cluster as an executor, with its failures in words.

Dask's own `ClientExecutor` waits for ever on a cluster without workers, and its scheduler
unpickles each task and so needs Yunhan too.
"""

import logging
import pickle
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any, TypeVar

from yunhan.kb.errors import InputError, YunhanError, missing_extra

T = TypeVar("T")

_CONNECT_SECONDS = 10
_POLL_SECONDS = 5
_WAIT_FOR_WORKERS = 120  # seconds; a cluster that scales from nothing needs time to start one


@contextmanager
def cluster_executor(address: str) -> Iterator["Cluster"]:
    # Addresses are shown, so none may hold a password. Without one Dask would start a cluster.
    if "@" in address or not address.strip():
        raise InputError("a scheduler's address looks like tcp://HOST:8786, with no user")
    try:
        import distributed
    except ImportError as error:
        raise missing_extra("--scheduler", "dask") from error
    # Whatever it would log, with a traceback, ends in one of the errors here.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).handlers = [logging.NullHandler()]

    class Client(distributed.Client):
        def __del__(self) -> None:
            """Dask's own waits 20 s to close a client that never connected, and then raises."""

    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # a malformed address and another kind of server raise many kinds
        raise YunhanError(
            f"cannot reach a Dask scheduler at {address}; check that it is running, and that the"
            " address looks like tcp://HOST:8786"
        ) from error
    try:
        yield Cluster(client, address)
    finally:
        with suppress(OSError):
            client.close(timeout=_POLL_SECONDS)


@dataclass(frozen=True)
class Cluster(Executor):
    client: Any
    address: str
    worker: str | None = None  # the one to use for as long as it lives

    @property
    def members(self) -> list["Cluster"]:
        with self.explained():
            return [Cluster(self.client, self.address, each) for each in self.client.nthreads()]

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        # To Dask the task is plain bytes under a random name, so no log of its can show a text.
        task = pickle.dumps(_Call(partial(function, *arguments, **named)))
        place = {"workers": [self.worker], "allow_other_workers": True} if self.worker else {}
        with self.explained():
            remote = self.client.submit(pickle.loads, task, key=f"yunhan-{uuid.uuid4()}", **place)
        return _Remote(self, remote)

    @contextmanager
    def explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise YunhanError(
                f"{error.allowed_failures + 1} workers died on one batch, the last at"
                f" {error.last_worker.address}; see their logs, and give each more memory"
            ) from error
        except (ImportError, AttributeError) as error:
            raise YunhanError(
                f"a worker of {self.address} cannot run the task ({error}); install the same"
                " release of Yunhan on every worker"
            ) from error
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise YunhanError(
                f"lost the Dask scheduler at {self.address}; run again when it is back, with"
                " --resume to keep the rows written"
            ) from error


@dataclass(frozen=True)
class _Call:
    """Unpickles as the result of the call."""

    function: Callable[[], object]

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return call, (self.function,)


class _Remote(Future[T]):
    """The cluster keeps a result for as long as this lives, and recomputes one that is lost."""

    def __init__(self, cluster: Cluster, remote: Any) -> None:
        super().__init__()
        self._cluster, self._remote = cluster, remote

    def done(self) -> bool:
        return bool(self._remote.done())

    def cancel(self) -> bool:
        self._remote.release()
        return True

    def result(self, timeout: float | None = None) -> T:
        deserted = None  # since when the cluster has had no worker
        while True:
            with self._cluster.explained(), suppress(TimeoutError):
                return self._remote.result(_POLL_SECONDS)  # type: ignore[no-any-return]
            if self._cluster.members:
                deserted = None
            elif deserted is None:
                deserted = time.monotonic()
                logging.getLogger("yunhan").warning(
                    "note: waiting for a worker to join %s", self._cluster.address
                )
            elif time.monotonic() - deserted > _WAIT_FOR_WORKERS:
                raise YunhanError(
                    f"{self._cluster.address} has had no worker for {_WAIT_FOR_WORKERS} s; start"
                    f" one with `dask worker {self._cluster.address}`"
                )
