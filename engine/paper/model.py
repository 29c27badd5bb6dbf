"""Sections 3.2 to 4: from word evidence to a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.terms import Stop, Term
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.model import Batch
from yunhan.engine.paper import formulas
from yunhan.engine.paper.evidence import NOTHING, Search, WordEvidence
from yunhan.engine.verdict import Decider, Gap, GapKind, Step, Verdict
from yunhan.kb.errors import InputError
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
    search: Search | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if not (0 < self.threshold <= 1 and 0 <= self.floor <= 1):
            raise InputError(
                "the threshold must be above 0, the floor at least 0, and both at most 1"
            )
        if not 1 <= self.depth < MAX_STEPS - 1:
            raise InputError(f"the depth must be from 1 to {MAX_STEPS - 2}")

    @property
    def name(self) -> str:
        changed = [
            f"{setting.name}={getattr(self, setting.name)}"
            for setting in fields(self)
            if setting.compare and getattr(self, setting.name) != setting.default
        ]
        return f"paper({', '.join(changed)})" if changed else "paper"

    def judge(self, batch: Batch) -> list[Verdict]:
        words = {t.word for pair in batch.pairs for sentence in pair for t in _counted(sentence)}
        batch.graph.load(words, steps=self.depth + 1)
        evidence = WordEvidence(batch.graph, batch.analyzer.segment, self.depth)
        if self.search:
            evidence.ask(
                self.search,
                dict.fromkeys(
                    (t.word, h.word)
                    for text, hypothesis in batch.pairs
                    for h in _counted(hypothesis)
                    for t in _counted(text)
                ),
            )
        return [
            self._verdict(text, hypothesis, evidence, batch) for text, hypothesis in batch.pairs
        ]

    def _verdict(
        self, text: Sentence, hypothesis: Sentence, evidence: WordEvidence, batch: Batch
    ) -> Verdict:
        terms = _counted(hypothesis)
        # Terms alike in all that (8) looks at tie, and the first would win.
        candidates = {
            (t.word, t.negated, *(text.terms[i].word for i in t.arguments)): t
            for t in reversed(_counted(text))
        }
        in_order = sorted(candidates.values(), key=lambda term: term.span)
        steps = [self._step(text, hypothesis, term, in_order, evidence) for term in terms]
        content = [(t, step) for t, step in zip(terms, steps, strict=True) if t.stop is Stop.NONE]
        score = formulas.entailment(
            formulas.polarity(step.value for step in steps),
            formulas.similarity([step.value for _, step in content], self.floor),
        )
        knows = batch.graph.paths.knows
        gaps = tuple(
            Gap(GapKind.NOT_STATED if knows(t.word) else GapKind.UNKNOWN_WORD, s.hypothesis, "word")
            for t, s in content
            if s.text is None
        )
        label = formulas.result(score, self.threshold)
        return Verdict(label, score, Decider.FORMULA, tuple(steps), gaps)

    def _step(
        self,
        text: Sentence,
        hypothesis: Sentence,
        term: Term,
        candidates: Sequence[Term],
        evidence: WordEvidence,
    ) -> Step:
        """(8) and (9): the text's word that bears most on this one, and their joint polarity."""
        best, best_p, best_found, best_key = None, 0.0, NOTHING, (0.0, 0, False)
        for candidate in candidates:
            found = evidence.p(candidate.word, term.word)
            if not found.p:
                continue
            shared = sum(
                any(
                    evidence.p(text.terms[given].word, hypothesis.terms[wanted].word).p > 0
                    for given in candidate.arguments
                )
                for wanted in term.arguments
            )
            smoothed = self.smoothing and term.pos is Pos.VERB
            p = formulas.p_arg(found.p, shared, len(term.arguments)) if smoothed else found.p
            if (key := (abs(p), shared, candidate.negated == term.negated)) > best_key:
                best, best_p, best_found, best_key = candidate, p, found, key
        if best is None:
            return Step(hypothesis.mention(term.span), None, NOTHING.relation, NOTHING.rule, 0.0)
        sign = formulas.neg(best.negated) * formulas.neg(term.negated)
        rules = (
            [best_found.rule] + ["arguments"] * (best_p != best_found.p) + ["negation"] * (sign < 0)
        )
        return Step(
            hypothesis.mention(term.span),
            text.mention(best.span),
            str(best_found.relation),
            "+".join(rules),
            best_p * sign,
            best_found.path,
        )


def _counted(sentence: Sentence) -> list[Term]:
    return [term for term in sentence.terms if term.stop is not Stop.FULL]
