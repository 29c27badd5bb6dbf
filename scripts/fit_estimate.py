"""Refit the lexical model's estimate on the tuning rows.

python -m scripts.fit_estimate DATA_FOLDER
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from benchmarks.corpora import tuning
from benchmarks.scratch import home
from yunhan import Engine
from yunhan.engine.batching import batches
from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.lexical.cases import try_cases
from yunhan.engine.lexical.estimate import WEIGHTS
from yunhan.engine.lexical.features import Features, describe
from yunhan.engine.pipeline import Pipeline
from yunhan.loaders.labels import Label

# How many times each row counts. The small sets teach what a flaw in a near-proof means.
CORPORA = {
    "ocnli": 1,
    "cnli": 1,
    "diagnostics": 3,
    "hans": 3,
    "numerical": 2,
    "logic": 2,
    "everyday": 6,
    "tuning_everyday": 6,
    "tuning_reworded": 6,
    "tuning_paraphrased": 3,
}
_RAREST = 4  # rows that a piece of wording must be in
_HIDDEN = 24
_NETWORKS = 4  # averaged, as one wider layer

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Row:
    corpus: str
    text: str
    gold: int
    proof: Label | None
    mismatch: bool
    features: Features


def read_rows(data: Path, pipeline: Pipeline) -> Iterator[Row]:
    for corpus in CORPORA:
        pairs = sorted(tuning(data, corpus), key=lambda pair: pair.text)
        golds = iter(pairs)
        for batch in batches((pair.text, pair.hypothesis) for pair in pairs):
            cases = try_cases(pipeline.analyse(batch))
            for case, pair in zip(cases, golds, strict=False):
                features = describe(case.meanings, case.given, case.wanted, case.outcome)
                gold = THREE_WAY.index(pair.label)
                yield Row(corpus, pair.text, gold, case.outcome.label, case.mismatch, features)
        print(f"read {corpus}: {len(pairs):,} pairs", flush=True)


def fit(rows: Sequence[Row]) -> dict[str, NDArray[np.generic]]:
    unproved = [row for row in rows if not row.proof]
    gold = np.array([row.gold for row in unproved])
    weights = np.array([CORPORA[row.corpus] for row in unproved], dtype=float)
    texts = [row.text for row in unproved]
    folds = list(GroupKFold(8, shuffle=True, random_state=0).split(gold, gold, texts))
    vocabulary, wording, scores = _fit_wording(unproved, gold, folds)
    inputs = np.hstack([np.array([row.features.measures for row in unproved]), scores])
    training, check = folds[0]
    hidden, hidden_bias, output, output_bias = _fit_network(
        inputs[training], gold[training], weights[training]
    )

    logits = np.maximum(inputs[check] @ hidden + hidden_bias, 0) @ output + output_bias
    sharpness = minimize_scalar(
        lambda t: -log_softmax(logits * t, axis=1)[np.arange(len(check)), gold[check]].mean(),
        bounds=(0.2, 3),
    ).x
    logits[[unproved[i].mismatch for i in check], 0] = -np.inf
    for corpus in CORPORA:
        chosen = [unproved[i].corpus == corpus for i in check]
        if any(chosen):
            accuracy = (logits.argmax(axis=1) == gold[check])[chosen].mean()
            print(f"{corpus}: {accuracy:.1%} of {sum(chosen):,} unproved rows kept for checking")
    return {
        "vocabulary": np.array(vocabulary),
        "wording": wording.astype(np.float16),
        "hidden": hidden.astype(np.float32),
        "hidden_bias": hidden_bias.astype(np.float32),
        "output": (output * sharpness).astype(np.float32),
        "output_bias": (output_bias * sharpness).astype(np.float32),
        "proofs": _proof_reliability(rows),
    }


def _fit_wording(
    rows: Sequence[Row], gold: NDArray[np.int_], folds: list[tuple[NDArray[np.int_], ...]]
) -> tuple[list[str], Array, Array]:
    """Its weights, and each row's score from a model that has not seen that row's text."""
    counts = Counter(each for row in rows for each in row.features.wording)
    vocabulary = sorted(each for each, count in counts.items() if count >= _RAREST)
    column = {each: index for index, each in enumerate(vocabulary)}
    cells = [
        (i, column[each])
        for i, row in enumerate(rows)
        for each in row.features.wording
        if each in column
    ]
    matrix = csr_matrix(
        (np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(rows), len(vocabulary))
    )

    def weights(chosen: NDArray[np.int_]) -> Array:
        return LogisticRegression(C=0.06, max_iter=200).fit(matrix[chosen], gold[chosen]).coef_.T

    scores = np.zeros((len(rows), len(THREE_WAY)))
    for training, held in folds:
        scores[held] = matrix[held] @ weights(training)
    return vocabulary, weights(np.arange(len(rows))), scores


def _fit_network(inputs: Array, gold: NDArray[np.int_], weights: Array) -> tuple[Array, ...]:
    mean, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.2)
    networks = [
        MLPClassifier((_HIDDEN,), alpha=0.8, tol=1e-3, n_iter_no_change=4, random_state=seed).fit(
            (inputs - mean) / spread, gold, sample_weight=weights
        )
        for seed in range(_NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    hidden_bias = np.hstack([network.intercepts_[0] for network in networks]) - mean @ hidden
    output = np.vstack([network.coefs_[1] for network in networks]) / _NETWORKS
    return hidden, hidden_bias, output, np.mean([n.intercepts_[1] for n in networks], axis=0)


def _proof_reliability(rows: Sequence[Row]) -> Array:
    """Each corpus has the same say, so that the largest one's noise does not stand for all."""
    table = np.zeros((2, len(THREE_WAY)))
    sizes = Counter(row.corpus for row in rows if row.proof)
    for row in rows:
        if row.proof:
            table[THREE_WAY.index(row.proof), row.gold] += 1 / sizes[row.corpus]
    return table / table.sum(axis=1, keepdims=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with home():  # so that the user's own edits play no part
        rows = list(read_rows(data, Pipeline(Engine().settings)))
    np.savez_compressed(WEIGHTS, allow_pickle=False, **fit(rows))


if __name__ == "__main__":
    main()
