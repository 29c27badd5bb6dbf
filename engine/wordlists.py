"""The grammar's word lists, kept in `data/` as files that a linguist can edit.

A line is `kind: word word ...`, or only words where the list has no kinds. `#` starts a comment.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@cache
def kinds(name: str) -> Mapping[str, str]:
    """Each word of the list, with its kind."""
    table: dict[str, str] = {}
    for line in (DATA / f"{name}.txt").read_text("utf-8-sig").splitlines():
        kind, _, listed = line.partition("#")[0].rpartition(": ")
        table |= dict.fromkeys(listed.split(), kind.strip())
    return table


@cache
def words(name: str, *wanted: str) -> frozenset[str]:
    """The words of the list, or those of the wanted kinds."""
    return frozenset(word for word, kind in kinds(name).items() if not wanted or kind in wanted)
