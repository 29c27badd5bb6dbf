"""What a search tells a model about two words."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from yunhan.engine.verdict import Citation, Gap, GapKind, Mention
from yunhan.kb.kinship import Kinship

WordPair: TypeAlias = tuple[str, str]
"""A text's word and a hypothesis's word, in their normal spelling."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A relation that someone wrote down. It is never a proof: only the graph's facts are."""

    kinship: Kinship  # what the second word is to the first
    rule: str  # pattern, definition or redirect
    citation: Citation

    def to_dict(self) -> dict[str, str]:
        return {"relation": self.kinship.value, "rule": self.rule, **self.citation.to_dict()}


@dataclass(frozen=True, slots=True)
class Probe:
    """All that a source has on two words."""

    first: str
    second: str
    findings: tuple[Finding, ...]
    cooccurrence: Citation | None  # what makes the paper's p_web 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "first": self.first,
            "second": self.second,
            "findings": [finding.to_dict() for finding in self.findings],
            "p_web": int(bool(self.cooccurrence)),
            "cooccurrence": self.cooccurrence and self.cooccurrence.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Failure:
    """No answer, which is not the same as an answer that holds nothing."""

    reason: str

    def gap(self, hypothesis: Mention) -> Gap:
        return Gap(GapKind.SEARCH_FAILED, hypothesis, self.reason)
