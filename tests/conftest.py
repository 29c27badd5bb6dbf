import os
import subprocess
import sys

import pytest

import yunhan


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
