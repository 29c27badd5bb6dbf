"""A new, empty server for a benchmark, away from the user's own graph."""

import os
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from yunhan.kb.neo4j.server import LocalServer
from yunhan.kb.neo4j.store import Neo4jStore


@contextmanager
def scratch_server() -> Iterator[Neo4jStore]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as home:
        os.environ["YUNHAN_HOME"] = home
        os.environ.pop("YUNHAN_STORE", None)
        server = LocalServer()
        try:
            server.start(port)
            with closing(Neo4jStore(server.uri)) as store:
                yield store
        finally:
            server.stop()
