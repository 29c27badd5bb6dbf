"""Judging beside the peer, in one run. Needs the extra `neural`, and a Unix.

python -m benchmarks.speed DATA_FOLDER
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

import psutil

from benchmarks.accuracy import print_table
from benchmarks.corpora import labelled
from yunhan import Engine
from yunhan.engine.analysis.spacy_pipeline import pinned_folder

_PAIRS = 8_000
_PEER_PAIRS = 640
_YUNHAN = (sys.executable, "-m", "yunhan")

Pairs = Sequence[tuple[str, str]]


def unrepeated(data: Path) -> list[tuple[str, str]]:
    """OCNLI pairs in which no sentence comes twice, so that no parse is shared."""
    rows = labelled(data / "ocnli/dev.json") + labelled(data / "ocnli/train.json")
    random.Random(0).shuffle(rows)
    seen: set[str] = set()
    pairs = []
    for row in rows:
        if seen.isdisjoint(pair := (row.text, row.hypothesis)):
            seen.update(pair)
            pairs.append(pair)
    return pairs[:_PAIRS]


def write(path: Path, pairs: Iterable[tuple[str, str]]) -> Path:
    rows = (json.dumps({"text": text, "hypothesis": hypothesis}) for text, hypothesis in pairs)
    path.write_text("\n".join(rows))
    return path


def run(*command: object) -> tuple[float, float]:
    """A command's seconds, and the most megabytes that any one of its processes held."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        try:
            status = process.wait(0.5)
            break
        except psutil.TimeoutExpired:
            family = [process, *process.children(recursive=True)]
            sizes = (
                each.as_dict(["memory_info"])["memory_info"] for each in family if each.is_running()
            )
            peak = max(peak, *(size.rss for size in sizes if size))
    if status:
        raise SystemExit(f"{command} exited with {status}")
    return time.perf_counter() - start, peak / 1e6


def median_seconds(*command: object) -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), capture_output=True, check=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(3))


def peer_rate(pairs: Pairs) -> float:
    from benchmarks.peer import Peer

    peer = Peer()
    peer.judge(pairs[:32])
    start = time.perf_counter()
    peer.judge(pairs[:_PEER_PAIRS])
    return _PEER_PAIRS / (time.perf_counter() - start)


def warm_milliseconds(pairs: Pairs) -> list[float]:
    engine = Engine()
    engine.judge(*pairs[-1])
    times = []
    for pair in pairs[:300]:
        start = time.perf_counter()
        engine.judge(*pair)
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--memory", action="store_true", help="only compare 10,000 and 100,000 rows"
    )
    arguments = parser.parse_args()
    pairs = unrepeated(arguments.data)
    with tempfile.TemporaryDirectory() as name:
        os.environ["YUNHAN_HOME"] = name
        file, out = Path(name) / "pairs.jsonl", Path(name) / "verdicts.jsonl"
        judge_file = (*_YUNHAN, "judge", "--file", file, "--out", out)
        rows: list[tuple[str, str]] = []
        if arguments.memory:
            for size in (10_000, 100_000):
                # A number makes every text new, so that no cache can hide growth.
                numbered = enumerate(islice(cycle(pairs), size))
                write(
                    file, ((f"{text}，共{n}个", hypothesis) for n, (text, hypothesis) in numbered)
                )
                rows.append((f"largest process, {size:,} rows", f"{run(*judge_file)[1]:.0f} MB"))
            print_table(("Measure", "Result"), rows)
            return
        times = warm_milliseconds(pairs)
        write(file, pairs)
        rates = {
            model: len(pairs) / run(*judge_file, "--model", model)[0]
            for model in ("lexical", "paper")
        }
        peer = peer_rate(pairs)
        rows.append(("the peer, without its start-up", f"{peer:.1f} pairs/s"))
        for model, rate in rates.items():
            measure = f"`judge --file`, `{model}`, {len(pairs):,} pairs, with start-up"
            rows.append((measure, f"{rate:.0f} pairs/s, {rate / peer:.1f}x the peer"))
        rows.append(
            ("one pair, warm: median, 95th percentile", f"{times[150]:.1f} ms, {times[285]:.1f} ms")
        )
        pipeline = pinned_folder()
        commands = {
            "one pair, new process": (*_YUNHAN, "judge", *pairs[0]),
            "importing and loading spaCy alone": (
                sys.executable,
                "-c",
                f"import spacy; spacy.load({str(pipeline)!r})",
            ),
            "`lookup`": (*_YUNHAN, "lookup", "小说"),
            "`relate`": (*_YUNHAN, "relate", "哈士奇", "动物"),
            "`--help`": (*_YUNHAN, "--help"),
        }
        rows += ((name, f"{median_seconds(*each):.2f} s") for name, each in commands.items())
        print_table(("Measure", "Result"), rows)


if __name__ == "__main__":
    main()
