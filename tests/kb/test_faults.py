"""Nothing is lost when a process dies, a disk fills, or several processes write at once."""

import os
import pickle
import signal
import subprocess
import sys

import pytest

from yunhan import Engine

_OPEN = """
import pickle, sys, yunhan
kb = yunhan.Engine(store=pickle.loads(bytes.fromhex(sys.argv[1]))).kb
"""
_STALLED_IMPORT = """
def stall(entries):
    yield from entries
    print("written", flush=True)
    sys.stdin.read()
kb.import_file(sys.argv[2], track=stall)
"""
_EDITS = """
print("ready", flush=True)
sys.stdin.readline()
me = int(sys.argv[2])
for number in range(3):
    kb.add(f"词{me}之{number}", "hypernym", "狗")
try:
    kb.add(f"环{me}", "hypernym", f"环{(me + 1) % 8}")
except yunhan.InputError:
    print("refused")
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL and a file size limit")


def start(store, program, argument):
    command = [sys.executable, "-c", _OPEN + program, pickle.dumps(store).hex(), str(argument)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def table(tmp_path):
    rows = (f"词{number},hypernym,类{number % 50}\n" for number in range(11_000))
    (tmp_path / "table.csv").write_text("".join(rows), "utf-8")
    return tmp_path / "table.csv"


@posix
def test_an_import_that_is_killed_leaves_nothing_and_can_be_run_again(store, table):
    kb = Engine(store=store).kb
    kb.add("哈士奇", "hypernym", "狗")
    before = set(store.records()), kb.log()
    with start(store, _STALLED_IMPORT, table) as importer:
        assert importer.stdout.readline() == "written\n"
        assert store.words_starting(["词", "哈"]) == {"哈士奇"}
        importer.send_signal(signal.SIGKILL)
    assert (set(store.records()), kb.log()) == before
    assert kb.import_file(table).change.added == 11_000


@posix
def test_a_full_disk_refuses_the_import_in_one_line(tmp_path, table):
    import resource

    kb = Engine(store=tmp_path / "graph.db").kb
    kb.add("甲", "synonym", "乙")
    before = list(kb.store.own_records()), kb.log()
    done = subprocess.run(
        [sys.executable, "-m", "yunhan", "kb", "import", table, "--store", kb.store.name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 2 and "space" in done.stderr.splitlines()[-1]
    assert (list(kb.store.own_records()), kb.log()) == before
    assert kb.import_file(table).change.added == 11_000


def test_eight_processes_lose_no_edit_and_cannot_close_a_cycle_between_them(empty_store):
    editors = [start(empty_store, _EDITS, number) for number in range(8)]
    assert [editor.stdout.readline() for editor in editors] == ["ready\n"] * 8
    for editor in editors:
        print(file=editor.stdin, flush=True)
    assert sorted(editor.communicate()[0] for editor in editors) == [""] * 7 + ["refused\n"]
    assert [editor.returncode for editor in editors] == [0] * 8
    assert [change.number for change in Engine(store=empty_store).kb.log()] == [*range(31, 0, -1)]
    assert len(list(empty_store.records())) == 31
