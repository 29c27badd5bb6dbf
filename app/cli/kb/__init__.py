"""`yunhan kb`, and its commands on whole stores: `copy` and `use`."""

import os
from contextlib import closing
from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from yunhan.cli.kb import edit, files, history, reports, suggest
from yunhan.cli.options import Json, Store, reading_engine
from yunhan.cli.terminal import note, show, show_json
from yunhan.kb.address import choose_default, default_address, is_url, open_store

app = typer.Typer(help="Grow and correct the graph.", no_args_is_help=True)
app.command("add")(edit.add)
app.command("remove")(edit.remove)
app.command("add-synset")(edit.add_synset)
app.command("remove-synset")(edit.remove_synset)
app.command("log")(history.log)
app.command("undo")(history.undo)
app.command("suggest")(suggest.suggest)
app.command("import")(files.import_file)
app.command("export")(files.export)
app.command("validate")(reports.validate)
app.command("stats")(reports.stats)


@app.command()
def copy(
    to: Annotated[str, Option(help="The file or server to copy to.")],
    replace: Annotated[
        bool, Option("--replace", help="Drop the records that only the target has.")
    ] = False,
    store: Store = None,
    as_json: Json = False,
) -> None:
    """Copy the whole graph to another store."""
    done = reading_engine(store).kb.copy(to, replace=replace)
    if as_json:
        show_json(asdict(done))
    else:
        show(str(done))


@app.command()
def use(store: Annotated[str | None, Argument(help="A file, or a server's URL.")] = None) -> None:
    """Show the default store, or choose another."""
    if store:
        make_default(store)
    show(default_address())


def make_default(address: str) -> None:
    before = default_address()
    with closing(open_store(address)) as store:
        choose_default(address if is_url(address) else store.name)
    if os.environ.get("YUNHAN_STORE"):
        note("note: YUNHAN_STORE is set, and comes before this choice until you unset it")
    elif before != default_address():
        note(f"the default store was {before}; `yunhan kb copy` carries edits between the two")
