"""What an edit reports, to its caller and to the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from yunhan.kb.history import Change, Delta


@dataclass(frozen=True, slots=True)
class Edit:
    """What an edit did, and to which store."""

    summary: str
    store: str
    change: Change | None  # None if the graph was like this already
    deltas: tuple[Delta, ...]  # the first few; `KnowledgeBase.deltas` has them all
    skipped: tuple[tuple[str, int], ...] = ()  # an import's reasons, each with its count

    def to_dict(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "store": self.store,
            "change": self.change and self.change.to_dict(),
            "deltas": [delta.to_dict() for delta in self.deltas],
            "skipped": dict(self.skipped),
        }

    def __str__(self) -> str:
        done = f"nothing to change in {self.store}"
        if change := self.change:
            done = f"{self.summary} in {self.store}, as change {change.number}"
        return "\n".join([done, *self.details()])

    def details(self) -> Iterator[str]:
        if (change := self.change) and change.action in ("import", "undo"):
            yield (
                f"  records: {change.added:,} added, {change.removed:,} removed,"
                f" {change.altered:,} altered"
            )
        yield from (f"  skipped {count:,}: {reason}" for reason, count in self.skipped)


@dataclass(frozen=True, slots=True)
class Done:
    """What an edit's work tells the log."""

    action: str
    summary: str
    undoes: int | None = None
    skipped: tuple[tuple[str, int], ...] = ()
