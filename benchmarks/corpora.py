"""The labelled sets, and which of their rows are kept from tuning."""

import hashlib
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


def tuning(data: Path, name: str) -> list[Pair]:
    """Rows that may be read, studied and fitted on."""
    if name in _HALVED:
        return [pair for pair in labelled(data / _HALVED[name]) if not _set_aside(pair)]
    return labelled(data / _TUNING[name])


def held_out(data: Path, name: str) -> list[Pair]:
    """Rows that are only ever scored."""
    if name in _HALVED:
        return [pair for pair in labelled(data / _HALVED[name]) if _set_aside(pair)]
    return labelled(data / _HELD_OUT[name] if name in _HELD_OUT else OWN / f"{name}.jsonl")


def _set_aside(pair: Pair) -> bool:
    """By the text, so that the hypotheses of one text stay together."""
    return hashlib.sha256(pair.text.encode()).digest()[0] % 2 == 1
