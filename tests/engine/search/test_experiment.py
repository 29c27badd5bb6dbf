"""The benchmark that prints the paper's tables, on a file of three pairs."""

import os
import subprocess
import sys
from pathlib import Path

from yunhan.engine.search.index import build_index
from yunhan.loaders.documents import Document

ROOT = Path(__file__).parents[3]


def test_the_tables_for_any_labelled_file(tmp_path, search_cache):
    texts = ["玄鸟是一种飞梭。", "飞梭就是玄鸟。", "上升。", "下降。", *["天气"] * 20]
    build_index((Document("", text, "here") for text in texts), tmp_path / "own.index")
    (tmp_path / "pairs.csv").write_text(
        "text,hypothesis,label\n玄鸟,飞梭,entailment\n下降,上升,contradiction\n天气,飞梭,neutral\n",
        "utf-8",
    )
    script = (
        "import pathlib, yunhan.engine.search.evidence as e, benchmarks.paper_experiment as p;"
        f"e.cache_folder = lambda: pathlib.Path({str(search_cache)!r}); p.main()"
    )
    arguments = [tmp_path / "pairs.csv", "--web", tmp_path / "own.index"]
    printed = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=ROOT,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert (
        "| With arguments | 66.7 (20.8 to 93.9) | 77.27 | 66.7 (20.8 to 93.9) | 70.78 |" in printed
    )
    assert "| With search | 100.0 (43.9 to 100.0) | 75.32 |" in printed
    assert "| Glickman | entailment | 1 | 1 | 1 |" in printed
    assert "Search decided 1 words, in 33.3% of the pairs" in printed
