"""The pairs that are timed."""

import json
import random
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import cycle, islice, product
from pathlib import Path

from benchmarks.corpora import held_out, sentences, tuning
from yunhan.loaders.pairs import Pair

PAIRS = 8_000
_SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余"
_GIVEN = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华建文玉萍红志辉鹏宇浩凯婷雪琳晨欣怡俊峰"

Pairs = list[tuple[str, str]]


def unrepeated(data: Path) -> Pairs:
    """8,000 OCNLI pairs. Only with its training set, which was tuned on, are there so many."""
    rows = held_out(data, "ocnli") + tuning(data, "ocnli")
    random.Random(0).shuffle(rows)
    return sentences(without_repeats(rows))


@cache
def unseen(data: Path) -> list[Pair]:
    """8,000 pairs kept from tuning: all that OCNLI dev and XNLI have, and the rest from CNLI."""
    rows = without_repeats(r for name in ("ocnli", "xnli", "cnli") for r in held_out(data, name))
    random.Random(0).shuffle(rows)
    return rows


def without_repeats(rows: Iterable[Pair]) -> list[Pair]:
    """No sentence comes twice, so no parse is shared."""
    seen: set[str] = set()
    kept = []
    for row in rows:
        if seen.isdisjoint(pair := (row.text, row.hypothesis)):
            seen.update(pair)
            kept.append(row)
    return kept[:PAIRS]


def distinct(data: Path, count: int) -> Iterator[tuple[str, str]]:
    """Corpus pairs, each about another made-up person, so that no cache can hide growth."""
    rows = (r for name in ("ocnli", "cnli") for r in held_out(data, name) + tuning(data, name))
    pairs = list(dict.fromkeys(sentences(rows)))
    names = list(map("".join, product(_SURNAMES, _GIVEN, _GIVEN)))
    chance = random.Random(0)
    chance.shuffle(pairs)
    chance.shuffle(names)
    for (text, hypothesis), name in islice(zip(cycle(pairs), cycle(names)), count):
        if who := next((each for each in "他她我你" if each in text and each in hypothesis), None):
            yield text.replace(who, name), hypothesis.replace(who, name)
        else:
            yield f"{name}说，{text}", f"{name}说，{hypothesis}"


def objects(pairs: Iterable[tuple[str, str]]) -> Iterator[dict[str, str]]:
    return ({"text": text, "hypothesis": hypothesis} for text, hypothesis in pairs)


def labelled_objects(rows: Iterable[Pair]) -> list[dict[str, object]]:
    return [{"text": r.text, "hypothesis": r.hypothesis, "label": r.label} for r in rows]


def write_lines(path: Path, rows: Iterable[object]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)
    return path
