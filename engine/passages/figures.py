"""The figures in a string, whether written in digits or in words."""

import re
from dataclasses import dataclass

from yunhan.engine import wordlists
from yunhan.engine.lexical import numerals
from yunhan.engine.lexical.amounts import Interval
from yunhan.engine.passages.excerpt import Span

_FIGURE = re.compile(rf"(第)?({numerals.NUMERAL})[多余]?个?(?=(.?))")


@dataclass(frozen=True, slots=True)
class Figure:
    span: Span
    value: Interval
    unit: str  # the character after it, or nothing for a bare count

    def restates(self, other: "Figure") -> bool:
        alike = self.unit == other.unit or not (self.unit and other.unit)
        return alike and other.value.within(self.value)


def figures(text: str) -> list[Figure]:
    """Not 一, which is mostly an article, nor the 三 of 三明治."""
    found = []
    measures, units = wordlists.words("measures"), wordlists.words("passages", "units")
    for match in _FIGURE.finditer(text):
        ordinal, numeral, following = match.groups()
        counts = following in measures or following in units or match[0].endswith("个")
        spelt_out = numeral != "一" and (counts or len(numeral) > 1)
        if (ordinal or numeral[0].isdigit() or spelt_out) and (value := numerals.read(numeral)):
            found.append(Figure(match.span(), value, following if following in units else ""))
    return found
