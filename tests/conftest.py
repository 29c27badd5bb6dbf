import os
import signal
import socket
import subprocess
import sys

import pytest

import yunhan
from yunhan.kb.neo4j.distribution import find_java
from yunhan.kb.neo4j.server import LocalServer


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    """No test may read or change the user's own graph. The download cache is shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YUNHAN_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("YUNHAN_STORE", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def engine():
    """The default engine, for tests that do not edit."""
    return yunhan.Engine()


@pytest.fixture
def command(tmp_path):
    """Runs `yunhan` as a new process, in an empty folder and with an empty home."""

    def run(*arguments, stdin=None, **environment):
        return subprocess.run(
            [sys.executable, "-m", "yunhan", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"YUNHAN_HOME": str(tmp_path / "home")} | environment,
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def java():
    try:
        return find_java()
    except yunhan.StoreError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"Neo4j: {error}")


@pytest.fixture(scope="session")
def _neo4j_process(java, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YUNHAN_HOME", str(tmp_path_factory.mktemp("neo4j 的 home")))
        server = LocalServer()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    try:
        server.start(port, heap="1g")
        yield server
    finally:
        server.stop()


@pytest.fixture
def neo4j_server(_neo4j_process, monkeypatch):
    """The one real server of the test run, as the user's own, with whatever was left in it."""
    monkeypatch.setenv("YUNHAN_HOME", str(_neo4j_process.folder.parent))
    _neo4j_process.start()
    return _neo4j_process


@pytest.fixture
def in_cypher(neo4j_server):
    """Runs a query as another program would, and gives its rows."""
    from neo4j import GraphDatabase

    auth = "neo4j", neo4j_server.password()
    with GraphDatabase.driver(neo4j_server.uri, auth=auth, liveness_check_timeout=0) as driver:

        def run(query, **parameters):
            with driver.session(notifications_min_severity="OFF") as session:
                return session.run(query, parameters).values()

        yield run


@pytest.fixture
def empty_server(neo4j_server, in_cypher):
    in_cypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS")
    return neo4j_server


def pytest_sessionstart():
    # A background job ignores Ctrl-C, and so would the commands that tests send it to.
    signal.signal(signal.SIGINT, signal.default_int_handler)
