"""An edit that would do labelled pairs good, with its evidence."""

from dataclasses import dataclass
from typing import Any

from yunhan.engine.review.flips import Effect, Flip, tally
from yunhan.engine.search.findings import Finding

_EDIT = ("action", "head", "relation", "tail", "meaning", "proofs")
_EVIDENCE = ("better", "worse", "text", "hypothesis", "gold", "verdict", "snippet", "address")
_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`head`, `relation` and `tail` are the arguments for `kb.add` or `kb.remove`."""

    action: str
    head: str
    relation: str
    tail: str
    meaning: str  # the fact in words, where an end is a synset
    proofs: int  # right proofs completed, or wrong ones stopped
    flips: tuple[Flip, ...]  # those proofs first
    finding: Finding | None = None

    @property
    def gain(self) -> int:
        counts = tally(self.flips)
        return counts[Effect.BETTER] - counts[Effect.WORSE]

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _EDIT},
            **tally(self.flips),
            "examples": [flip.to_dict() for flip in self.flips[:_EXAMPLES]],
            "finding": self.finding and self.finding.to_dict(),
        }

    def to_row(self) -> dict[str, object]:
        """A row of a curator's table, not yet ticked."""
        example = self.flips[0]
        cells = self.to_dict() | example.to_dict() | {"verdict": example.movement}
        cells |= self.finding.citation.to_dict() if self.finding else {}
        return {column: cells.get(column, "") for column in ("accept", *_EDIT, *_EVIDENCE)}

    def __str__(self) -> str:
        counts = tally(self.flips)
        edit = f"{self.action} {self.head} {self.relation} {self.tail}"
        lines = [f"{edit}: {counts[Effect.BETTER]} better, {counts[Effect.WORSE]} worse"]
        source = self.finding and self.finding.citation
        notes = self.meaning, self.flips[0], source and f"{source.snippet} ({source.address})"
        return "\n  ".join(lines + [str(note) for note in notes if note])
