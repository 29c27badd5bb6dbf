"""The two parts of a workbook that grow with its rows, read in flat memory."""

import sqlite3
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def children(xml: IO[bytes], parent: str, tag: str) -> Iterator[Element]:
    """Each child with this tag, dropped from the tree once the caller has seen it."""
    parent, tag, holder = _MAIN + parent, _MAIN + tag, Element("")
    for event, element in iterparse(xml, ("start", "end")):
        if element.tag == parent:
            holder = element
        elif element.tag == tag and event == "end":
            yield element
            holder.clear()


class SharedStrings:
    """The texts that cells name by number, in a temporary database on disk."""

    def __init__(self) -> None:
        # Rows may be read on by another thread than the one that opened the file.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.execute("CREATE TABLE strings (number INTEGER PRIMARY KEY, text TEXT)")

    def load(self, xml: IO[bytes]) -> None:
        texts = map(_text, children(xml, "sst", "si"))
        self._database.executemany("INSERT INTO strings VALUES (?, ?)", enumerate(texts))

    def __getitem__(self, number: int) -> str:
        found = self._database.execute("SELECT text FROM strings WHERE number = ?", (number,))
        return str(found.fetchone()[0])

    def close(self) -> None:
        self._database.close()


def _text(item: Element) -> str:
    """Its plain text or its styled runs, without the phonetic guide."""
    runs = (item, *item.findall(f"{_MAIN}r"))
    return "".join(run.findtext(f"{_MAIN}t", "") for run in runs)
