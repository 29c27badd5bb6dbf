"""An attempt to support a claim: what matched, and what stood in the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from yunhan.engine.lexical.ties import Tie
from yunhan.engine.lexical.words import Word


class Flaw(StrEnum):
    """Why a word of the hypothesis lacks support."""

    WORD = "word"
    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    ROLE = "role"
    MODALITY = "modality"
    QUANTIFIER = "quantifier"
    DIRECTION = "direction"  # the text is about something narrower or wider than it may be
    OPPOSITE = "opposite"  # the text has a word that excludes it, where that settles nothing
    CONSTRUCTION = "construction"


MISMATCHES = frozenset(
    {Flaw.NUMBER, Flaw.NAME, Flaw.NEGATION, Flaw.ROLE, Flaw.MODALITY, Flaw.OPPOSITE}
)
"""The flaws over which no estimate may say entailment."""


@dataclass(slots=True)
class Match:
    given: Word | None  # None where the claim's word needs no support, as under a negation
    wanted: Word
    tie: Tie
    downward: bool = False  # the tie runs from the wanted word to the given one


@dataclass(slots=True)
class Defect:
    flaw: Flaw
    wanted: Word | None
    given: Word | None = None  # what the text has in its place
    downward: bool = False


@dataclass(slots=True)
class Attempt:
    matches: list[Match] = field(default_factory=list)
    defects: list[Defect] = field(default_factory=list)
    clashes: list[Match] = field(default_factory=list)  # pairs that cannot both hold

    def __bool__(self) -> bool:
        return not self.defects and not self.clashes

    @property
    def cost(self) -> float:
        """Lower for the attempt that comes nearer to a proof."""
        if self:
            return -1
        faults = sum(0.8 if defect.given else 1.0 for defect in self.defects)
        return faults + 0.3 * len(self.clashes) - 0.01 * len(self.matches)

    def match(
        self, given: Word | None, wanted: Word, tie: Tie, downward: bool = False
    ) -> "Attempt":
        self.matches.append(Match(given, wanted, tie, downward))
        return self

    def fail(
        self, flaw: Flaw, wanted: Word | None, given: Word | None = None, downward: bool = False
    ) -> "Attempt":
        self.defects.append(Defect(flaw, wanted, given, downward))
        return self

    def add(self, other: "Attempt") -> "Attempt":
        self.matches += other.matches
        self.defects += other.defects
        self.clashes += other.clashes
        return self

    def turned(self) -> "Attempt":
        """An attempt made from the hypothesis to the text, seen from the text."""
        return Attempt(
            [Match(m.wanted, m.given, m.tie, not m.downward) for m in self.matches if m.given],
            [
                Defect(d.flaw if d.given else Flaw.DIRECTION, d.given, d.wanted, not d.downward)
                for d in self.defects
            ],
            [Match(m.wanted, m.given, m.tie, not m.downward) for m in self.clashes if m.given],
        )


def best(*attempts: Attempt) -> Attempt:
    return min(attempts, key=lambda attempt: attempt.cost)


def combined(attempts: Iterable[Attempt]) -> Attempt:
    whole = Attempt()
    for attempt in attempts:
        whole.add(attempt)
    return whole
