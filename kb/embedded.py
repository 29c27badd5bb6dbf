"""The embedded store: the user's SQLite file, laid over the bundled lexicon."""

import sqlite3
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from yunhan.kb import bundled, folders
from yunhan.kb.errors import StoreError
from yunhan.kb.history import Change
from yunhan.kb.records import Fact, Node, Record, Source, Suppression, Synset
from yunhan.kb.sql import APPLICATION_ID, FORMAT_VERSION, Tables
from yunhan.kb.store import T, Transaction

_WAIT_FOR_WRITERS = 120  # seconds; a large import holds the lock for about a minute
_REPAIRS = {
    sqlite3.SQLITE_BUSY: "; another program is writing to it, so run again when that ends",
    sqlite3.SQLITE_FULL: "; nothing was changed, so free some space and run again",
    sqlite3.SQLITE_IOERR: "; check that its disk has space, and run again",
    sqlite3.SQLITE_READONLY: "; check that you may write to it and to its folder",
}


class EmbeddedStore:
    """The file holds only what the user added or removed, and is created by the first edit.

    Without `lexicon`, the graph is that file alone.
    """

    def __init__(self, path: str | Path, lexicon: bool = True) -> None:
        self.path = Path(path).expanduser().absolute()
        self.lexicon = lexicon
        self._lock = threading.Lock()
        with self._explained():
            self._file_seen = self._has_file()
            self._reader = self._open()

    def __reduce__(self) -> tuple[type[Self], tuple[Path, bool]]:
        return type(self), (self.path, self.lexicon)

    @property
    def name(self) -> str:
        return str(self.path)

    def revision(self) -> str:
        with self._reading() as tables:
            return f"{bundled.digest() if self.lexicon else 'bare'}.{tables.revision()}"

    def words_starting(self, prefixes: Collection[str]) -> set[str]:
        with self._reading() as tables:
            return tables.words_starting(prefixes)

    def around(
        self, nodes: Collection[Node], senseless: Collection[str] = ()
    ) -> tuple[list[Fact], list[Synset]]:
        with self._reading() as tables:
            return tables.around(nodes, senseless)

    def below(self, nodes: Collection[Node], limit: int) -> list[Fact]:
        with self._reading() as tables:
            return tables.below(nodes, limit)

    def curated(self, words: Collection[str]) -> set[str]:
        with self._reading() as tables:
            return tables.curated(words)

    def stated(self, contents: Collection[Suppression]) -> list[Fact | Suppression]:
        with self._reading() as tables:
            return tables.stated(contents)

    def changes(self, limit: int | None = None) -> list[Change]:
        with self._reading() as tables:
            return tables.changes(limit)

    def page(self, key: str, number: int) -> bytes:
        with self._reading() as tables:
            return tables.page(key, number)

    def synsets(self, ids: Collection[str]) -> list[Synset]:
        with self._reading() as tables:
            return tables.synsets(ids)

    def sources(self) -> list[Source]:
        with self._reading() as tables:
            return tables.sources()

    def records(self) -> Iterator[Record]:
        with self._snapshot() as tables:
            yield from tables.records()

    def own_records(self) -> Iterator[Record]:
        with self._snapshot() as tables:
            yield from tables.own_records()

    def write(self, work: Callable[[Transaction], T]) -> T:
        with self._explained():
            self._create()
            # A connection of its own, so that readers go on during a long import.
            with closing((tables := self._open()).connection) as connection:
                tables.prepare_to_write()
                connection.execute("BEGIN IMMEDIATE")
                result = work(tables)
                if connection.total_changes:
                    tables.revise()
                connection.commit()
        return result

    def close(self) -> None:
        self._reader.connection.close()

    @contextmanager
    def _reading(self) -> Iterator[Tables]:
        with self._lock, self._explained():
            if not self._file_seen and self._has_file():
                self._reader.connection.close()
                self._reader, self._file_seen = self._open(), True
            yield self._reader

    @contextmanager
    def _snapshot(self) -> Iterator[Tables]:
        with self._explained(), closing((tables := self._open()).connection):
            tables.connection.execute("BEGIN")
            yield tables

    def _has_file(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    def _open(self) -> Tables:
        tables = _connect(self.path) if self._has_file() else _blank(":memory:")
        application, version = tables.stamp()
        if application != APPLICATION_ID:
            raise StoreError(f"{self.path} is not a Yunhan store; name another file")
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.path} has format {version}, and this Yunhan reads {FORMAT_VERSION};"
                " upgrade Yunhan"
            )
        lexicon = f"{_compiled(self.lexicon).as_uri()}?immutable=1"
        tables.connection.execute("ATTACH ? AS bundled", (lexicon,))
        tables.connection.execute("PRAGMA bundled.mmap_size = 268435456")
        return tables

    def _create(self) -> None:
        """Put an empty store in place whole, so that no reader meets a file without tables."""
        if self._has_file():
            return
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{self.path}.lock"):
            if not self._has_file():
                with (
                    folders.replacing(self.path) as partial,
                    closing(_blank(partial).connection) as connection,
                ):
                    connection.execute("PRAGMA journal_mode = WAL")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise StoreError(
                f"cannot use the store {self.path}: {error}{_REPAIRS.get(code, '')}"
            ) from error


def _connect(path: str | Path) -> Tables:
    return Tables(
        sqlite3.connect(
            path, _WAIT_FOR_WRITERS, isolation_level=None, check_same_thread=False, uri=True
        )
    )


def _blank(path: str | Path) -> Tables:
    tables = _connect(path)
    tables.create()
    return tables


def _compiled(lexicon: bool) -> Path:
    """The bundled lexicon as an indexed file, built on first use."""

    def build(folder: Path) -> None:
        with closing((tables := _blank(folder / "graph.sqlite")).connection) as connection:
            connection.execute("PRAGMA cache_size = -64000")
            connection.execute("BEGIN")
            tables.put(bundled.records() if lexicon else ())
            connection.commit()

    name = f"lexicon-{FORMAT_VERSION}-{bundled.digest() if lexicon else 'bare'}"
    return folders.build_once(folders.cache().absolute() / name, build) / "graph.sqlite"
