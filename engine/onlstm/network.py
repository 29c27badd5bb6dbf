"""Zhong, Sun, Luo and Wang's network, formulas (7) to (21)."""

import torch
from torch import Tensor, nn

from yunhan.engine.onlstm.encoder import Encoder
from yunhan.engine.onlstm.examples import MATCHES, Inputs
from yunhan.engine.onlstm.settings import Architecture

_PIECE_WIDTH = 64


def attend(scores: Tensor, mask: Tensor) -> Tensor:
    """Softmax over the last axis, which gives padding no weight."""
    return scores.masked_fill(~mask[:, None], -torch.inf).softmax(-1)


def enhance(words: Tensor, attended: Tensor) -> Tensor:
    """Formulas (11), (12), (16) and (17)."""
    return torch.cat([words, attended, words - attended, words * attended], -1)


def project(words: Tensor, attended: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """A ReLU layer over `enhance`. The difference is linear, so it folds into the weights."""
    own, other, difference, product = weight.T.chunk(4)
    summed = torch.addmm(bias, words, own + difference).addmm_(attended, other - difference)
    return summed.addmm_(words * attended, product).relu_()


def pool(words: Tensor, mask: Tensor) -> Tensor:
    """Formulas (18) and (19): the maximum and the mean over a sentence's real words."""
    real = mask.to(words.dtype)
    mean = (real / real.sum(1, keepdim=True))[:, None] @ words
    return torch.cat([(words + real.log()[..., None]).max(1).values, mean[:, 0]], -1)


def pad(words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """Sentences that lie end to end as one row each, and which places hold a word."""
    places = torch.arange(int(lengths.max()))
    mask = places < lengths[:, None]
    sources = ((lengths.cumsum(0) - lengths)[:, None] + places) * mask
    rows = words.index_select(0, sources.flatten().to(words.device))
    return rows.view(*mask.shape, -1), mask.to(words.device)


class Network(nn.Module):
    def __init__(self, shape: Architecture, vector_width: int, pieces: int, labels: int) -> None:
        super().__init__()
        self.shape = shape
        width = 2 * shape.hidden
        given = vector_width + _PIECE_WIDTH * shape.pieces + MATCHES * shape.matching
        branches = 1 + shape.self_attention
        if shape.pieces:
            self.pieces = nn.EmbeddingBag(pieces + 1, _PIECE_WIDTH, padding_idx=0)
            nn.init.normal_(self.pieces.weight, std=0.1)
        self.dropout = nn.Dropout(shape.dropout)
        self.embed = nn.Linear(given, width)
        self.encoder = Encoder(width, shape.hidden, shape.ordered * shape.hidden // shape.chunk)
        if shape.self_attention:
            self.ws2 = nn.Linear(width, shape.hidden, bias=False)
            self.ws1 = nn.Linear(shape.hidden, shape.hops, bias=False)
        self.projections = nn.ModuleList(
            nn.Linear(4 * width, width) for _ in range(branches * shape.projection)
        )
        pooled = 4 * branches * (width if shape.projection else 4 * width)
        self.classify = nn.Sequential(  # formula (21)
            self.dropout, nn.Linear(pooled, width), nn.Tanh(),
            self.dropout, nn.Linear(width, width), nn.Tanh(),
            nn.Linear(width, labels),
        )  # fmt: skip

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        """The labels' logits, and each hypothesis word's attention over its text."""
        (text, in_text), (hypothesis, in_hypothesis) = self.encode(inputs)
        affinity = hypothesis @ text.mT  # formula (13)
        attention = attend(affinity, in_text)
        pooled: list[Tensor] = []
        for words, mask, crossed in (  # formulas (14) and (15)
            (text, in_text, attend(affinity.mT, in_hypothesis) @ hypothesis),
            (hypothesis, in_hypothesis, attention @ text),
        ):
            views = [crossed]
            if self.shape.self_attention:
                views.append(self.self_attend(words, mask))
            pooled += (pool(each, mask) for each in self.compare(words, views, mask))
        return self.classify(torch.cat(pooled, -1)), attention  # formula (20)

    def encode(self, inputs: Inputs) -> list[tuple[Tensor, Tensor]]:
        """The texts' states with their mask, then the hypotheses'."""
        states = self.encoder(self.words(inputs), inputs.lengths)
        sides = inputs.lengths.chunk(2)
        return list(map(pad, states.split([int(side.sum()) for side in sides]), sides))

    def words(self, inputs: Inputs) -> Tensor:
        parts = [inputs.vectors]
        if self.shape.pieces:
            parts.append(self.pieces(inputs.pieces))
        if self.shape.matching:
            parts.append(inputs.matches)
        # Part by part, so that no gradient is worked out for the fixed vectors.
        blocks = torch.split(self.embed.weight, [part.shape[1] for part in parts], 1)
        embedded: Tensor = self.embed.bias
        for part, block in zip(parts, blocks, strict=True):
            embedded = torch.addmm(embedded, part.to(block.dtype), block.T)
        return self.dropout.forward(embedded)

    def compare(self, words: Tensor, views: list[Tensor], mask: Tensor) -> list[Tensor]:
        """The words enhanced by each view of them, and then projected if the shape says so."""
        if not self.shape.projection:
            return [enhance(words, view) for view in views]
        # The costliest layer, so it skips the padding.
        places, lengths = mask.flatten().nonzero()[:, 0], mask.sum(1).cpu()
        real, *seen = (rows.flatten(0, 1).index_select(0, places) for rows in (words, *views))
        return [
            pad(project(real, view, *layer.parameters()), lengths)[0]
            for view, layer in zip(seen, self.projections, strict=True)
        ]

    def self_attend(self, words: Tensor, mask: Tensor) -> Tensor:
        """Formulas (7) to (10). They give a vector per hop, which Uᵀ maps back to the words."""
        u = attend(self.ws1(self.ws2(words).tanh()).mT, mask)
        return u.mT @ (u @ words)
