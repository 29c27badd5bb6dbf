"""`yunhan kb suggest`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.options import EngineOptions, Json, PairOptions, with_groups
from yunhan.cli.terminal import amount, counted, note, show, show_json
from yunhan.engine.review.labelled import labelled_pairs
from yunhan.kb.curation.commands import kb_command
from yunhan.kb.errors import InputError
from yunhan.loaders.output import is_table, open_output


@with_groups
def suggest(
    pairs: Annotated[str, Argument(help="A pair file with gold labels.")],
    out: Annotated[
        Path | None, Option(help="A .csv, .tsv or .xlsx table to tick and import.")
    ] = None,
    top: Annotated[int, Option(min=1, help="The most suggestions.")] = 100,
    jobs: Annotated[int, Option(min=1, help="Worker processes for the first pass.")] = 1,
    as_json: Json = False,
    *,
    columns: PairOptions,
    options: EngineOptions,
) -> None:
    """Rank the facts to add or remove that would do labelled pairs the most good."""
    if out and not is_table(out):
        raise InputError(f"{out} is not a table; end it in .csv, .tsv or .xlsx")
    if out and out.exists():
        raise InputError(f"{out} exists, and may hold your ticks; delete it or name another file")
    output = open_output(out, source=pairs) if out else None
    found = options.engine().kb.suggest(
        labelled_pairs(pairs, columns.format()),
        top=top,
        jobs=jobs,
        track=lambda rows: counted(rows, "Rows judged"),
    )
    for each in found:
        if as_json:
            show_json(each.to_dict())
        elif not out:
            show(str(each))
    if not found:
        note("no single fact would complete or stop a proof for these pairs")
    elif not output:
        note("--out FILE.csv writes these as a table to tick and import")
    else:
        with output as write_row:
            for each in found:
                write_row(each.to_row())
        importing = kb_command("import", out, store=options.store or "")
        wrote = amount(len(found), "suggestion")
        note(f"wrote {wrote}; put yes under accept, then run `{importing}`")
