"""One pass over a file's rows, in which a bad row is reported and the others go on."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar

import typer

from yunhan.cli.terminal import note
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow
from yunhan.loaders.text import source_name


class Row(Protocol):
    @property
    def line(self) -> int: ...

    @property
    def other(self) -> Mapping[str, object]:
        """The columns that the command has no use for, and hands on."""


Given = TypeVar("Given", bound=Row)
Result = TypeVar("Result")


class RowRun:
    def __init__(self) -> None:
        self.bad_rows = 0

    def over(
        self, file: str, rows: Iterable[Given | BadRow], work: Callable[[Given], Result]
    ) -> Iterator[tuple[Given, Result] | BadRow]:
        """Each row with what `work` makes of it. An `InputError` there makes it a bad row."""
        for row in rows:
            try:
                done = row if isinstance(row, BadRow) else (row, work(row))
            except InputError as error:
                done = BadRow(row.line, str(error), row.other)
            if isinstance(done, BadRow):
                self.report(file, done)
            yield done

    def report(self, file: str, row: BadRow) -> None:
        self.bad_rows += 1
        note(f"{source_name(file)}, line {row.line}: {row.error}")

    def finish(self) -> None:
        if self.bad_rows:
            raise typer.Exit(2)
