"""Copying a graph from one store to another.

Both have the bundled lexicon, so only the user's own records travel.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from yunhan.kb.errors import InputError
from yunhan.kb.records import Record, Source, Synset
from yunhan.kb.store import Store, Transaction, identity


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


def copy_graph(source: Store, target: Store, *, replace: bool = False) -> Copy:
    """Add the source's records to the target's in one transaction, or put them in their place."""
    if source.name == target.name:
        raise InputError(f"{source.name} is both the source and the target; name another store")

    def work(transaction: Transaction) -> Copy:
        theirs = {identity(record): record for record in transaction.own_records()}
        copied = 0

        def arriving() -> Iterator[Record]:
            nonlocal copied
            for record in source.own_records():
                copied += 1
                twin = theirs.pop(identity(record), None)
                if replace or twin is None:
                    yield record
                elif twin != record:
                    raise InputError(
                        f"{target.name} has another version of {_named(record)}, so nothing was"
                        " copied; make the two agree, or drop the target's records with --replace"
                    )

        if replace and theirs:
            transaction.clear()
        transaction.put(arriving())
        return Copy(source.name, target.name, copied, len(theirs), replace)

    return target.write(work)


def _named(record: Record) -> str:
    if isinstance(record, Source):
        return f"the source {record.name}"
    return f"the synset {record.id}" if isinstance(record, Synset) else f"the fact {record}"
