"""A reader who types in each example of a page, in a new folder with a copy of `examples/`.

A `text` block beneath an example is what it prints, where `...` stands for anything. A command
exits 0 unless its comment says `exits N`. A block marked `file=NAME` is saved under that name.
"""

import doctest
import gc
import json
import os
import re
import runpy
import shlex
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import pytest

from tests.manual.pages import ROOT, RUNNABLE
from tests.manual.unrun import UNRUN
from yunhan.cli import main
from yunhan.kb.neo4j.store import Neo4jStore

_OUTSIDE = re.compile(r"://(?!127\.0\.0\.1\b|localhost\b)|wikipedia")
_NEO4J_PORT, _SERVE_PORT, _DASK_PORT = "7687", "8000", "8786"


def follow(blocks, request):
    with ExitStack() as stack:
        reader = _Reader(request, stack)
        if any(block.needs_neo4j for block in blocks):
            reader.use_neo4j()
        for block in blocks:
            try:
                reader.follow(block)
            except BaseException as error:
                error.add_note(f"in the block at {block.place}")
                raise


class _Reader:
    def __init__(self, request, stack):
        self._fixture, self._stack = request.getfixturevalue, stack
        self._patch, self._capture = self._fixture("monkeypatch"), self._fixture("capfd")
        self._names = {"__name__": "__main__"}
        # The usual ports may be in use, by a server that a test must not touch.
        self._ports = {port: _free_port() for port in (_NEO4J_PORT, _SERVE_PORT, _DASK_PORT)}
        folder = self._fixture("tmp_path")
        shutil.copytree(ROOT / "examples", folder / "examples")
        self._patch.chdir(folder)
        self._patch.setenv("YUNHAN_HOME", str(folder / "home"))
        self._patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        self._patch.setenv("NO_PROXY", "127.0.0.1,localhost", prepend=",")
        self._patch.delenv("YUNHAN_CONTACT", raising=False)  # without it Wikipedia is never asked
        stack.callback(gc.set_threshold, *gc.get_threshold())

    def use_neo4j(self):
        server = self._fixture("neo4j_server")
        self._ports[_NEO4J_PORT] = server.uri.rpartition(":")[2]
        with closing(Neo4jStore(server.uri)) as store:
            if not store.current():
                self._fixture("empty_server")
                store.load()
        home = server.folder.parent
        self._stack.callback(lambda: [each.unlink() for each in home.iterdir() if each.is_file()])

    def follow(self, block):
        if block.file:
            Path(block.file).write_text(block.code, "utf-8")
        if block.language not in RUNNABLE:
            return
        if block.language == "sh":
            commands = [command for command in block.commands() if command not in UNRUN]
            printed = "".join(self._command(self._on_loopback(each)) for each in commands)
        elif block.language == "python":
            exec(compile(self._on_loopback(block.code), block.place, "exec"), self._names)
            printed = self._capture.readouterr().out
        else:
            printed = self._query(block)
        if block.shown is not None:
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            same = doctest.OutputChecker().check_output(block.shown, printed, flags)
            assert same, f"the page shows\n{block.shown}\nbut this was printed\n{printed}"

    def _on_loopback(self, code):
        assert not _OUTSIDE.search(code), "this names an outside host; see unrun.py"
        return re.sub(rf"\b({'|'.join(self._ports)})\b", lambda port: self._ports[port[0]], code)

    def _query(self, block):
        """The sentence beneath names values that come back and, after "but not", that do not."""
        write = "--write" if "`--write`" in block.sentence else ""
        printed = self._command(f"yunhan cypher --json {write} {shlex.quote(block.code)}")
        present, _, absent = block.sentence.replace("`--write`", "").partition("but not")
        assert "`" in present, "say beneath the query what it gives"
        for part, wanted in (present, True), (absent, False):
            for value in re.findall("`(.+?)`", part):
                assert (json.dumps(value, ensure_ascii=False) in printed) is wanted, printed
        return printed

    def _command(self, command):
        command = command.removeprefix(".venv/bin/")
        words = shlex.split(command, comments=True)
        if words[0] == "export":
            for assignment in words[1:]:
                self._patch.setenv(*os.path.expandvars(assignment).split("=", 1))
            return ""
        if words[-1] == "&" or words[:2] == ["yunhan", "serve"]:
            self._start(words[:-1] if words[-1] == "&" else words)
            return ""
        if re.match(r"yunhan |python \S+\.py", command) and not {"|", "<", ">"} & {*words}:
            status = self._in_process(words)
        else:
            status = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command], check=False
            ).returncode
        out, err = self._capture.readouterr()
        promised = re.search(r"#.*(?:exits|退出码为) (\d+)", command)
        assert status == int(promised[1] if promised else 0), f"{command}\n{out}{err}"
        return err if status == 2 else out

    def _in_process(self, words):
        """So that the parser is loaded once for the whole manual."""
        self._patch.setattr(sys, "argv", words[1:] if words[0] == "python" else words)
        try:
            runpy.run_path(words[1], run_name="__main__") if words[0] == "python" else main()
        except SystemExit as stop:
            return stop.code or 0
        return 0

    def _start(self, words):
        """A server, which runs until the page ends."""
        if words[:2] == ["yunhan", "serve"] and "--port" not in words:
            words = [*words, "--port", self._ports[_SERVE_PORT]]
        process = psutil.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        self._stack.callback(_stop, process)
        deadline = time.monotonic() + 300
        while not any(each.status == psutil.CONN_LISTEN for each in process.net_connections()):
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"{shlex.join(words)} did not start: {self._capture.readouterr().err}")
            time.sleep(0.05)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


def _stop(process):
    ran = process.poll() is None
    with suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            each.kill()
    process.wait()
    assert ran, "a server ended by itself"
