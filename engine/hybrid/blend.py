"""The encoder's probabilities, weighed with the alignment's and calibrated."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from yunhan.engine import wordlists
from yunhan.engine.evaluation import THREE_WAY, TWO_WAY
from yunhan.engine.hybrid.deberta import Array, softmax
from yunhan.engine.lexical.model import Assessment
from yunhan.loaders.labels import Label

WEIGHTS = wordlists.DATA / "hybrid" / "blend.json"
# Neither part is right often enough to be believed past these odds.
_LEAST_ENCODED, _LEAST_ALIGNED = 1e-4, 1e-2


@dataclass(frozen=True, slots=True)
class Blend:
    """A weight for each row of `evidence`."""

    encoder: float
    alignment: float
    mismatch: float

    def shares(self, evidence: Array) -> Array:
        return softmax(np.array([self.encoder, self.alignment, self.mismatch]) @ evidence)


def evidence(encoded: Sequence[float], assessment: Assessment) -> Array:
    """What each source says for each label of `THREE_WAY`, as a logarithm."""
    aligned: Mapping[Label, float] = assessment.verdict.probabilities or {}
    estimate = np.array([aligned[label] for label in THREE_WAY]) + _LEAST_ALIGNED
    if len(encoded) == len(TWO_WAY):  # only the alignment can tell contradiction from neutral
        encoded = [encoded[0], *(encoded[1] * estimate[1:] / estimate[1:].sum())]
    against = [-float(assessment.mismatch and label is Label.ENTAILMENT) for label in THREE_WAY]
    return np.array([np.log(np.add(encoded, _LEAST_ENCODED)), np.log(estimate), against])


@cache
def load() -> Blend:
    return Blend(**json.loads(WEIGHTS.read_text(encoding="utf-8")))
