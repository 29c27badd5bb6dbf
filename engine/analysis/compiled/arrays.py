"""Weights on disk, and rows found by key."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Keys: TypeAlias = NDArray[np.uint64]
Indices: TypeAlias = NDArray[np.intp]


def save(folder: Path, **arrays: Any) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load(folder: Path, name: str) -> NDArray[Any]:
    # As a plain array: every operation on a memmap passes through Python.
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


class Table:
    """A row of values for each 64-bit key, and zeros for any other."""

    def __init__(self, folder: Path) -> None:
        self._keys: Keys = load(folder, "keys")
        self._values = load(folder, "values")

    @staticmethod
    def save(folder: Path, keys: Keys, values: NDArray[Any]) -> None:
        order = keys.argsort()
        save(folder, keys=keys[order], values=np.concatenate([values[order], values[:1] * 0]))

    def __getitem__(self, keys: Keys) -> NDArray[Any]:
        # In order, the search reads each part of the table once.
        distinct, places = np.unique(keys, return_inverse=True)
        rows = self._keys.searchsorted(distinct)
        rows[self._keys.take(rows, mode="clip") != distinct] = len(self._keys)
        return self._values.take(rows, axis=0).take(places.reshape(keys.shape), axis=0)
