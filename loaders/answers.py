"""Rows of a source and an answer to check against it, from any file that can hold pairs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from yunhan.loaders.pair_columns import HYPOTHESIS, TEXT, Role
from yunhan.loaders.pairs import BadRow, Pair, PairFormat, read_pairs

# `source` comes late: beside `context` or `text` it mostly says where the row came from.
_SOURCE = Role(
    "source",
    (
        "sourcetext context document doc passage article 原文 文档 文章 材料 上下文",
        *TEXT.ranks,
        "source 来源",
    ),
)
_ANSWER = Role(
    "answer",
    (
        "response output summary 回答 回复 输出 摘要",
        "answer claims 答案 声明 宣传语",
        *HYPOTHESIS.ranks,
    ),
)


def read_answers(path: str | Path, format: PairFormat) -> Iterator[Pair | BadRow]:
    """A row's `text` is its source, and its `hypothesis` is its answer."""
    return read_pairs(path, replace(format, roles=(_SOURCE, _ANSWER)))
