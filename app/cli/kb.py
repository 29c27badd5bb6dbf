"""`yunhan kb`."""

import typer

from yunhan.api import Engine
from yunhan.cli.options import Store
from yunhan.cli.terminal import show

app = typer.Typer(help="Grow and correct the graph.", no_args_is_help=True)


@app.command()
def add(head: str, relation: str, tail: str, store: Store = None) -> None:
    """Add a fact, such as: 哈士奇 hypernym 狗."""
    show(str(Engine(store=store).kb.add(head, relation, tail)))


@app.command()
def remove(head: str, relation: str, tail: str, store: Store = None) -> None:
    """Remove a fact, or block a relation that follows from others."""
    show(str(Engine(store=store).kb.remove(head, relation, tail)))
