"""`yunhan neo4j`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from yunhan.cli.kb import make_default
from yunhan.cli.options import Json, Store
from yunhan.cli.terminal import counted, note, show, show_json
from yunhan.kb.address import (
    default_address,
    is_url,
    open_server,
    open_store,
    own_file,
    server_address,
)
from yunhan.kb.store import Store as Graph

if TYPE_CHECKING:
    from yunhan.kb.neo4j.server import LocalServer
    from yunhan.kb.neo4j.store import Neo4jStore

app = typer.Typer(help="Keep the graph in a Neo4j server.", no_args_is_help=True)


@app.command()
def start(
    port: Annotated[
        int | None, Option(min=1, max=65535, help="7687 at first, then the one last used.")
    ] = None,
    heap: Annotated[str | None, Option(help="The most memory for Java, such as 4g.")] = None,
    default: Annotated[
        bool | None, Option(help="Make the server the default store. A terminal is asked.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Start your own server. The first start downloads it and loads your graph."""
    server = _local_server()
    if pid := server.stale_pid():
        note(f"note: the last server (process {pid}) ended without `yunhan neo4j stop`")
    if not server.start(port, heap):
        note("note: the server is already running; `yunhan neo4j stop` ends it")
    file = own_file() if is_url(default_address()) else default_address()
    with closing(open_server(server.uri)) as store:
        if store.loaded():
            _load(store)
        else:
            with closing(open_store(file)) as own:
                _load(store, own)
            if Path(file).expanduser().exists():
                note(f"the server also has your own facts from {file}")
    _offer_as_default(server.uri, default, as_json)
    _report(server, "running", as_json)


@app.command()
def stop() -> None:
    """Stop your own server. It keeps its data."""
    server = _local_server()
    show(f"stopped {server.uri}" if server.stop() else "the server is not running")
    if default_address() == server.uri:
        note("note: it is the default store; run `yunhan neo4j start` before you next use Yunhan")


@app.command()
def status(as_json: Json = False) -> None:
    """Say whether your own server is running and loaded. Exits 1 if it is not."""
    server = _local_server()
    state = "stopped"
    if pid := server.stale_pid():
        note(f"note: process {pid} ended without `yunhan neo4j stop`; {server.log} may say why")
    if server.process():
        with closing(open_server(server.uri)) as store:
            state = "running" if store.current() else "outdated" if store.loaded() else "unloaded"
    _report(server, state, as_json)
    if state != "running":
        note(f"`yunhan neo4j start` {'starts it' if state == 'stopped' else 'loads the lexicon'}")
        raise typer.Exit(1)


@app.command()
def load(store: Store = None) -> None:
    """Load the bundled lexicon into any server, or update it there and keep your own facts."""
    with closing(open_server(server_address(store))) as server:
        _load(server)
        show(f"{server.name} has the current lexicon")


def _local_server() -> "LocalServer":
    from yunhan.kb.neo4j.server import LocalServer

    return LocalServer()


def _load(store: "Neo4jStore", own: Graph | None = None) -> None:
    if not store.current():
        note(f"{'updating the lexicon in' if store.loaded() else 'loading'} {store.name}")
        store.load(own, lambda records: counted(records, "Records loaded"))


def _offer_as_default(uri: str, wanted: bool | None, as_json: bool) -> None:
    if default_address() == uri:
        return
    if wanted is None and not as_json and sys.stdin.isatty() and sys.stderr.isatty():
        wanted = typer.confirm("Make this server the default store?", default=True, err=True)
    if wanted:
        make_default(uri)
    else:
        note(
            f"note: without --store, commands still use {default_address()}, and edits there do"
            f" not reach the server; `yunhan kb use {uri}` makes the server the default"
        )


def _report(server: "LocalServer", state: str, as_json: bool) -> None:
    from yunhan.kb.neo4j.server import USER

    process = server.process()
    facts = {
        "state": state,
        "uri": server.uri,
        "user": USER,
        "password_file": str(server.password_file),
        "pid": process and process.pid,
        "default_store": default_address(),
    }
    if as_json:
        show_json(facts)
    elif not process:
        show("the server is not running")
    else:
        show(*(f"{name.replace('_', ' '):<14} {value}" for name, value in facts.items()))
        show(f'{"try":<14} yunhan cypher "MATCH (w:Word) RETURN count(w)"')
