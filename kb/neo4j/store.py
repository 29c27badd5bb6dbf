"""The server store."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, Self

from yunhan.kb import bundled
from yunhan.kb.curation.copying import copy_history
from yunhan.kb.errors import StoreError
from yunhan.kb.neo4j import baseline, header, writing
from yunhan.kb.neo4j.connection import Connection, ManagedTransaction
from yunhan.kb.neo4j.reading import Reading
from yunhan.kb.neo4j.schema import CONSTRAINTS, TEXT_INDEX, Ask
from yunhan.kb.neo4j.writing import Writing
from yunhan.kb.records import Record
from yunhan.kb.store import Store, T, Transaction, chunks, identity


class Neo4jStore(Reading):
    """The whole graph on a server, the bundled lexicon included.

    Without `lexicon`, loading prepares an empty graph. A pickle holds no password: whoever
    unpickles it logs in afresh.
    """

    def __init__(self, url: str, lexicon: bool = True) -> None:
        self.connection = Connection(url)
        self.lexicon = lexicon
        super().__init__(partial(_read, self.connection))

    def __reduce__(self) -> tuple[type[Self], tuple[str, bool]]:
        return type(self), (self.connection.url, self.lexicon)

    @property
    def name(self) -> str:
        return self.connection.name

    def revision(self) -> str:
        state, bookmarks = self.connection.read(lambda tx: header.read(partial(_value, tx)))
        last_change = hashlib.sha256(" ".join(sorted(bookmarks)).encode()).hexdigest()[:12]
        self._check(state)
        return f"{state.lexicon}.{last_change}"

    def records(self) -> Iterator[Record]:
        # Neo4j has no snapshots, so half of an edit that is saved meanwhile could be read.
        before = header.read(self._ask)
        yield from super().records()
        if header.read(self._ask) != before:
            raise StoreError(f"{self.name} was edited while it was being read; run again")

    def write(self, work: Callable[[Transaction], T]) -> T:
        def checked(graph: Writing, ask: Ask) -> T:
            self._check(header.read(ask))
            return work(graph)

        return self._locked(checked)

    def close(self) -> None:
        self.connection.close()

    def loaded(self) -> bool:
        return header.read(self._ask).lexicon is not None

    def current(self) -> bool:
        """Whether the server has all of this release's bundled lexicon."""
        return header.read(self._ask).lexicon == self._digest()

    def load(
        self,
        own: Store | None = None,
        track: Callable[[Iterable[Record]], Iterable[Record]] = iter,
    ) -> None:
        """Load the bundled lexicon, or bring it up to date. It is safe to run again after a fault.

        The records and history of `own` are put in too, unless the server is loaded already.
        `track` can show progress.
        """
        if self.current():
            return
        lexicon = list(bundled.records()) if self.lexicon else []
        if self.loaded():
            self._locked(partial(self._update, lexicon))
            return
        self._define(*CONSTRAINTS)
        self._locked(partial(_begin, lexicon))
        # Many transactions need less of the server's memory, and no one reads until the stamp.
        for chunk in chunks(track(chain(lexicon, own.own_records() if own else ())), writing.CHUNK):
            self._locked(partial(_put, chunk))
        if own:
            self._locked(lambda graph, _: copy_history(own, graph))
        self._define(TEXT_INDEX)
        self._locked(lambda _, ask: header.stamp(ask, self._digest()))

    def _update(self, lexicon: list[Record], graph: Writing, ask: Ask) -> None:
        present = list(graph.records())
        own = list(baseline.beyond(ask, present))
        replaced = set(map(identity, own))
        graph.change(present, [*(r for r in lexicon if identity(r) not in replaced), *own])
        baseline.write(ask, lexicon)
        header.stamp(ask, self._digest())

    def _define(self, *statements: str) -> None:
        self.connection.write(lambda tx: [_value(tx, statement) for statement in statements])

    def _locked(self, work: Callable[[Writing, Ask], T]) -> T:
        def run(transaction: ManagedTransaction) -> T:
            ask = partial(_value, transaction)
            header.lock(ask)
            result = work(graph := Writing(ask), ask)
            if graph.changed:
                header.count_write(ask)
            return result

        return self.connection.write(run)

    def _check(self, state: header.Header) -> None:
        if state.lexicon is None:
            holds = "only part of a Yunhan graph" if state.begun else "no Yunhan graph"
            raise StoreError(f"{self.name} holds {holds}; run `{self.connection.load_command}`")

    def _digest(self) -> str:
        return bundled.digest() if self.lexicon else header.BARE


def _begin(lexicon: list[Record], graph: Writing, ask: Ask) -> None:
    """Mark the graph as partial, and drop what a broken load of another release left."""
    kept = set(lexicon)
    graph.delete(record for record in baseline.read(ask) if record not in kept)
    baseline.write(ask, lexicon)
    header.stamp(ask, None)


def _put(records: list[Record], graph: Writing, _: Ask) -> None:
    graph.put(records)


def _read(connection: Connection, statement: str, /, **parameters: object) -> Any:
    return connection.read(lambda transaction: _value(transaction, statement, **parameters))[0]


def _value(transaction: ManagedTransaction, statement: str, /, **parameters: object) -> Any:
    row = transaction.run(statement, parameters).single()
    return row[0] if row else None
