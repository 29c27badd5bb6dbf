"""Section 4: from the words' entailments to a verdict."""

from dataclasses import dataclass, fields

from yunhan.engine.analysis.terms import Stop
from yunhan.engine.model import Batch
from yunhan.engine.paper import formulas
from yunhan.engine.paper.alignment import Alignment, counted
from yunhan.engine.paper.evidence import WordEvidence
from yunhan.engine.parameters import check_range
from yunhan.engine.verdict import Decider, Gap, GapKind, Verdict
from yunhan.kb.neighbourhood import MAX_STEPS


@dataclass(frozen=True, kw_only=True)
class PaperModel:
    """The paper's model, known faults included.

    `floor` stands in for a word that nothing entails; 0 gives the literal formula (12).
    `smoothing` applies formula (7). `depth` is how far hypernyms and wholes are followed.
    """

    threshold: float = 0.15
    floor: float = 0.01
    smoothing: bool = True
    depth: int = 1

    def __post_init__(self) -> None:
        check_range(self, 1e-9, 1, "threshold")
        check_range(self, 0, 1, "floor")
        check_range(self, 1, MAX_STEPS - 2, "depth")

    @property
    def name(self) -> str:
        changed = [
            f"{setting.name}={getattr(self, setting.name)}"
            for setting in fields(self)
            if getattr(self, setting.name) != setting.default
        ]
        return f"paper({', '.join(changed)})" if changed else "paper"

    def judge(self, batch: Batch) -> list[Verdict]:
        words = {t.word for pair in batch.pairs for sentence in pair for t in counted(sentence)}
        batch.graph.load(words, steps=self.depth + 1)
        evidence = WordEvidence(batch.graph, batch.analyzer.segment, self.depth)
        alignments = [Alignment(*pair, evidence, self.smoothing) for pair in batch.pairs]
        if batch.search:
            wanted = [each.questions() for each in alignments]
            answers = batch.search.cooccurrences([pair for pairs in wanted for pair in pairs])
            # Each sees only its own answers, so that no verdict depends on the rest of the batch.
            for alignment, pairs in zip(alignments, wanted, strict=True):
                alignment.revise({pair: answers[pair] for pair in pairs})
        return [self._verdict(alignment, batch) for alignment in alignments]

    def _verdict(self, alignment: Alignment, batch: Batch) -> Verdict:
        content = [
            (t, s)
            for t, s in zip(alignment.terms, alignment.steps, strict=True)
            if t.stop is Stop.NONE
        ]
        score = formulas.entailment(
            formulas.polarity(step.value for step in alignment.steps),
            formulas.similarity([step.value for _, step in content], self.floor),
        )
        gaps = []
        for term, step in content:
            if abs(step.value) < 1 and (failure := alignment.failures.get(term.word)):
                gaps.append(failure.gap(step.hypothesis))
            elif step.text is None:
                known = batch.graph.paths.knows(term.word)
                kind = GapKind.NOT_STATED if known else GapKind.UNKNOWN_WORD
                gaps.append(Gap(kind, step.hypothesis, "word"))
        label = formulas.result(score, self.threshold)
        return Verdict(label, score, Decider.FORMULA, tuple(alignment.steps), tuple(gaps))
