"""Fit the blend on the validation rows, and show what early exits and the veto cost there.

    python -m scripts.hybrid.calibrate DATA WORK

The encoder's outputs are kept in WORK, so a run after a change to the lexical model is quick.
"""

import json
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.scratch import home
from scripts.hybrid.rows import SETS, allowed, split
from yunhan import Engine
from yunhan.engine.batching import batches
from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.hybrid import adapter, blend
from yunhan.engine.hybrid.cascade import LEAD, Cascade, leads
from yunhan.engine.hybrid.encoder import default_folder
from yunhan.engine.hybrid.model import conclude
from yunhan.engine.lexical.model import Assessment, LexicalModel
from yunhan.engine.pipeline import Pipeline
from yunhan.kb.spelling import normalise

# The lexical estimate was fitted on these rows too, so it looks better here than it is.
_DISCOUNT = 1 / 3


@dataclass(frozen=True)
class Sample:
    name: str
    allowed: np.ndarray  # by pair and label
    trace: np.ndarray  # by pair, layer and label
    assessments: list[Assessment]

    def exits(self, lead: float) -> tuple[np.ndarray, np.ndarray]:
        """Each pair's probabilities where it would leave, and the layers that it would run."""
        settled = leads(self.trace) >= lead
        settled[:, -1] = True
        layers = settled.argmax(axis=1)
        return self.trace[np.arange(len(layers)), layers], layers + 1

    def accuracy(self, choices: list[int] | np.ndarray) -> float:
        return self.allowed[np.arange(len(choices)), choices].mean()

    def unproved(self) -> np.ndarray:
        return np.array([not each.verdict.proved for each in self.assessments])


def read_samples(data: Path, work: Path, pipeline: Pipeline) -> list[Sample]:
    fitted, cascade, samples = adapter.load(), None, []
    for name in SETS:
        rows = split(data, name)[1]
        pairs = [(normalise(row.text), normalise(row.hypothesis)) for row in rows]
        kept = work / f"{name}-{len(rows)}-{fitted.digest[:12]}.npy"
        if not kept.exists():
            cascade = cascade or Cascade(default_folder(), fitted)
            np.save(kept, np.concatenate([cascade.trace(part, np.inf) for part in batches(pairs)]))
        assessments = [
            each
            for part in batches(pairs)
            for each in LexicalModel().assess(pipeline.analyse(part))
        ]
        gold = np.array([allowed(name, row) for row in rows])
        samples.append(Sample(name, gold, np.load(kept), assessments))
    return samples


def fit(samples: list[Sample]) -> blend.Blend:
    gold = np.concatenate([sample.allowed[sample.unproved()] for sample in samples])
    evidence = np.array(
        [
            blend.evidence(shares, assessment)
            for sample in samples
            for shares, assessment in zip(sample.exits(LEAD)[0], sample.assessments, strict=True)
            if not assessment.verdict.proved
        ]
    )

    def loss(weights: list[float]) -> float:
        return -np.log((blend.Blend(*weights).shares(evidence) * gold).sum(axis=1)).mean()

    alignment = _DISCOUNT * minimize(loss, [1, 0, 0], bounds=[(0, None)] * 3).x[1]
    encoder, mismatch = minimize(
        lambda rest: loss([rest[0], alignment, rest[1]]), [1, 0], bounds=[(0, None)] * 2
    ).x
    return blend.Blend(*(round(float(each), 3) for each in (encoder, alignment, mismatch)))


def report(samples: list[Sample], weights: blend.Blend) -> None:
    def row(title: str, cells: list[str]) -> None:
        print(f"| {title} | {' | '.join(cells)} |")

    def judged(sample: Sample, *, veto: bool) -> float:
        verdicts = [
            each.verdict
            if each.verdict.proved
            else conclude(replace(each, mismatch=veto and each.mismatch), shares, weights)
            for each, shares in zip(sample.assessments, sample.exits(LEAD)[0].tolist(), strict=True)
        ]
        return sample.accuracy([THREE_WAY.index(verdict.label) for verdict in verdicts])

    row("Accuracy (layers run)", [f"{each.name}, {len(each.allowed):,}" for each in samples])
    row("---", ["---:"] * len(samples))
    for lead in sorted({0.5, LEAD, np.inf}):
        exits = [(sample, *sample.exits(lead)) for sample in samples]
        cells = [f"{s.accuracy(shares.argmax(1)):.1%} ({n.mean():.1f})" for s, shares, n in exits]
        row(f"encoder, leaving at a lead of {lead}", cells)
    row("with proofs and the alignment", [f"{judged(each, veto=False):.1%}" for each in samples])
    row("and the veto", [f"{judged(each, veto=True):.1%}" for each in samples])


def main(data: Path, work: Path) -> None:
    with home():  # so that the user's own edits play no part
        samples = read_samples(data, work, Pipeline(Engine().settings))
    weights = fit(samples)
    blend.WEIGHTS.write_text(json.dumps(asdict(weights), indent=2) + "\n", encoding="utf-8")
    report(samples, weights)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
