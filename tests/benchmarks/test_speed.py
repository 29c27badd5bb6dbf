"""The speed benchmark's machinery, on a few made-up rows. No time is asserted."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(os.name != "posix", reason="the benchmark needs a Unix")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Four parts: `exam` lacks its file and fails, and `hownet` lacks its own and is skipped."""
    folder = tmp_path_factory.mktemp("speed")
    for name in ("ocnli/dev.json", "wiki/paragraphs.jsonl"):
        (file := folder / "data" / name).parent.mkdir(parents=True)
        file.write_text('{"title": "猫", "text": "猫是一种动物。"}\n', "utf-8")
    parts = "--only", "exam", "index", "hownet", "big-import"
    options = "--scale", "0.0001", "--embedded-only", "--json", folder / "saved.json"
    own = {"YUNHAN_HOME": str(folder / "home"), "YUNHAN_STORE": str(folder / "home/own.sqlite")}
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.speed", folder / "data", *parts, *options],
        cwd=ROOT,
        env=os.environ | own | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    return folder, done


def test_a_part_that_fails_or_is_skipped_leaves_the_others_to_run(run):
    _, done = run
    assert done.returncode == 1 and done.stderr.endswith("failed: exam\n")
    assert "### hownet\n\nSkipped: it needs " in done.stdout
    assert "| web index | command | 1 → 10 paragraphs |" in done.stdout
    assert "| a big import | command | embedded | 10 → 100 rows |" in done.stdout


def test_a_scaled_run_claims_no_target(run):
    folder, done = run
    targets = json.loads((folder / "saved.json").read_text("utf-8"))["targets"]
    assert targets["index"]["measured"] > 0 and targets["index"]["met"] is None
    assert "| scaled |" in done.stdout and "| met |" not in done.stdout


def test_the_users_own_store_is_left_alone(run):
    assert not (run[0] / "home").exists()
