"""Copying a graph from one store to another.

Both have the bundled lexicon, so only the user's own records and history travel.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from dataclasses import replace as altered
from pathlib import Path

from yunhan.kb.address import is_url, open_server, open_store
from yunhan.kb.curation.journal import pages, present
from yunhan.kb.errors import InputError, StoreError
from yunhan.kb.history import Change, described
from yunhan.kb.records import Record
from yunhan.kb.store import Archive, Store, Transaction, identity


@dataclass(frozen=True, slots=True)
class Copy:
    source: str
    target: str
    copied: int  # the source's own records, all of which the target now has
    extra: int  # the target's own records that the source lacks
    replaced: bool  # whether those were dropped

    def __str__(self) -> str:
        done = f"copied the lexicon and {self.copied:,} of your records"
        done += f" from {self.source} to {self.target}"
        if not self.extra:
            return done
        if self.replaced:
            return f"{done}, and dropped {self.extra:,} that only it had"
        return f"{done}, and kept {self.extra:,} that only it has; --replace would drop them"


def copy_to(source: Store, address: str, *, replace: bool) -> Copy:
    if replace and not (is_url(source.name) or Path(source.name).exists()):
        raise InputError(f"{source.name} does not exist, so it cannot replace a graph")
    if not address:
        raise InputError("name the file or server to copy to")
    if is_url(address):
        with closing(open_server(address)) as server:
            if not server.loaded():
                server.load()
    with closing(open_store(address)) as target:
        return copy_graph(source, target, replace=replace)


def copy_graph(source: Store, target: Store, *, replace: bool = False) -> Copy:
    """Add the source's records to the target's in one transaction, or put them in their place."""
    if source.name == target.name:
        raise InputError(f"{source.name} is both the source and the target; name another store")

    def work(transaction: Transaction) -> Copy:
        history = source.changes()
        superseded = set() if replace else _catch_up(source, history, transaction)
        theirs = {identity(record): record for record in transaction.own_records()}
        copied = 0

        def arriving() -> Iterator[Record]:
            nonlocal copied
            for record in source.own_records():
                twin = theirs.pop(identity(record), None)
                if record in superseded and twin != record:
                    continue
                copied += 1
                if replace or twin is None:
                    yield record
                elif twin != record:
                    raise InputError(
                        f"{target.name} has another version of the {described(record)}, so nothing"
                        " was copied; make the two agree, or drop the target's records with"
                        " --replace"
                    )

        if replace and (theirs or transaction.changes(1)):
            transaction.clear()
        transaction.put(arriving())
        copy_history(source, transaction)
        if source.changes(1) != history[:1]:
            raise StoreError(f"{source.name} was edited while it was being copied; run again")
        return Copy(source.name, target.name, copied, len(theirs), replace)

    return target.write(work)


def copy_history(source: Archive, target: Transaction) -> None:
    """Append the changes that the target lacks, under its own next numbers."""
    numbers = {change.key: change.number for change in target.changes()}
    renumbered: dict[int | None, int] = {}
    for change in reversed(source.changes()):
        if change.key not in numbers:
            numbers[change.key] = len(numbers) + 1
            for page in range(change.pages):
                target.put_page(change.key, page, source.page(change.key, page))
            undoes = renumbered.get(change.undoes)
            target.put_change(altered(change, number=numbers[change.key], undoes=undoes))
        renumbered[change.number] = numbers[change.key]


def _catch_up(source: Archive, history: list[Change], target: Transaction) -> set[Record]:
    """Remove or alter in the target what the source has since removed or altered.

    Returns what the target has removed or altered in its turn, which the source must not restore.
    """
    theirs = target.changes()
    shared = {change.key for change in history} & {change.key for change in theirs}

    def dropped(archive: Archive, changes: list[Change]) -> Iterator[list[Record]]:
        for change in changes:
            if change.key not in shared and change.removed + change.altered:
                for page in pages(archive, change):
                    yield [delta.before for delta in page if delta.before]

    for records in dropped(source, history):
        held = present(target, records)
        wanted = present(source, records)
        stale = [record for record in records if held.get(identity(record)) == record]
        target.delete(record for record in stale if identity(record) not in wanted)
        target.put(wanted[identity(record)] for record in stale if identity(record) in wanted)
    return {record for records in dropped(target, theirs) for record in records}
