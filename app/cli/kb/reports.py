"""`yunhan kb validate` and `stats`."""

import typer

from yunhan.cli.options import Json, Store, reading_engine
from yunhan.cli.terminal import note, show, show_json

_COUNTS = ("words", "synsets", "senses", "relations", "suppressed")


def validate(store: Store = None, as_json: Json = False) -> None:
    """Check the whole graph. Exits 1 if it has an error."""
    problems = reading_engine(store).kb.validate()
    errors = sum(problem.is_error for problem in problems)
    if as_json:
        show_json({"errors": errors, "problems": [problem.to_dict() for problem in problems]})
    else:
        show(*map(str, problems), f"errors: {errors:,}, warnings: {len(problems) - errors:,}")
    if errors:
        note("`yunhan kb remove` takes any of these facts as it is printed")
        raise typer.Exit(1)


def stats(store: Store = None, as_json: Json = False) -> None:
    """Show each source's counts and licence."""
    from rich.table import Column, Table

    from yunhan.engine.presentation.display import plain

    sources = reading_engine(store).kb.stats()
    if as_json:
        show_json({"sources": [each.to_dict() for each in sources]})
        return
    numbers = (Column(name, justify="right") for name in _COUNTS)
    table = Table(
        Column("source", overflow="fold"), "layer", "proofs", *numbers, "licence", box=None
    )
    for each in sources:
        source = each.source
        counts = (f"{getattr(each, name):,}" for name in _COUNTS)
        cells = (
            source.name,
            source.layer,
            "yes" if source.provable else "no",
            *counts,
            source.licence,
        )
        table.add_row(*map(plain, cells))
    show(table)
