"""The network's shape and how it is trained. This module needs no torch."""

import math
from dataclasses import dataclass
from importlib.util import find_spec

from yunhan.engine.parameters import check_range
from yunhan.kb.errors import InputError, missing_extra


def require_torch() -> None:
    if not (find_spec("torch") and find_spec("safetensors")):
        raise missing_extra("an ON-LSTM model", "neural")


@dataclass(frozen=True, slots=True, kw_only=True)
class Architecture:
    hidden: int = 64  # neurons in each direction
    chunk: int = 4  # neurons that share a master gate
    hops: int = 8  # Lin's r: the rows of U in formula (7)
    dropout: float = 0.2
    ordered: bool = True  # False is the paper's ablation to a plain LSTM
    self_attention: bool = True  # False is its other ablation
    # The paper has none of these three.
    pieces: bool = True  # learn a vector for each frequent character and word
    matching: bool = True  # tell each word whether the other sentence has it
    projection: bool = True  # ESIM's layer between enhancement and pooling

    def __post_init__(self) -> None:
        check_range(self, 1, 2048, "hidden", "chunk", "hops")
        check_range(self, 0, 0.95, "dropout")
        if self.ordered and self.hidden % self.chunk:
            raise InputError(f"hidden must be a multiple of chunk, which is {self.chunk}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    architecture: Architecture = Architecture()
    batch_size: int = 64
    learning_rate: float = 2e-3
    averaging: float = 0.995  # the decay of a moving average of the weights; 0 keeps the latest
    epochs: int = 12  # at most
    patience: int = 2  # epochs without a better validation accuracy
    seed: int = 0

    def __post_init__(self) -> None:
        check_range(self, 1, math.inf, "batch_size", "epochs", "patience")
        check_range(self, 1e-9, 1, "learning_rate")
        check_range(self, 0, 0.9999, "averaging")
        check_range(self, 0, 2**31 - 1, "seed")


PRESETS = {
    "default": Recipe(),
    "paper": Recipe(
        architecture=Architecture(
            hidden=150, chunk=10, dropout=0.5, pieces=False, matching=False, projection=False
        ),
        batch_size=32,
        learning_rate=5e-5,
        averaging=0,
        epochs=64,
        patience=5,
    ),
}
