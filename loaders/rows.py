"""A row of any file of records, how column names are compared, and what a cell may hold."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import normalise

FORMULA_ERRORS = frozenset(("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#SPILL!"))
_NOT_IN_NAMES = re.compile(r"[\s_\-.。:?*#]+|(?<=.)\([^()]*\)\s*$")


@dataclass(frozen=True, slots=True)
class Row:
    """Cells by column name; columns without a name go by their number, from "1".

    A row with an `error` holds whatever could be read. `item` counts the members of a JSON array
    or XML file, which may all sit on one line.
    """

    line: int
    cells: Mapping[str, object]
    error: str | None = None
    item: int | None = None


def fold_name(name: str) -> str:
    """Without case, width, script, spacing or closing remark: `Text_A（前提）` is `texta`."""
    # The search for a header meets whole passages, which must not fill the cache.
    return _folded(name) if len(name) <= 200 else name


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return _NOT_IN_NAMES.sub("", normalise(unicodedata.normalize("NFKC", name)).casefold())


def cell_text(cell: object) -> str:
    """A cell that should hold words."""
    if isinstance(cell, list | dict):
        raise InputError("has a list or an object where text belongs; write one string in quotes")
    if cell in FORMULA_ERRORS:
        raise InputError(f"has the spreadsheet error {cell} where text belongs; retype the cell")
    return "" if cell is None else str(cell)


def listed(names: Iterable[object]) -> str:
    """Column names or cells, cut to fit a message."""
    quoted = [repr(str(name)[:30]) for name in names]
    return ", ".join(quoted[:15]) + ", …" * (len(quoted) > 15)
