"""How far a training run has come."""

from dataclasses import asdict, dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class Epoch:
    number: int
    loss: float
    accuracy: float  # on the validation pairs
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True, slots=True)
class Progress:
    """The finished epochs, and sums over the batches of the one under way."""

    fingerprint: str  # of the pairs, the vectors and the recipe
    device: str
    training_pairs: int
    validation_pairs: int
    coverage: float  # the share of running words that have a vector
    epochs: tuple[Epoch, ...] = ()
    steps: int = 0  # of all epochs
    batches: int = 0
    pairs: int = 0
    loss: float = 0.0
    seconds: float = 0.0
    cpu_seconds: float = 0.0

    @property
    def best(self) -> Epoch:
        """The epoch whose weights are kept."""
        return max(self.epochs, key=lambda epoch: (epoch.accuracy, epoch.number))

    def stalled(self, patience: int) -> bool:
        """Whether so many epochs have passed since the accuracy last rose."""
        scores = [epoch.accuracy for epoch in self.epochs]
        return len(scores) > patience and max(scores[-patience:]) <= max(scores[:-patience])

    def to_dict(self) -> dict[str, Any]:
        """A finished run."""
        facts = ("device", "training_pairs", "validation_pairs", "coverage")
        return {name: getattr(self, name) for name in facts} | {
            "best_epoch": self.best.number,
            "accuracy": self.best.accuracy,
            "epochs": [asdict(epoch) for epoch in self.epochs],
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Progress":
        return replace(cls(**saved), epochs=tuple(Epoch(**epoch) for epoch in saved["epochs"]))
