"""The labelled sets, and which of their rows are kept from tuning."""

import csv
import hashlib
import json
import random
from collections.abc import Iterable
from pathlib import Path

from yunhan.loaders.pairs import Pair, read_pairs

OWN = Path(__file__).with_name("data")
_HALVED = {
    "everyday": "everyday.jsonl",
    "numerical": "probing/numerical.jsonl",
    "logic": "probing/logic.jsonl",
    "hans": "probing/hans.jsonl",
    "diagnostics": "probing/diagnostics.jsonl",
}
_TUNING = {"ocnli": "ocnli/train.json", "cnli": "cnli/train.txt"}
_HELD_OUT = {
    "ocnli": "ocnli/dev.json",
    "cnli": "cnli/dev.txt",
    "xnli": "xnli/dev.tsv",
    "rte1": "rte1/rte1_zh.jsonl",
}


def labelled(path: Path) -> list[Pair]:
    return [row for row in read_pairs(path, labelled=True) if isinstance(row, Pair) and row.label]


def sentences(rows: Iterable[Pair]) -> list[tuple[str, str]]:
    return [(row.text, row.hypothesis) for row in rows]


def triples(rows: Iterable[Pair]) -> list[tuple[str, str, str]]:
    return [(row.text, row.hypothesis, row.label or "") for row in rows]


def sample(rows: list[Pair], most: int) -> list[Pair]:
    return random.Random(0).sample(rows, most) if len(rows) > most else rows


def own_table(name: str) -> list[dict[str, str]]:
    with (OWN / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def tuning(data: Path, name: str) -> list[Pair]:
    """Rows that may be read, studied and fitted on."""
    if name in _HALVED:
        return _halves(data, name)[0]
    return labelled(data / _TUNING[name] if name in _TUNING else OWN / f"{name}.jsonl")


def held_out(data: Path, name: str) -> list[Pair]:
    """Rows that are only ever scored."""
    if name in _HALVED:
        return _halves(data, name)[1]
    return labelled(data / _HELD_OUT[name] if name in _HELD_OUT else OWN / f"{name}.jsonl")


def _halves(data: Path, name: str) -> tuple[list[Pair], list[Pair]]:
    """Split by a hash of the text, so that the hypotheses of one text stay together.

    A text on a line that was read while the rules were designed is never held out.
    """
    pairs = labelled(data / _HALVED[name])
    lines = set(json.loads((OWN / "lines_read.json").read_text()).get(name, ()))
    read = {pair.text for pair in pairs if pair.line in lines}
    byte = 1 if lines else 0  # the first byte is even for nearly all texts of those files
    halves: tuple[list[Pair], list[Pair]] = [], []
    for pair in pairs:
        odd = hashlib.sha256(pair.text.encode()).digest()[byte] % 2
        halves[odd and pair.text not in read].append(pair)
    return halves
