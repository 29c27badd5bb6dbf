"""Run by an installed copy's interpreter: it must be whole, and must work without the extras."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import yunhan

checkout, installed = Path(__file__).parents[1], Path(yunhan.__file__).parent
for folder, package in {"app": "", "kb": "kb", "loaders": "loaders", "engine": "engine"}.items():
    tracked = subprocess.check_output(["git", "ls-files"], cwd=checkout / folder, text=True)
    missing = [name for name in tracked.splitlines() if not (installed / package / name).exists()]
    assert not missing, f"not installed from {folder}: {missing}"
assert not importlib.util.find_spec("torch")

command = [Path(sys.executable).with_name("yunhan"), "judge", "约翰买了小说", "约翰买了书"]
assert subprocess.check_output(command, encoding="utf-8").startswith("entailment (proved")
print(f"{installed} is whole")
