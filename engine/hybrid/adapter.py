"""The weights that were fitted over the default encoder. `scripts/hybrid/` makes them."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from yunhan.engine import wordlists
from yunhan.engine.hybrid.deberta import PROJECTIONS, Affine, Array, Layer, softmax

WEIGHTS = wordlists.DATA / "hybrid" / "adapter.npz"


@dataclass(frozen=True, slots=True)
class Exit:
    """A classifier over a middle layer: it scores each token, and pools by maximum and mean."""

    inner: Affine
    outer: Affine

    def shares(self, hidden: Array) -> Array:
        found = np.maximum(self.inner(hidden), 0)
        pooled = np.concatenate([found.max(1, keepdims=True), found.mean(1, keepdims=True)], -1)
        return softmax(self.outer(pooled)[:, 0])


@dataclass(frozen=True)
class Adapter:
    arrays: Mapping[str, Array]
    encoder: str  # the digest of the weights that it was fitted over
    digest: str  # its own

    def suits(self, folder: Path) -> bool:
        files = folder / "model.safetensors", folder / "tokenizer.json"
        return all(map(Path.is_file, files)) and digest(files[0]) == self.encoder

    def apply(self, number: int, layer: Layer) -> Layer:
        changed: dict[str, Any] = {}
        for name in PROJECTIONS:
            if (down := self.arrays.get(f"{number}.{name}.down")) is not None:
                frozen: Affine = getattr(layer, name)
                weight = frozen.weight + down @ self.arrays[f"{number}.{name}.up"]
                changed[name] = Affine(weight, frozen.bias)
        return replace(layer, **changed)

    def ranges(self, number: int) -> dict[str, Array]:
        """The centre and spread of each feature that enters a projection."""
        return {name: self.arrays[f"{number}.{name}.range"] for name in PROJECTIONS[:-1]}

    def exit(self, number: int) -> Exit | None:
        if f"{number}.inner.weight" not in self.arrays:
            return None
        inner, outer = (
            Affine(self.arrays[f"{number}.{part}.weight"], self.arrays[f"{number}.{part}.bias"])
            for part in ("inner", "outer")
        )
        return Exit(inner, outer)


def load(path: Path = WEIGHTS) -> Adapter:
    with np.load(path, allow_pickle=False) as file:
        arrays = {name: file[name].astype(np.float32) for name in file if name != "encoder"}
        return Adapter(arrays, str(file["encoder"]), digest(path))


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
