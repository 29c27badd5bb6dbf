"""Writing to a store so that the change can be listed and reverted."""

import getpass
import os
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from datetime import UTC, datetime

from yunhan.kb.history import Change, Delta, pack, unpack
from yunhan.kb.records import Fact, Record, Source, Suppression, Synset
from yunhan.kb.store import Archive, Transaction, chunks, identity

PAGE = 5000


class Journal:
    """One change in progress. It holds a page of deltas at a time, however large it grows."""

    def __init__(self, transaction: Transaction) -> None:
        self.transaction = transaction
        self._key = os.urandom(12).hex()
        self._pages = 0
        self._pending: dict[Hashable, Delta] = {}
        self._counts: Counter[tuple[bool, bool]] = Counter()

    def put(self, records: Iterable[Record]) -> None:
        for chunk in chunks(records, PAGE):
            held = present(self.transaction, chunk)
            self.apply(Delta(held.get(key), new) for key, new in _by_identity(chunk).items())

    def delete(self, records: Iterable[Record]) -> None:
        for chunk in chunks(records, PAGE):
            held = present(self.transaction, chunk)
            self.apply(Delta(held.get(key), None) for key in _by_identity(chunk))

    def apply(self, deltas: Iterable[Delta]) -> None:
        """Write deltas to distinct records, whose `before` the caller has read."""
        real = [delta for delta in deltas if delta.before != delta.after]
        self.transaction.delete(delta.record for delta in real if not delta.after)
        self.transaction.put(delta.after for delta in real if delta.after)
        for delta in real:
            if earlier := self._pending.pop(key := identity(delta.record), None):
                delta = Delta(earlier.before, delta.after)
            if delta.before != delta.after:
                self._pending[key] = delta
        if len(self._pending) >= PAGE:
            self._flush()

    def deltas(self) -> Iterator[Delta]:
        for number in range(self._pages):
            yield from unpack(self.transaction.page(self._key, number))
        yield from self._pending.values()

    def close(
        self, action: str, summary: str, author: str | None, note: str, undoes: int | None = None
    ) -> Change | None:
        """Put the change in the history, if anything has changed."""
        self._flush()
        if not self._pages:
            return None
        change = Change(
            number=sum(last.number for last in self.transaction.changes(1)) + 1,
            key=self._key,
            time=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            author=author or os.environ.get("YUNHAN_AUTHOR") or _user(),
            note=note,
            action=action,
            summary=summary,
            added=self._counts[False, True],
            removed=self._counts[True, False],
            altered=self._counts[True, True],
            pages=self._pages,
            undoes=undoes,
        )
        self.transaction.put_change(change)
        return change

    def _flush(self) -> None:
        if deltas := list(self._pending.values()):
            self.transaction.put_page(self._key, self._pages, pack(deltas))
            self._counts.update((bool(before), bool(after)) for before, after in deltas)
            self._pages += 1
            self._pending = {}


def pages(archive: Archive, change: Change, *, backward: bool = False) -> Iterator[list[Delta]]:
    numbers = range(change.pages)[:: -1 if backward else 1]
    return (unpack(archive.page(change.key, number)) for number in numbers)


def present(archive: Archive, records: Collection[Record]) -> dict[Hashable, Record]:
    """By identity, the stored versions of these records and all else with their content."""
    held: list[Record] = []
    if contents := {Suppression.of(r) for r in records if isinstance(r, Fact | Suppression)}:
        held += archive.stated(contents)
    if ids := {record.id for record in records if isinstance(record, Synset)}:
        held += archive.synsets(ids)
    if any(isinstance(record, Source) for record in records):
        held += archive.sources()
    return _by_identity(held)


def _by_identity(records: Iterable[Record]) -> dict[Hashable, Record]:
    return {identity(record): record for record in records}


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"
