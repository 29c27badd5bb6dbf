"""`yunhan kb log` and `undo`."""

from itertools import islice
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.kb.options import EditOptions
from yunhan.cli.options import Json, Store, reading_engine, with_groups
from yunhan.cli.terminal import note, show, show_json


def log(
    number: Annotated[int | None, Argument(help="One change, to list its records.")] = None,
    limit: Annotated[int, Option(min=1, help="The most changes or records to list.")] = 50,
    store: Store = None,
    as_json: Json = False,
) -> None:
    """List the changes, newest first."""
    kb = reading_engine(store).kb
    if number is None:
        changes = kb.log(limit)
        for change in changes:
            if as_json:
                show_json(change.to_dict())
            else:
                show(str(change))
        if not changes:
            note(f"{kb.store.name} has no changes yet")
        left = changes[-1].number - 1 if changes else 0
    else:
        change, deltas = kb.change(number), list(islice(kb.deltas(number), limit))
        if as_json:
            show_json(change.to_dict() | {"deltas": [delta.to_dict() for delta in deltas]})
        else:
            show("\n".join(map(str, [change, *deltas])))
        left = change.added + change.removed + change.altered - len(deltas)
    if left:
        note(f"{left:,} more; raise --limit to see them")


@with_groups
def undo(
    number: Annotated[
        int | None, Argument(help="From `kb log`. The latest edit by default.")
    ] = None,
    *,
    how: EditOptions,
) -> None:
    """Revert one change, a whole import included."""
    how.run(lambda kb: kb.undo(number, author=how.author, note=how.note))
