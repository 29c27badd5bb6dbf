"""Results on standard output; notes and progress on standard error."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from yunhan.engine.presentation.escaping import printable
from yunhan.loaders.output import json_line

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

T = TypeVar("T")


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
        for count, item in enumerate(items, 1):
            yield item
            if count % 5000 == 0:
                note(f"{title}: {count:,}")


@cache
def _console(stderr: bool) -> "Console":
    from rich.console import Console

    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=None if terminal else 120)
