"""The weights of a DeBERTa-v3 classifier, as arrays."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from yunhan.engine.hybrid.labels import label_order

Array = NDArray[np.float32]
PROJECTIONS = ("attend", "mix", "widen", "narrow")


@dataclass(frozen=True, slots=True)
class Affine:
    """A projection, whose weight is inputs by outputs, or the scale and shift of a layer norm."""

    weight: Array
    bias: Array

    def __call__(self, rows: Array) -> Array:
        """NumPy multiplies a stack matrix by matrix, so no pair's rounding depends on another."""
        return rows @ self.weight + self.bias


@dataclass(frozen=True, slots=True)
class Layer:
    attend: Affine  # queries, keys and values, side by side
    mix: Affine
    mixed_norm: Affine
    widen: Affine
    narrow: Affine
    output_norm: Affine
    # Heads by features by distance, from 1 - limit to limit - 1. They depend on no input.
    position_queries: Array
    position_keys: Array


@dataclass(frozen=True, slots=True)
class Classifier:
    """The encoder's own, over the first token of its last layer."""

    pooler: Affine
    outer: Affine  # in the order of THREE_WAY

    def shares(self, hidden: Array) -> Array:
        pooled = self.pooler(hidden[:, :1])
        gelu = (
            pooled * (1 + np.tanh(0.7978846 * (pooled + 0.044715 * pooled * pooled * pooled))) / 2
        )
        return softmax(self.outer(gelu)[:, 0])


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    shares: Array = odds / odds.sum(-1, keepdims=True)
    return shares


class Deberta:
    """Reads each part when it is asked for, so that the whole is never in memory."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "model.safetensors"
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.depth: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.width: int = config["hidden_size"]
        self.limit: int = config["max_position_embeddings"]
        self.epsilon: float = config["layer_norm_eps"]
        self._buckets: int = config["position_buckets"]
        self._labels = {int(row): name for row, name in config["id2label"].items()}

    def embed(self, tokens: NDArray[np.int64]) -> Array:
        distinct, places = np.unique(tokens, return_inverse=True)
        with safe_open(self._file, "numpy") as file:
            table = file.get_slice("deberta.embeddings.word_embeddings.weight")
            rows = np.concatenate([table[token : token + 1] for token in distinct.tolist()])
        embedded = self._normalise(rows.astype(np.float32), "deberta.embeddings.LayerNorm")
        return embedded[places.reshape(tokens.shape)]

    def layer(self, number: int) -> Layer:
        prefix = f"deberta.encoder.layer.{number}"
        query, key, value = (
            self.affine(f"{prefix}.attention.self.{name}_proj")
            for name in ("query", "key", "value")
        )
        return Layer(
            Affine(
                np.hstack([query.weight, key.weight, value.weight]),
                np.hstack([query.bias, key.bias, value.bias]),
            ),
            self.affine(f"{prefix}.attention.output.dense"),
            self.affine(f"{prefix}.attention.output.LayerNorm"),
            self.affine(f"{prefix}.intermediate.dense"),
            self.affine(f"{prefix}.output.dense"),
            self.affine(f"{prefix}.output.LayerNorm"),
            self._by_distance(query),
            self._by_distance(key),
        )

    def classifier(self) -> Classifier:
        outer, order = self.affine("classifier"), label_order(self._labels)
        return Classifier(
            self.affine("pooler.dense"), Affine(outer.weight[:, order], outer.bias[order])
        )

    def affine(self, name: str) -> Affine:
        return Affine(self._read(f"{name}.weight").T, self._read(f"{name}.bias"))

    def _by_distance(self, projection: Affine) -> Array:
        """Distances share a bucket on a logarithmic scale, once past half the buckets."""
        distances = np.arange(1 - self.limit, self.limit)
        middle = self._buckets // 2
        beyond = np.log(np.maximum(abs(distances), middle) / middle)
        far = np.ceil(beyond / np.log((self.limit - 1) / middle) * (middle - 1)) + middle
        buckets = np.where(abs(distances) <= middle, distances, far * np.sign(distances))
        rows = np.clip(buckets.astype(int) + self._buckets, 0, 2 * self._buckets - 1)
        projected = projection(self._positions)[rows]
        return np.ascontiguousarray(projected.T).reshape(self.heads, -1, len(rows))

    @cached_property
    def _positions(self) -> Array:
        table = self._read("deberta.encoder.rel_embeddings.weight")
        return self._normalise(table, "deberta.encoder.LayerNorm")

    def _normalise(self, rows: Array, name: str) -> Array:
        norm = self.affine(name)
        spread = np.sqrt(rows.var(-1, keepdims=True) + self.epsilon)
        normal: Array = (rows - rows.mean(-1, keepdims=True)) / spread * norm.weight + norm.bias
        return normal

    def _read(self, name: str) -> Array:
        with safe_open(self._file, "numpy") as file:
            return np.asarray(file.get_tensor(name), np.float32)
