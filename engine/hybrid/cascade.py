"""The default encoder with its adapter, run layer by layer until each pair is settled."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.hybrid.adapter import Adapter
from yunhan.engine.hybrid.deberta import Array, Deberta
from yunhan.engine.hybrid.encoder import Stack, as_text, gpu

# A pair leaves at an exit whose likeliest label leads the next by this much.
LEAD = 0.8
_RUN_TOKENS = 512


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        added = self._tokenizer.get_added_tokens_decoder().values()
        self._markers = [token.content for token in added if token.special]

    def __call__(self, text: str, hypothesis: str) -> list[int]:
        first, second = as_text(text, self._markers), as_text(hypothesis, self._markers)
        return list(self._tokenizer.encode(first, second).ids)


class Cascade:
    def __init__(self, folder: Path, adapter: Adapter, stack: Stack | None = None) -> None:
        self._network = Deberta(folder)
        self._stack = stack or _fastest(self._network, adapter)
        self._tokens = Tokens(folder)
        middle = map(adapter.exit, range(self._network.depth - 1))
        self._exits = [*middle, self._network.classifier()]
        self.limit = self._network.limit

    def length(self, text: str, hypothesis: str) -> int:
        return len(self._tokens(text, hypothesis))

    def shares(self, pairs: Sequence[tuple[str, str]]) -> Array:
        return self.trace(pairs, LEAD)[:, -1]

    def trace(self, pairs: Sequence[tuple[str, str]], lead: float) -> Array:
        """Probabilities by pair and layer: those of the last exit that the pair has reached."""
        tokens = [self._tokens(*pair) for pair in pairs]
        trace = np.zeros((len(pairs), len(self._exits), len(THREE_WAY)), np.float32)
        rows = [np.array(run) for run in _runs(list(map(len, tokens)))]
        runs = [self._network.embed(np.array([tokens[row] for row in run])) for run in rows]
        # A layer at a time, so that its weights stay in the processor's cache.
        for number, exit in enumerate(self._exits):
            runs = self._stack.advance(number, runs) if runs else []
            if exit:
                going = []
                for run, hidden in zip(rows, runs, strict=True):
                    trace[run, number:] = (shares := exit.shares(hidden))[:, None]
                    if (unsure := leads(shares) < lead).any():
                        going.append((run[unsure], hidden[unsure]))
                rows, runs = [run for run, _ in going], [hidden for _, hidden in going]
        return trace


def leads(shares: Array) -> Array:
    ranked = np.sort(shares)
    return ranked[..., -1] - ranked[..., -2]


def _runs(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Rows of exactly one length, so that nothing is padded."""
    ordered = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(ordered, lengths.__getitem__):
        rows, size = list(group), max(1, _RUN_TOKENS // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _fastest(network: Deberta, adapter: Adapter) -> Stack:
    if device := gpu():
        from yunhan.engine.hybrid.torch_layer import TorchStack

        return TorchStack(network, adapter, device)
    from yunhan.engine.hybrid.onnx_stack import OnnxStack

    return OnnxStack(network, adapter)
