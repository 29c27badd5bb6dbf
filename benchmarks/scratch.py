"""A home and a Neo4j server for one benchmark, away from the user's own graph."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from yunhan.kb.neo4j.server import LocalServer


@contextmanager
def home() -> Iterator[Path]:
    """Within it the default store is new, for this process and those that it starts."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, YUNHAN_HOME=folder):
        for name in ("YUNHAN_STORE", "YUNHAN_TOKEN"):
            os.environ.pop(name, None)
        yield Path(folder)


@contextmanager
def neo4j_server(home: Path) -> Iterator[LocalServer]:
    """An empty server, in the folder that `home()` gave."""
    with patch.dict(os.environ, YUNHAN_HOME=str(home)):
        server = LocalServer()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    try:
        server.start(port)
        yield server
    finally:
        server.stop()
