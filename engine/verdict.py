"""What the engine answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from yunhan.kb.records import Fact
from yunhan.loaders.labels import Label


class Decider(StrEnum):
    PROOF = "proof"
    ESTIMATE = "estimate"
    FORMULA = "formula"
    ENCODER = "encoder"


class GapKind(StrEnum):
    NOT_STATED = "not_stated"
    UNKNOWN_WORD = "unknown_word"
    NOT_UNDERSTOOD = "not_understood"
    SEARCH_FAILED = "search_failed"
    CONFLICT = "conflict"


def two_way_label(label: Label) -> Label:
    return label if label is Label.ENTAILMENT else Label.NOT_ENTAILMENT


@dataclass(frozen=True, slots=True)
class Mention:
    """Words as the user wrote them, and their half-open span in the user's string."""

    word: str
    span: tuple[int, int]

    def to_dict(self) -> dict[str, Any]:
        return {"word": self.word, "span": list(self.span)}


@dataclass(frozen=True, slots=True)
class Citation:
    """What a search found, and where."""

    snippet: str
    address: str

    def to_dict(self) -> dict[str, str]:
        return {"snippet": self.snippet, "address": self.address}


@dataclass(frozen=True, slots=True)
class Step:
    """What the text says about one term of the hypothesis."""

    hypothesis: Mention
    text: Mention | None
    relation: str  # what the hypothesis's word is to the text's
    rule: str
    value: float
    path: tuple[Fact, ...] = ()
    citation: Citation | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "hypothesis": self.hypothesis.to_dict(),
            "text": self.text and self.text.to_dict(),
            "relation": self.relation,
            "rule": self.rule,
            "value": round(self.value, 6),
            "path": [fact.to_dict() for fact in self.path],
            "citation": self.citation and self.citation.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Gap:
    """Something that stopped a proof, at a place in the hypothesis."""

    kind: GapKind
    hypothesis: Mention
    reason: str
    missing_fact: tuple[str, str, str] | None = None  # the arguments for `Engine.kb.add`
    text: Mention | None = None  # what the text has in its place

    def to_dict(self) -> dict[str, Any]:
        keys = ("head", "relation", "tail")
        return {
            "kind": self.kind.value,
            **self.hypothesis.to_dict(),
            "reason": self.reason,
            "text": self.text and self.text.to_dict(),
            "missing_fact": self.missing_fact and dict(zip(keys, self.missing_fact, strict=True)),
        }


@dataclass(frozen=True, slots=True)
class Verdict:
    label: Label
    score: float
    decided_by: Decider
    steps: tuple[Step, ...]
    gaps: tuple[Gap, ...] = ()
    probabilities: Mapping[Label, float] | None = None
    model: str = ""
    analyzer: str = ""
    kb_revision: str = ""
    # What the spans point into, for the picture.
    sentences: tuple[str, str] | None = field(default=None, compare=False, repr=False)

    @property
    def proved(self) -> bool:
        """Whether the steps establish an entailment or a contradiction by themselves."""
        return self.decided_by is Decider.PROOF and bool(self.score)

    def two_way(self) -> "Verdict":
        """The same verdict, with contradiction and neutral as one label."""
        shares = None
        if self.probabilities:
            share = self.probabilities[Label.ENTAILMENT]
            shares = {Label.ENTAILMENT: share, Label.NOT_ENTAILMENT: round(1 - share, 6)}
        return replace(self, label=two_way_label(self.label), probabilities=shares)

    def to_dict(self) -> dict[str, Any]:
        shares = self.probabilities
        return {
            "label": self.label.value,
            "proved": self.proved,
            "score": round(self.score, 6),
            "decided_by": self.decided_by.value,
            "probabilities": shares and {label.value: share for label, share in shares.items()},
            "steps": [step.to_dict() for step in self.steps],
            "gaps": [gap.to_dict() for gap in self.gaps],
            "model": self.model,
            "analyzer": self.analyzer,
            "kb_revision": self.kb_revision,
        }

    def explain(self, language: str = "en") -> list[str]:
        """The proof, or what stopped one, in plain sentences: `en` or `zh`."""
        from yunhan.engine.presentation.explanation import explain

        return explain(self, language)

    def __str__(self) -> str:
        from yunhan.engine.presentation import display

        return display.as_text(display.verdict_view(self))

    def _repr_html_(self) -> str:
        from yunhan.engine.presentation.figure import notebook_figure

        return notebook_figure(self)
