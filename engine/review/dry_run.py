"""What an edit would do, had it been saved."""

from dataclasses import dataclass
from typing import Any

from yunhan.engine.review.flips import Flip, tally
from yunhan.kb.curation.outcome import Edit


@dataclass(frozen=True, slots=True)
class DryRun:
    edit: Edit  # as it would be; its change is not in the log
    pairs: int
    flips: tuple[Flip, ...]

    def to_dict(self) -> dict[str, Any]:
        found = [flip.to_dict() for flip in self.flips]
        return {
            "edit": self.edit.to_dict(),
            "pairs": self.pairs,
            **tally(self.flips),
            "flips": found,
        }

    def __str__(self) -> str:
        edit = self.edit
        done = f"would have {edit.summary}" if edit.change else "nothing would change"
        lines = [f"dry run: {done} in {edit.store}", *edit.details(), *map(str, self.flips)]
        if self.pairs:
            counts = ", ".join(f"{count:,} {effect}" for effect, count in tally(self.flips).items())
            lines.append(f"{len(self.flips):,} of {self.pairs:,} verdicts would change: {counts}")
        return "\n".join(lines)
