"""A judged pair as a line of JSON, of a table or of the terminal.

`render` gives the verdict's part, in the worker. Calling the shape adds the row's own part.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from yunhan.cli.result_rows import Cells, Flat, nested
from yunhan.engine import renderings
from yunhan.engine.pipeline import Settings
from yunhan.engine.verdict import Verdict
from yunhan.loaders.output import json_line
from yunhan.loaders.pairs import BadRow, Pair
from yunhan.resuming import Checksums

_COLUMNS = ("text", "hypothesis", "label", "proved", "score", "decided_by", "why")
_LAST_COLUMNS = ("kb_revision", "checksum")  # where `--resume` finds them


class FileRows(Protocol):
    render: Callable[[Verdict], Any]
    checksums: Checksums

    def __call__(self, result: tuple[Pair, Any] | BadRow) -> Cells | str: ...


class JsonRows:
    def __init__(self, settings: Settings) -> None:
        self.render: Callable[[Verdict], Any] = renderings.as_json
        self.checksums = Checksums(settings)

    def __call__(self, result: tuple[Pair, str] | BadRow) -> str:
        row, verdict = (result, None) if isinstance(result, BadRow) else result
        own = json_line({**nested(row), "checksum": self.checksums(row)})
        return f"{verdict[:-1]}, {own[1:]}" if verdict else own


class TableRows:
    def __init__(self, settings: Settings, language: str, first: Pair | BadRow) -> None:
        self.render: Callable[[Verdict], Any] = partial(renderings.as_cells, language)
        self.checksums = Checksums(settings, language)
        self._flat = Flat((*_COLUMNS, *_LAST_COLUMNS))
        self._flat(first)  # fixes the columns, also for a run that resumes after this row

    def __call__(self, result: tuple[Pair, Cells] | BadRow) -> Cells:
        row: Pair | BadRow
        if isinstance(result, BadRow):
            cells = {**self._flat(row := result)}
        else:
            row, verdict = result
            cells = {**self._flat(row, {"text": row.text, "hypothesis": row.hypothesis, **verdict})}
        cells["checksum"] = self.checksums(row)
        last = {column: cells.pop(column) for column in _LAST_COLUMNS}
        return cells | last


class TerminalRows:
    def __init__(self) -> None:
        self.render: Callable[[Verdict], Any] = renderings.without_reasons

    def __call__(self, result: tuple[Pair, Any] | BadRow) -> str:
        """Nothing for a bad row, which standard error has named."""
        from yunhan.engine.presentation.escaping import printable

        if isinstance(result, BadRow):
            return ""
        pair, verdict = result
        basis = "proved" if verdict.proved else verdict.decided_by.replace("proof", "unproved")
        sentences = printable(" ".join(f"{pair.text} → {pair.hypothesis}".split()))
        return f"{pair.line:>6}  {verdict.label:<14} {basis:<8} {verdict.score:>5.2f}  {sentences}"
