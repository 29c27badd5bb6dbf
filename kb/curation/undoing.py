"""Reverting one change, a page at a time."""

from collections.abc import Iterator
from dataclasses import replace

from yunhan.kb.curation.conflicts import Conflict, added_conflicts, conflicts, curated_above
from yunhan.kb.curation.journal import Journal, pages, present
from yunhan.kb.errors import InputError
from yunhan.kb.history import Change, Delta, described, with_undoing
from yunhan.kb.records import Fact, Layer, Record, Relation, Source, Suppression, Synset
from yunhan.kb.store import Archive, chunks, identity

_CHUNK = 5000


def numbered(changes: list[Change], number: int) -> Change:
    if change := next((each for each in changes if each.number == number), None):
        return change
    raise InputError(f"there is no change {number}; `yunhan kb log` lists them")


def revert(journal: Journal, number: int | None) -> Change:
    """Revert a change, or else the latest edit that still stands. Returns it."""
    transaction = journal.transaction
    changes = with_undoing(transaction.changes())
    standing = (each for each in changes if not each.undoes and not each.undone_by)
    change = next(standing, None) if number is None else numbered(changes, number)
    if not change:
        raise InputError("there is no change to undo")
    if change.undone_by:
        raise InputError(
            f"change {number} is already undone; undo change {change.undone_by} to bring it back"
        )
    later = [each for each in changes if each.number > change.number]
    dropped: list[Source] = []
    for page in pages(transaction, change, backward=True):
        held = present(transaction, [delta.record for delta in page])
        for delta in page:
            if held.get(identity(delta.record)) != delta.after:
                raise _overtaken(transaction, change, later, delta.record)
        journal.apply(Delta(after, before) for before, after in page)
        dropped += (new for old, new in page if isinstance(new, Source) and not old)
    # Without its source's record, a later import's fact would pass for a curated one.
    names = {source.name for source in dropped if source.layer is not Layer.CURATED}
    for record in transaction.own_records() if names else ():
        if isinstance(record, Fact | Synset) and record.source in names:
            raise _overtaken(transaction, change, later, record)
    return change


def revived_conflicts(journal: Journal) -> Iterator[Conflict]:
    """Conflicts between what an undo has brought back and the curated facts added since."""
    archive = journal.transaction
    yield from added_conflicts(journal)
    lifted = (
        Suppression.of(old)
        for old, new in journal.deltas()
        if not new and isinstance(old, Fact | Suppression)
        if isinstance(old, Suppression) or old.relation is Relation.BLOCKED
    )
    for chunk in map(set, chunks(lifted, _CHUNK)):
        ends = {end for content in chunk for end in (content.head, content.tail)}
        near = curated_above(archive, ends)
        for conflict in conflicts(archive, near.copy):
            block = Fact.of(conflict.fact.head, Relation.BLOCKED, conflict.fact.tail)
            if not chunk.isdisjoint(map(Suppression.of, (*conflict.path, block))):
                yield replace(conflict, remedy=Suppression.of(conflict.fact))


def _overtaken(archive: Archive, change: Change, later: list[Change], record: Record) -> InputError:
    key = identity(record)
    cancelled = {n for each in later if each.undone_by for n in (each.number, each.undone_by)}
    for other in later:
        deltas = (delta for page in pages(archive, other) for delta in page)
        if other.number not in cancelled and any(identity(d.record) == key for d in deltas):
            return InputError(
                f"change {change.number} cannot be undone, because change {other.number}"
                f" ({other.summary}) has since changed the {described(record)};"
                f" undo {other.number} first"
            )
    return InputError(
        f"change {change.number} cannot be undone, because the {described(record)} has since been"
        " changed outside the log; use `yunhan kb add` or `remove` instead"
    )
