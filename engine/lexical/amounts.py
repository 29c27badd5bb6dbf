"""Quantities and dates as intervals, and how two of them compare."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from yunhan.engine.lexical import units


class Overlap(Enum):
    """How a first set stands to a second."""

    EQUAL = auto()
    WITHIN = auto()
    CONTAINS = auto()
    PARTLY = auto()
    APART = auto()
    UNRELATED = auto()  # they measure different things


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float
    low_open: bool = False
    high_open: bool = False

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def scaled(self, factor: float) -> "Interval":
        # Rounded, so that 0.3 kilometres is 300 metres.
        low, high = (float(f"{end * factor:.13g}") for end in (self.low, self.high))
        return replace(self, low=low, high=high)

    def within(self, other: "Interval") -> bool:
        above = (self.low, self.low_open) >= (other.low, other.low_open)
        return above and (self.high, not self.high_open) <= (other.high, not other.high_open)

    def below(self, other: "Interval") -> bool:
        return self.high < other.low or (
            self.high == other.low and (self.high_open or other.low_open)
        )

    def against(self, other: "Interval") -> Overlap:
        if self.below(other) or other.below(self):
            return Overlap.APART
        return _nesting(self.within(other), other.within(self))


@dataclass(frozen=True, slots=True)
class Quantity:
    interval: Interval
    unit: str = ""  # as written: a unit, a measure word, or nothing
    ordinal: bool = False

    @property
    def article(self) -> bool:
        """一本 mostly means "a", and says nothing against there being more."""
        one = self.interval.exact and self.interval.low == 1
        return one and not self.ordinal and units.counts(self.unit)

    @property
    def capped(self) -> bool:
        """Whether it gives an upper bound alone, which holds for fewer things as well."""
        return self.interval.low == -math.inf


@dataclass(frozen=True, slots=True)
class Date:
    """The calendar fields that were given, from the largest to the smallest."""

    fields: tuple[tuple[str, Interval], ...]


def compare(first: Quantity | Date, second: Quantity | Date) -> Overlap:
    if isinstance(first, Date) and isinstance(second, Date):
        return _compare_dates(dict(first.fields), dict(second.fields))
    if isinstance(first, Date) or isinstance(second, Date) or first.ordinal != second.ordinal:
        return Overlap.UNRELATED
    if factor := units.factor(first.unit, second.unit):
        if factor == 1:  # unrounded, so that long numbers stay apart
            return first.interval.against(second.interval)
        return first.interval.scaled(factor).against(second.interval.scaled(1))
    # No rate of exchange is known, but the same figure in another currency is another sum.
    same_figure = first.interval.exact and first.interval == second.interval
    if same_figure and units.is_money(first.unit) and units.is_money(second.unit):
        return Overlap.APART
    return Overlap.UNRELATED


def _compare_dates(first: dict[str, Interval], second: dict[str, Interval]) -> Overlap:
    shared = [name for name in first if name in second]
    if not shared or _half_unknown(first, second) or _half_unknown(second, first):
        return Overlap.UNRELATED
    for name in shared:
        overlap = first[name].against(second[name])
        if overlap is Overlap.EQUAL:
            continue
        # "Before May 2020" bounds the date as a whole, not each of its fields.
        for bounded, other in ((first, second), (second, first)):
            last = bounded[next(reversed(bounded))]
            open_ended = math.isinf(last.high - last.low)
            if overlap is Overlap.APART and bounded[name].exact and open_ended:
                earlier = other[name].below(bounded[name])
                if earlier == math.isinf(last.low):
                    return Overlap.WITHIN if bounded is second else Overlap.CONTAINS
        if overlap is Overlap.WITHIN and second.keys() - first.keys():
            return Overlap.PARTLY
        return overlap
    return _nesting(second.keys() <= first.keys(), first.keys() <= second.keys())


def _half_unknown(known: dict[str, Interval], bound: dict[str, Interval]) -> bool:
    """下午3点 is before 10点 or after it, depending on which 10点 is meant."""
    if "time" not in known or "time" in bound or "clock" not in bound:
        return False
    return known["time"].high >= 13 * 60 and math.isinf(bound["clock"].high - bound["clock"].low)


def _nesting(within: bool, contains: bool) -> Overlap:
    if within:
        return Overlap.EQUAL if contains else Overlap.WITHIN
    return Overlap.CONTAINS if contains else Overlap.PARTLY
