"""The `lexical` model."""

from dataclasses import dataclass

from yunhan.engine.model import Batch
from yunhan.engine.verdict import Verdict


@dataclass(frozen=True, slots=True)
class Assessment:
    verdict: Verdict
    mismatch: bool  # of number, name, negation, role or modality: no estimate may say entailment


@dataclass(frozen=True, kw_only=True)
class LexicalModel:
    """With `strict`, whatever is not proved is neutral, and no fitted weight is used."""

    strict: bool = False

    @property
    def name(self) -> str:
        return "lexical(strict)" if self.strict else "lexical"

    def judge(self, batch: Batch) -> list[Verdict]:
        return [assessment.verdict for assessment in self.assess(batch)]

    def assess(self, batch: Batch) -> list[Assessment]:
        # On first use: the grammar and numpy would double the start of `yunhan lookup`.
        from yunhan.engine.lexical.verdicts import assess

        return assess(batch, strict=self.strict)
