"""A DeBERTa layer in PyTorch, for a GPU and for fitting."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from yunhan.engine.hybrid.adapter import Adapter
from yunhan.engine.hybrid.deberta import PROJECTIONS, Affine, Array, Deberta, Layer

_ALL = slice(None)


class Projection(nn.Module):
    def __init__(self, affine: Affine) -> None:
        super().__init__()
        self.weight = nn.Buffer(torch.tensor(affine.weight.T).contiguous(), persistent=False)
        self.bias = nn.Buffer(torch.tensor(affine.bias), persistent=False)

    def forward(self, rows: Tensor) -> Tensor:
        return functional.linear(rows.to(self.weight.dtype), self.weight, self.bias)


class TorchLayer(nn.Module):
    """Works on the tokens of many pairs, end to end, so that nothing is padded."""

    def __init__(self, layer: Layer, epsilon: float) -> None:
        super().__init__()
        self.projections = nn.ModuleDict(
            {name: Projection(getattr(layer, name)) for name in PROJECTIONS}
        )
        self.position_queries = nn.Buffer(torch.tensor(layer.position_queries), persistent=False)
        self.position_keys = nn.Buffer(torch.tensor(layer.position_keys), persistent=False)
        self.mixed_norm = _norm(layer.mixed_norm, epsilon)
        self.output_norm = _norm(layer.output_norm, epsilon)

    def forward(
        self, hidden: Tensor, shapes: Sequence[tuple[int, int]], wanted: Tensor | slice = _ALL
    ) -> Tensor:
        """The `wanted` tokens. `shapes` has the pairs and the length of each run of one length."""
        project = self.projections
        runs = project["attend"](hidden).split([pairs * length for pairs, length in shapes])
        attended = [self._attend(run, *shape) for run, shape in zip(runs, shapes, strict=True)]
        hidden = self.mixed_norm(hidden[wanted] + project["mix"](torch.cat(attended)[wanted]))
        wide = functional.gelu(project["widen"](hidden))
        output: Tensor = self.output_norm(hidden + project["narrow"](wide))
        return output

    def _attend(self, run: Tensor, pairs: int, length: int) -> Tensor:
        heads, size, distances = self.position_keys.shape
        parts = run.view(pairs, length, 3, heads, size).permute(2, 3, 0, 1, 4)
        query, key, value = parts.to(torch.float32, memory_format=torch.contiguous_format)
        near = slice(distances // 2 + 1 - length, distances // 2 + length)
        places = torch.arange(length, device=run.device)
        index = (places[:, None] - places + length - 1).expand(heads, pairs, -1, -1)
        wide = (heads, pairs, length, -1)
        to_position = (query.flatten(1, 2) @ self.position_keys[..., near]).view(wide)
        from_position = (key.flatten(1, 2) @ self.position_queries[..., near]).view(wide)
        scores = (
            query @ key.mT + to_position.gather(-1, index) + from_position.gather(-1, index.mT).mT
        )
        attended: Tensor = (scores / (3 * size) ** 0.5).softmax(-1) @ value
        return attended.to(run.dtype).permute(1, 2, 0, 3).reshape(pairs * length, -1)


class TorchStack:
    def __init__(self, network: Deberta, adapter: Adapter, device: str) -> None:
        self._device = device
        self.layers = [
            TorchLayer(adapter.apply(number, network.layer(number)), network.epsilon).to(device)
            for number in range(network.depth)
        ]

    def advance(self, number: int, runs: list[Array]) -> list[Array]:
        shapes = [(run.shape[0], run.shape[1]) for run in runs]
        tokens = np.concatenate([run.reshape(-1, run.shape[2]) for run in runs])
        with torch.inference_mode():
            hidden = self.layers[number](torch.from_numpy(tokens).to(self._device), shapes).cpu()
        parts = hidden.split([pairs * length for pairs, length in shapes])
        return [part.numpy().reshape(run.shape) for part, run in zip(parts, runs, strict=True)]


def _norm(affine: Affine, epsilon: float) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(affine.weight), epsilon).requires_grad_(False)
    norm.load_state_dict({"weight": torch.tensor(affine.weight), "bias": torch.tensor(affine.bias)})
    return norm
