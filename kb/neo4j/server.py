"""The user's own Neo4j server: one process for each `YUNHAN_HOME`, on loopback."""

import json
import os
import re
import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil

from yunhan.kb import folders
from yunhan.kb.errors import InputError, StoreError
from yunhan.kb.neo4j.distribution import java_command

DEFAULT_PORT = 7687
USER = DATABASE = "neo4j"
_HOST = "127.0.0.1"
_PATIENCE = 300  # seconds; after a crash the server replays its log before it listens

# Without an import folder, LOAD CSV could read any of the user's files. A driver is told to give
# up after `keep_alive` times `probes` of silence, which by default is two minutes.
_SETTINGS = """\
# Yunhan writes this file at every start.
server.bolt.enabled=true
server.bolt.listen_address={address}
server.bolt.advertised_address={address}
server.bolt.connection_keep_alive=2s
server.bolt.connection_keep_alive_probes=5
server.bolt.connection_keep_alive_streaming_scheduling_interval=1s
server.http.enabled=false
server.https.enabled=false
server.directories.import=import
server.memory.pagecache.size=512m
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
db.transaction.monitor.check.interval=500ms
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
"""
_JVM_OPTIONS = [
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "-XX:+ExitOnOutOfMemoryError",
]


@dataclass(frozen=True, slots=True)
class _Launch:
    """How the server was last started. A clean stop clears the process id."""

    port: int = DEFAULT_PORT
    heap: str | None = None
    pid: int | None = None


class LocalServer:
    def __init__(self) -> None:
        self.folder = folders.home().resolve() / "neo4j"
        self.password_file = self.folder / "password"
        self.log = self.folder / "console.log"
        self._launch_file = self.folder / "launch.json"
        self._home_option = f"--home-dir={self.folder}"

    @property
    def uri(self) -> str:
        return f"bolt://{_HOST}:{self._launch().port}"

    def has_address(self, host: str, port: int) -> bool:
        """Whether this is where the server listens when it runs."""
        known = self._launch_file.exists()
        return known and host in (_HOST, "localhost") and port == self._launch().port

    def password(self) -> str:
        if not self.password_file.exists():
            raise StoreError(
                f"{self.password_file} is missing; put the server's password back in it"
            )
        return self.password_file.read_text("utf-8").strip()

    def process(self) -> psutil.Process | None:
        """The running server. Another program may have been given its old process id."""
        with suppress(psutil.Error):
            if pid := self._launch().pid:
                process = psutil.Process(pid)
                if self._home_option in process.cmdline():
                    return process
        return None

    def stale_pid(self) -> int | None:
        """The process id of a server that ended without `stop`."""
        return None if self.process() else self._launch().pid

    def start(self, port: int | None = None, heap: str | None = None) -> bool:
        """Start the server, unless it runs, and wait for it. Says whether this call started it.

        `port` and `heap` are remembered for later starts.
        """
        if heap and not re.fullmatch(r"[1-9]\d*[mg]", heap, re.IGNORECASE):
            raise InputError(f"{heap!r} is not a heap size; write one like 800m or 4g")
        with self._alone():
            last = self._launch()
            launch = replace(last, port=port or last.port, heap=heap or last.heap)
            running = self.process()
            if running and launch != last:
                raise StoreError(
                    f"Neo4j already runs at {self.uri} with other settings;"
                    " run `yunhan neo4j stop` first"
                )
            if not running:
                self._spawn(launch)
            self._await_port()
        return not running

    def stop(self) -> bool:
        """Stop the server and wait for it. Says whether it was running."""
        if not self._launch_file.exists():
            return False
        with self._alone():
            if process := self.process():
                process.terminate()
                with suppress(psutil.Error):
                    process.resume()  # a suspended process holds the signal until then
                deadline = time.monotonic() + _PATIENCE
                while self.process():
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.1)
            self._remember(replace(self._launch(), pid=None))
        return bool(process)

    def _spawn(self, launch: _Launch) -> None:
        _check_free(launch.port)
        java = java_command()
        conf = self.folder / "conf"
        conf.mkdir(exist_ok=True)
        (conf / "neo4j.conf").write_text(_SETTINGS.format(address=f"{_HOST}:{launch.port}"))
        if not (self.folder / "data/databases").exists():
            self._set_password(java)
        options = [*_JVM_OPTIONS, *([f"-Xmx{launch.heap}"] if launch.heap else [])]
        main = ["org.neo4j.server.CommunityEntryPoint", self._home_option, f"--config-dir={conf}"]
        pid = self._run([*java, *options, *main, "--console-mode"]).pid
        self._remember(replace(launch, pid=pid))

    def _set_password(self, java: list[str]) -> None:
        password = secrets.token_hex(16)
        _write_private(self.password_file, password)
        # Java reads these from the file, so the password is not in the list of processes.
        arguments = self.folder / "arguments"
        _write_private(arguments, f"org.neo4j.cli.AdminTool dbms set-initial-password {password}")
        failed = self._run([*java, f"@{arguments}"]).wait()
        arguments.unlink()
        if failed:
            raise StoreError(f"Neo4j could not be set up; {self.log} says why")

    def _run(self, command: list[str]) -> subprocess.Popen[bytes]:
        environment = {key: value for key, value in os.environ.items() if "NEO4J" not in key}
        with self.log.open("wb") as log:
            return subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=environment | {"NEO4J_HOME": str(self.folder)},
                start_new_session=True,
            )

    def _await_port(self) -> None:
        deadline = time.monotonic() + _PATIENCE
        while True:
            time.sleep(0.1)
            if not self.process():
                raise StoreError(f"Neo4j ended while it was starting; {self.log} says why")
            with suppress(OSError), socket.create_connection((_HOST, self._launch().port), 1):
                return
            if time.monotonic() > deadline:
                raise StoreError(f"Neo4j does not answer; see {self.log}, or `yunhan neo4j stop`")

    @contextmanager
    def _alone(self) -> Iterator[None]:
        from filelock import FileLock

        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "launch.lock"):
            yield

    def _launch(self) -> _Launch:
        try:
            return _Launch(**json.loads(self._launch_file.read_bytes()))
        except FileNotFoundError:
            return _Launch()
        except (TypeError, ValueError) as error:
            raise StoreError(f"{self._launch_file} is damaged; delete it") from error

    def _remember(self, launch: _Launch) -> None:
        _write_private(self._launch_file, json.dumps(asdict(launch)))


def _write_private(path: Path, text: str) -> None:
    with folders.replacing(path) as partial:
        partial.touch(0o600)
        partial.write_text(f"{text}\n", "utf-8")


def _check_free(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise StoreError(
            f"port {port} is busy or closed to you; choose another with `yunhan neo4j start --port`"
        ) from error
