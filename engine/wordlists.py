"""The grammar's word lists, kept in `data/` as files that a linguist can edit.

A line is `kind: word word ...`, or only words where the list has no kinds. `#` starts a comment.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@cache
def kinds(name: str) -> Mapping[str, str]:
    """Each word of the list, with the last kind that it stands under."""
    return {word: kind for kind, word in _entries(name)}


@cache
def words(name: str, *wanted: str) -> frozenset[str]:
    """The words of the list, or those of the wanted kinds."""
    return frozenset(word for kind, word in _entries(name) if not wanted or kind in wanted)


def _entries(name: str) -> Iterator[tuple[str, str]]:
    for line in (DATA / f"{name}.txt").read_text("utf-8-sig").splitlines():
        kind, _, listed = line.partition("#")[0].rpartition(": ")
        yield from ((kind.strip(), word) for word in listed.split())
