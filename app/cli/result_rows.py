"""A result beside the row that it came from, as JSON or as a line of a table."""

from collections.abc import Mapping, Sequence

from yunhan.cli.row_run import Row
from yunhan.loaders.pairs import BadRow

Cells = Mapping[str, object]


def nested(row: Row, result: Cells | None = None) -> Cells:
    said = {"error": row.error} if isinstance(row, BadRow) else result or {}
    return {**said, "line": row.line, "input": dict(row.other)}


class Flat:
    """The first row fixes a table's columns, so a later row's new keys go under `more`."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._blank = dict.fromkeys(("line", *columns, "error"), "")
        self._inputs: list[str] | None = None

    def __call__(self, row: Row, result: Cells | None = None) -> Cells:
        said = {"error": row.error} if isinstance(row, BadRow) else result or {}
        cells: dict[str, object] = {**self._blank, **said, "line": row.line}
        if self._inputs is None:
            self._inputs = list(row.other)
        for key in self._inputs:
            column = key
            while column in cells or column == "more":
                column = f"input_{column}"
            cells[column] = row.other.get(key)
        late = {key: cell for key, cell in row.other.items() if key not in self._inputs}
        return cells | {"more": late or ""}
