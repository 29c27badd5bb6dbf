"""From what a user writes after `--store` to an open store."""

import os
from pathlib import Path

from yunhan.kb import folders
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.errors import InputError
from yunhan.kb.store import Store


def open_store(address: str | Path | None = None) -> Store:
    """The store at `address`, or at `YUNHAN_STORE`, or the user's embedded one."""
    address = address or os.environ.get("YUNHAN_STORE") or folders.home() / "graph.sqlite"
    if "://" in str(address):
        raise InputError("a store is a file")
    return EmbeddedStore(address)
