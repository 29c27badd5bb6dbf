"""The numbers by which spaCy's networks know a word."""

import json
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from yunhan.engine.analysis.compiled.arrays import Keys

NAMES = ("ORTH", "NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE")

_MURMUR = 0xC6A4A7935BD1E995
_64_BITS = 2**64 - 1


class Attributes:
    def __init__(self, folder: Path) -> None:
        strings = json.loads((folder / "strings.json").read_text("utf-8"))
        self._norms: dict[str, str] = strings["norms"]
        self._symbols: dict[str, int] = strings["symbols"]  # numbered, where others are hashed

    def of(self, word: str) -> list[int]:
        """A number for each of `NAMES`. No token is a space, or is followed by one."""
        strings = word, self._norms.get(word) or word.lower(), word[0], word[-3:], _shape(word)
        return [*(self._symbols.get(each) or _hash(each) for each in strings), 0, 0]


def _shape(word: str) -> str:
    """`Xxxxx` for Apple: each character's class, with runs cut at four."""
    if len(word) >= 100:
        return "LONG"
    classes = ("xX"[c.isupper()] if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return "".join(["".join(run)[:4] for _, run in groupby(classes)])


@lru_cache(maxsize=4096)
def _hash(string: str) -> int:
    """MurmurHash64A with seed 1. Its one Python binding is spaCy's, which is slow to import."""
    data = string.encode(errors="surrogatepass")
    state = 1 ^ (len(data) * _MURMUR & _64_BITS)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * _MURMUR & _64_BITS
            block = (block ^ block >> 47) * _MURMUR & _64_BITS
        state = (state ^ block) * _MURMUR & _64_BITS
    state = (state ^ state >> 47) * _MURMUR & _64_BITS
    return state ^ state >> 47


def embedding_rows(numbers: Keys, seeds: Keys) -> Keys:
    """Four 32-bit hashes of each number, by MurmurHash3. A word's embedding sums their rows."""
    mixed = numbers * np.uint64(0x87C37B91114253D5)
    mixed = (mixed << np.uint64(31) | mixed >> np.uint64(33)) * np.uint64(0x4CF5AD432745937F)
    salt = seeds ^ np.uint64(8)
    first = (mixed ^ salt) + salt
    halves = np.stack([first, first + salt], axis=-1)
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        halves = (halves ^ halves >> np.uint64(33)) * np.uint64(factor)
    halves ^= halves >> np.uint64(33)
    halves[..., 0] += halves[..., 1]
    halves[..., 1] += halves[..., 0]
    return np.concatenate([halves & np.uint64(2**32 - 1), halves >> np.uint64(32)], axis=-1)
