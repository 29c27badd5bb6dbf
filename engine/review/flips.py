"""The verdicts that a change to the graph would alter, and whether for better or worse."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from yunhan.engine.evaluation import is_right
from yunhan.engine.verdict import Verdict
from yunhan.loaders.labels import Label
from yunhan.loaders.pairs import Pair


class Effect(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    OTHER = "other"  # from one wrong answer to another, or with no gold label


@dataclass(frozen=True, slots=True)
class Flip:
    """A pair whose label changes, or which gains or loses its proof."""

    pair: Pair
    before: Verdict
    after: Verdict

    @property
    def effect(self) -> Effect:
        gain = _worth(self.pair.label, self.after) - _worth(self.pair.label, self.before)
        return Effect.BETTER if gain > 0 else Effect.WORSE if gain < 0 else Effect.OTHER

    def to_dict(self) -> dict[str, Any]:
        pair = self.pair
        return {
            "line": pair.line,
            "text": pair.text,
            "hypothesis": pair.hypothesis,
            "gold": pair.label and pair.label.value,
            "before": {"label": self.before.label.value, "proved": self.before.proved},
            "after": {"label": self.after.label.value, "proved": self.after.proved},
            "effect": self.effect.value,
        }

    @property
    def movement(self) -> str:
        return " → ".join(f"{v.label}{' (proved)' * v.proved}" for v in (self.before, self.after))

    def __str__(self) -> str:
        pair = self.pair
        gold = f", gold {pair.label}" if pair.label else ""
        sentences = f"{pair.text} / {pair.hypothesis}"
        return f"{self.effect}: line {pair.line}, {self.movement}{gold}: {sentences}"


def flips(judged: Iterable[tuple[Pair, Verdict, Verdict]]) -> list[Flip]:
    return [
        Flip(pair, before, after)
        for pair, before, after in judged
        if (before.label, before.proved) != (after.label, after.proved)
    ]


def tally(found: Iterable[Flip]) -> dict[str, int]:
    counts = Counter(flip.effect for flip in found)
    return {effect.value: counts[effect] for effect in Effect}


def _worth(gold: Label | None, verdict: Verdict) -> int:
    """A right proof beats a right estimate, and a wrong proof is worst of all."""
    if gold is None:
        return 0
    return (1 + verdict.proved) * (1 if is_right(gold, verdict.label) else -1)
