"""Results on standard output; notes and progress on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from yunhan.engine.presentation.escaping import printable
from yunhan.loaders.output import json_line

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

T = TypeVar("T")

SECONDS_A_NOTE = 10
"""How often progress is written where no terminal can redraw it."""


def show(*views: "RenderableType") -> None:
    """Print tables and text. A plain string is never read as markup."""
    for view in views:
        if isinstance(view, str):
            print(printable(view), flush=True)
        else:
            _console(stderr=False).print(view)


def show_json(value: object) -> None:
    print(json_line(value))


def note(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def counted(items: Iterable[T], title: str, *, prints: bool = False) -> Iterator[T]:
    """The items, with a running count. `prints` says that the caller prints a line for each."""
    if prints and sys.stdout.isatty():
        yield from items
    elif sys.stderr.isatty():
        from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

        with Progress(
            SpinnerColumn(),
            f"{title}: {{task.completed:,}}",
            TimeElapsedColumn(),
            console=_console(stderr=True),
            transient=True,
            redirect_stdout=False,
        ) as progress:
            yield from progress.track(items)
    else:
        noted = time.monotonic()
        for count, item in enumerate(items, 1):
            yield item
            if time.monotonic() - noted > SECONDS_A_NOTE:
                note(f"{title}: {count:,}")
                noted = time.monotonic()


@cache
def _console(stderr: bool) -> "Console":
    from rich.console import Console

    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=None if terminal else 120)
