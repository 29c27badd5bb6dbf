"""What a verb implies about the clause that follows it."""

from enum import StrEnum

from yunhan.engine import wordlists


class Signature(StrEnum):
    """The line headings of implicatives.txt."""

    FACTIVE = "++"
    IMPLICATIVE = "+-"
    ENTAILING = "+o"
    PREVENTING = "-o"
    FAILING = "-+"
    WISH = "oo"
    SPEECH = "said"

    @property
    def affirms(self) -> bool:
        return self[0] == "+"

    @property
    def denies(self) -> bool:
        return self[0] == "-"

    def implies(self, affirmed: bool) -> bool | None:
        """The clause's truth when the verb is affirmed or negated, if that settles it."""
        sign = self[not affirmed]
        return sign == "+" if sign in ("+", "-") else None


SIGNATURES = {verb: Signature(kind) for verb, kind in wordlists.kinds("implicatives").items()}


def signature_of(verb: str) -> Signature:
    """An unlisted verb is the first of a series, as in 坐车回家, and both happen."""
    return SIGNATURES.get(verb, Signature.ENTAILING)
