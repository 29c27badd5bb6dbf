"""What checking an answer gives."""

from dataclasses import dataclass, replace
from typing import Any

from yunhan.engine.passages.excerpt import Span
from yunhan.engine.verdict import GapKind, Mention, Verdict
from yunhan.loaders.labels import Label


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    claim: str  # as it was judged, with any subject or setting that was carried into it
    span: Span  # its own words in the answer
    verdict: Verdict  # whose spans are in the source and the answer
    evidence: tuple[Mention, ...]  # sentences of the source

    @property
    def conflict(self) -> bool:
        """Whether the source both supports and contradicts the claim."""
        return any(gap.kind is GapKind.CONFLICT for gap in self.verdict.gaps)

    def passed(self, *, accept_estimates: bool = False) -> bool:
        entailed = self.verdict.label is Label.ENTAILMENT
        return entailed and (self.verdict.proved or accept_estimates)

    def to_dict(self) -> dict[str, Any]:
        return {
            "claim": self.claim,
            "span": list(self.span),
            "evidence": [list(each.span) for each in self.evidence],
            "quotes": [each.word for each in self.evidence],
            "conflict": self.conflict,
            **self.verdict.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Report:
    claims: tuple[CheckedClaim, ...]

    def passed(self, *, accept_estimates: bool = False) -> bool:
        """Whether every claim is proved or, with `accept_estimates`, entailed."""
        return all(claim.passed(accept_estimates=accept_estimates) for claim in self.claims)

    def __bool__(self) -> bool:
        """So that `assert engine.check(source, answer)` can fail."""
        return self.passed()

    def verdict(self) -> Verdict:
        """On the answer as a whole: that of its weakest claim, with the steps and gaps of all."""
        verdicts = [claim.verdict for claim in self.claims]
        ranks = {Label.CONTRADICTION: 0, Label.ENTAILMENT: 2}
        weakest = min(verdicts, key=lambda v: (ranks.get(v.label, 1), v.score, v.proved))
        if weakest.proved and weakest.score < 0:
            return weakest
        return replace(
            weakest,
            steps=tuple(dict.fromkeys(step for each in verdicts for step in each.steps)),
            gaps=tuple(dict.fromkeys(gap for each in verdicts for gap in each.gaps)),
        )

    def to_dict(self, *, accept_estimates: bool = False) -> dict[str, Any]:
        return {
            "passed": self.passed(accept_estimates=accept_estimates),
            "claims": [claim.to_dict() for claim in self.claims],
        }

    def __str__(self) -> str:
        from yunhan.engine.passages.views import report_view
        from yunhan.engine.presentation import display

        return display.as_text(report_view(self))

    def _repr_html_(self) -> str:
        from yunhan.engine.passages.views import report_html

        return report_html(self)
