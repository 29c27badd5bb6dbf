"""Starting, finding and logging in to a server."""

import json
import os
import socket
import stat
import sys

import pytest

from yunhan import Engine, InputError, StoreError
from yunhan.kb.neo4j.server import LocalServer


@pytest.fixture
def elsewhere(server, tmp_path, monkeypatch):
    """The URL of a loaded server that is not the user's own."""
    monkeypatch.setenv("YUNHAN_HOME", str(tmp_path / "other"))
    return server.name


@pytest.fixture
def silent_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_the_server_is_on_loopback_and_its_password_is_private(neo4j_server):
    process, password = neo4j_server.process(), neo4j_server.password()
    listening = [each.laddr for each in process.net_connections() if each.status == "LISTEN"]
    assert [address.ip.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"]
    assert stat.S_IMODE(neo4j_server.password_file.stat().st_mode) == 0o600
    assert stat.S_IMODE(neo4j_server.folder.stat().st_mode) == 0o700
    assert password not in " ".join(process.cmdline())
    files = (path for path in neo4j_server.folder.rglob("*") if path.is_file())
    assert [f for f in files if password.encode() in f.read_bytes()] == [neo4j_server.password_file]


def test_a_second_start_leaves_the_server_alone(neo4j_server, silent_port):
    pid = neo4j_server.process().pid
    assert not neo4j_server.start()
    with pytest.raises(StoreError, match="`yunhan neo4j stop` first"):
        neo4j_server.start(silent_port)
    assert neo4j_server.process().pid == pid


def test_a_busy_port_names_the_repair(command, silent_port):
    done = command("neo4j", "start", "--port", silent_port)
    assert done.returncode == 2
    assert f"port {silent_port} is busy" in done.stderr and "--port" in done.stderr


def test_missing_java_names_the_repair(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    done = command("neo4j", "start", "--port", port, PATH=str(tmp_path), JAVA_HOME="")
    assert done.returncode == 2
    assert "install Java 17 or 21" in done.stderr


def test_a_stale_process_id_is_reported_and_never_signalled(
    command, tmp_path, monkeypatch, silent_port
):
    (folder := tmp_path / "home/neo4j").mkdir(parents=True)
    (folder / "launch.json").write_text(json.dumps({"port": silent_port, "pid": os.getpid()}))
    status = command("neo4j", "status")
    assert status.returncode == 1
    assert f"process {os.getpid()} ended" in status.stderr and "neo4j start" in status.stderr
    assert "not running" in command("neo4j", "stop").stdout
    monkeypatch.setenv("YUNHAN_HOME", str(tmp_path / "home"))
    assert LocalServer().stale_pid() is None
    with pytest.raises(StoreError, match="not running; run `yunhan neo4j start`"):
        Engine(store=LocalServer().uri)


def test_other_servers_take_their_login_from_the_environment(elsewhere, neo4j_server, monkeypatch):
    with pytest.raises(StoreError, match="set NEO4J_USERNAME and NEO4J_PASSWORD"):
        Engine(store=elsewhere)
    monkeypatch.setenv("NEO4J_PASSWORD", "mistyped")
    with pytest.raises(StoreError, match="refused the user name or password") as refusal:
        Engine(store=elsewhere)
    assert "mistyped" not in str(refusal.value)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password())
    assert Engine(store=elsewhere).relate("狗", "犬")
    monkeypatch.setenv("NEO4J_DATABASE", "absent")
    with pytest.raises(StoreError, match="check NEO4J_DATABASE"):
        Engine(store=elsewhere)


def test_a_frozen_server_is_reported_and_can_be_used_once_it_thaws(server, neo4j_server):
    revision, process = server.revision(), neo4j_server.process()
    process.suspend()
    try:
        with pytest.raises(StoreError, match="does not answer; run `yunhan neo4j stop`"):
            server.revision()
    finally:
        process.resume()
    assert server.revision() == revision


def test_a_port_that_never_answers_is_reported(silent_port):
    with pytest.raises(StoreError, match="cannot reach Neo4j"):
        Engine(store=f"neo4j://127.0.0.1:{silent_port}")


@pytest.mark.parametrize(
    "url",
    [
        "bolt://neo4j:secret@127.0.0.1:{}",
        "bolt://127.0.0.1:{}?password=secret",
        "bolt://127.0.0.1:{}/secret",
        "bolt://127.0.0.1:{}secret",
        "http://127.0.0.1:{}",
    ],
)
def test_a_bad_url_is_refused_and_not_repeated(url, silent_port):
    with pytest.raises(InputError) as refusal:
        Engine(store=url.format(silent_port))
    assert "secret" not in str(refusal.value)


def test_a_file_store_never_imports_the_driver(command):
    done = command("relate", "上升", "下降", PYTHONPROFILEIMPORTTIME="1")
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "yunhan.kb.address" in modules and "neo4j" not in modules
