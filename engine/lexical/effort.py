"""A bound on the work for one pair, which would otherwise grow with the product of its lengths."""

from dataclasses import dataclass

_ALLOWED = 40_000  # comparisons of two phrases; a second or two


@dataclass(slots=True)
class Effort:
    left: int = _ALLOWED

    def spend(self, comparisons: int) -> bool:
        """Whether there was this much left."""
        if comparisons > self.left:
            return False
        self.left -= comparisons
        return True
