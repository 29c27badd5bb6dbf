"""The tuning rows, split into those that fit the adapter and those that check it."""

import hashlib
from pathlib import Path

from benchmarks.corpora import OWN, labelled, tuning
from yunhan.engine.evaluation import THREE_WAY
from yunhan.loaders.labels import Label
from yunhan.loaders.pairs import Pair

# The share of each set, in 256ths, that the adapter never sees.
_KEPT_BACK = {
    "ocnli": 13,
    "cnli": 26,
    "diagnostics": 51,
    "hans": 51,
    "numerical": 51,
    "logic": 51,
    "everyday": 64,
}
SETS = tuple(_KEPT_BACK)


def split(data: Path, name: str) -> tuple[list[Pair], list[Pair]]:
    """Training and validation rows. The hypotheses of one text stay together."""
    rows = tuning(data, name)
    if name == "everyday":
        rows += [pair for path in sorted(OWN.glob("tuning_*.jsonl")) for pair in labelled(path)]
    parts: tuple[list[Pair], list[Pair]] = [], []
    for pair in rows:
        parts[hashlib.sha256(pair.text.encode()).digest()[1] < _KEPT_BACK[name]].append(pair)
    return parts


def allowed(name: str, pair: Pair) -> tuple[bool, ...]:
    """Which labels of `THREE_WAY` are right. Many of HANS's contradictions are neutral in logic."""
    if name == "hans" and pair.label is not Label.ENTAILMENT:
        return tuple(label is not Label.ENTAILMENT for label in THREE_WAY)
    return tuple(label is pair.label for label in THREE_WAY)
