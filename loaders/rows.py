"""A row of any file of records, and how column names are compared."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass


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
    """A name without its case, width, spacing or closing remark: `Text_A（前提）` is `texta`."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_\-.:*#\ufeff\u200b]+|(?<=.)\([^()]*\)\s*$", "", name)
