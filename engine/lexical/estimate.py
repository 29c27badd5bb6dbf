"""The calibrated estimate for a pair without a proof. `scripts/fit_estimate.py` fits it.

A linear model scores the wording. One hidden layer weighs those scores with the alignment.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yunhan.engine import wordlists
from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.lexical.features import Features
from yunhan.loaders.labels import Label

WEIGHTS = wordlists.DATA / "estimate.npz"

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Estimator:
    vocabulary: dict[str, int]
    wording: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array
    proofs: Array  # how often each label was the true one, after each kind of proof

    def estimate(self, features: Features) -> dict[Label, float]:
        rows = [self.vocabulary[each] for each in features.wording if each in self.vocabulary]
        inputs = np.concatenate([features.measures, self.wording[rows].sum(axis=0)])
        hidden = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        logits = hidden @ self.output + self.output_bias
        odds = np.exp(logits - logits.max())
        return dict(zip(THREE_WAY, (odds / odds.sum()).tolist(), strict=True))

    def after_proof(self, label: Label) -> dict[Label, float]:
        return dict(zip(THREE_WAY, self.proofs[THREE_WAY.index(label)].tolist(), strict=True))


@cache
def load() -> Estimator:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        names = file["vocabulary"].tolist()
        arrays = {name: file[name].astype(np.float64) for name in file if name != "vocabulary"}
    return Estimator({name: row for row, name in enumerate(names)}, **arrays)
