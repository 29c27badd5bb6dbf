"""The official driver: whom it logs in as, managed transactions, and its failures in words."""

import logging
import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import neo4j
from neo4j import ManagedTransaction as ManagedTransaction
from neo4j.exceptions import AuthError, DriverError, IncompleteCommit, Neo4jError

from yunhan.kb.errors import InputError, StoreError
from yunhan.kb.neo4j.server import DATABASE, DEFAULT_PORT, USER, LocalServer
from yunhan.kb.store import T

_SCHEMES = [f"{scheme}{tls}" for scheme in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]
_CONNECT_SECONDS = 6
_RETRY_SECONDS = 5
_IDLE_SECONDS = 1  # after which a connection is tried before use, within the limit on connecting

# Python prints a warning that no handler takes, and the driver warns of every retry.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Connection:
    """A pool of connections to one database. Threads may share it."""

    def __init__(self, url: str) -> None:
        host, port = _endpoint(url)
        self.url = url
        self.name = url.partition("?")[0].rstrip("/")
        server = LocalServer()
        self._server = server if server.has_address(host, port) else None
        if self._server and server.process():
            auth, self._database = (USER, server.password()), DATABASE
        elif self._server and "NEO4J_PASSWORD" not in os.environ:
            # Whatever listens there now must not be given the password.
            raise StoreError(self._unreachable())
        else:
            self._server = None
            auth = os.environ.get("NEO4J_USERNAME") or USER, os.environ.get("NEO4J_PASSWORD", "")
            self._database = os.environ.get("NEO4J_DATABASE", "")
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                url,
                auth=auth if auth[1] else None,
                connection_timeout=_CONNECT_SECONDS / 2,
                connection_acquisition_timeout=_CONNECT_SECONDS,
                liveness_check_timeout=_IDLE_SECONDS,
                max_transaction_retry_time=_RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            self.close = weakref.finalize(self, self._driver.close)
            # Unlike a transaction this is not retried, so a wrong address is reported at once.
            with self._session() as session:
                session.run("RETURN 1").consume()

    @property
    def load_command(self) -> str:
        return "yunhan neo4j start" if self._server else f"yunhan neo4j load --store {self.name}"

    def read(self, work: Callable[[ManagedTransaction], T]) -> tuple[T, frozenset[str]]:
        """The result of `work`, and bookmarks, which name the database's last transaction."""
        with self._explained(), self._session() as session:
            return session.execute_read(work), session.last_bookmarks().raw_values

    def write(self, work: Callable[[ManagedTransaction], T]) -> T:
        with self._explained(), self._session() as session:
            try:
                return session.execute_write(work)
            except IncompleteCommit as error:
                raise StoreError(
                    f"Neo4j at {self.name} was lost while it saved a change, which is either whole"
                    " or absent; run again when the server is back"
                ) from error

    def _session(self) -> neo4j.Session:
        # Shared bookmarks keep a cluster's readers from answering with an older graph.
        return self._driver.session(
            database=self._database or None,
            default_access_mode=neo4j.READ_ACCESS,
            bookmark_manager=self._driver.execute_query_bookmark_manager,
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except AuthError as error:
            repair = "set NEO4J_USERNAME and NEO4J_PASSWORD"
            if self._server:
                repair = f"put its password in {self._server.password_file}"
            raise StoreError(f"{self.name} refused the user name or password; {repair}") from error
        except DriverError as error:
            raise StoreError(self._unreachable()) from error
        except Neo4jError as error:
            cause = str(error.message).partition("\n")[0]
            if "DatabaseNotFound" in str(error.code):
                cause = "it has no such database; check NEO4J_DATABASE"
            elif "OutOfMemory" in str(error.code):
                cause = "it is out of memory; give it more heap (`yunhan neo4j start --heap`)"
            raise StoreError(f"{self.name}: {cause}") from error

    def _unreachable(self) -> str:
        if self._server and self._server.process():
            return f"Neo4j at {self.name} does not answer; run `yunhan neo4j stop`, then `start`"
        if self._server:
            return f"Neo4j at {self.name} is not running; run `yunhan neo4j start`"
        return f"cannot reach Neo4j at {self.name}; check the URL, and that the server is running"


def _endpoint(url: str) -> tuple[str, int]:
    """The host and port. No message repeats the URL, which might hold a password."""
    malformed = InputError("a server's URL looks like bolt://HOST:7687 or neo4j://HOST:7687")
    try:
        parts = urlsplit(url)
        port = parts.port or DEFAULT_PORT
    except ValueError:
        raise malformed from None
    routed = parts.scheme.startswith("neo4j")
    extra = "@" in url or parts.path.strip("/") or parts.fragment or (parts.query and not routed)
    if parts.scheme not in _SCHEMES or not parts.hostname or extra:
        raise malformed
    return parts.hostname, port
