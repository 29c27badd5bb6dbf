"""Figures as the manual prints them."""

from collections.abc import Iterable, Sequence

from yunhan.engine.evaluation import wilson


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, each row as soon as it is known."""
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print(flush=True)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def with_interval(part: int, whole: int) -> str:
    """A percentage, with its 95% Wilson interval."""
    low, high = wilson(part, whole)
    return f"{percent(part / whole)} ({percent(low)} to {percent(high)})"
