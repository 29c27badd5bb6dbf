"""From what a user writes after `--store` to an open store."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, cast

from yunhan.kb import folders
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.errors import InputError
from yunhan.kb.store import Store

if TYPE_CHECKING:
    from yunhan.kb.neo4j.store import Neo4jStore


def open_store(address: str | Path | None = None) -> Store:
    """The store at `address`, or the default one. A server must hold the whole graph."""
    address = address or default_address()
    if not is_url(address):
        return EmbeddedStore(address)
    store = open_server(str(address))
    if not store.current():
        store.revision()  # refuses a server that is empty or half loaded
        logging.getLogger("yunhan").warning(
            "note: %s holds another release of the bundled lexicon; `%s` replaces it with this"
            " one and keeps your own facts",
            store.name,
            store.connection.load_command,
        )
    return store


def open_server(url: str) -> "Neo4jStore":
    """A server, loaded or not."""
    if not is_url(url):
        raise _needs_server(url)
    from yunhan.kb.neo4j.store import Neo4jStore

    return Neo4jStore(_without_credentials(url))


def as_server(store: Store) -> "Neo4jStore":
    if not is_url(store.name):
        raise _needs_server(store.name)
    return cast("Neo4jStore", store)


def server_address(given: str | None) -> str:
    """The store for work that needs a server: the user's own, if the default is a file."""
    from yunhan.kb.neo4j.server import LocalServer

    address = given or default_address()
    if not given and not is_url(address) and (server := LocalServer()).process():
        return server.uri
    return address


def _needs_server(file: str) -> InputError:
    return InputError(
        f"{file} is a file, and this needs a Neo4j server; `yunhan neo4j start` starts one"
        " and prints its URL"
    )


def is_url(address: str | Path) -> bool:
    return "://" in str(address)


def own_file() -> Path:
    return folders.home() / "graph.sqlite"


def default_address() -> str:
    """`YUNHAN_STORE`, or else the store that the user chose, or else their own file."""
    chosen = _choice().read_text("utf-8").strip() if _choice().exists() else ""
    return _without_credentials(os.environ.get("YUNHAN_STORE") or chosen or str(own_file()))


def choose_default(address: str | Path) -> None:
    folders.home().mkdir(parents=True, exist_ok=True)
    with folders.replacing(_choice()) as partial:
        partial.write_text(f"{address}\n", "utf-8")


def _without_credentials(address: str) -> str:
    """Addresses are shown and saved, so none may hold a password."""
    if is_url(address) and "@" in address:
        raise InputError("leave the user out of the URL; set NEO4J_USERNAME and NEO4J_PASSWORD")
    return address


def _choice() -> Path:
    return folders.home() / "default-store"
