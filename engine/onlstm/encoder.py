"""The encoding layer: a bidirectional LSTM with ordered neurons."""

import torch
from torch import Tensor, nn


def master_gates(logits: Tensor) -> tuple[Tensor, Tensor]:
    """Formulas (4) to (6): softmax, summed rightwards to forget and leftwards to take in."""
    shares = torch.unflatten(logits, -1, (2, -1, 1)).softmax(-2)
    rightwards = shares.cumsum(-2)
    return rightwards.select(-3, 0), (1 - rightwards + shares).select(-3, 1)


def cell(logits: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
    """One step's output and memory.

    `logits` holds the forget, input and output gates, the candidate, and any master gates.
    """
    size = memory.shape[-1]
    gates, fresh, masters = torch.split(logits, [3 * size, size, logits.shape[-1] - 4 * size], -1)
    forget, admit, output = gates.sigmoid().chunk(3, -1)
    if masters.shape[-1]:
        master_forget, master_admit = master_gates(masters)
        both = master_forget * master_admit
        levels = (both.shape[-2], -1)
        forget = torch.addcmul(
            master_forget - both, torch.unflatten(forget, -1, levels), both
        ).flatten(-2)
        admit = torch.addcmul(
            master_admit - both, torch.unflatten(admit, -1, levels), both
        ).flatten(-2)
    memory = torch.addcmul(forget * memory, admit, fresh.contiguous().tanh())
    return output * memory.tanh(), memory


class Encoder(nn.Module):
    """With no levels, a plain LSTM."""

    def __init__(self, width: int, hidden: int, levels: int) -> None:
        super().__init__()

        def weights(rows: int) -> nn.Parameter:
            drawn = torch.empty(2, rows, 4 * hidden + 2 * levels)
            return nn.Parameter(drawn.uniform_(-(hidden**-0.5), hidden**-0.5))

        self.input, self.recurrent, self.bias = weights(width), weights(hidden), weights(1)

    def forward(self, words: Tensor, lengths: Tensor) -> Tensor:
        """A state for each word. `words` holds the sentences end to end, with no padding.

        Each step serves both directions of every sentence that is still running, longest first.
        """
        ordered, order = lengths.sort(descending=True, stable=True)
        running = torch.arange(int(ordered[0]))[:, None] < ordered
        step, sentence = running.nonzero(as_tuple=True)
        end = lengths.cumsum(0)[order][sentence]
        reading = torch.stack([end - ordered[sentence] + step, end - 1 - step]).to(words.device)
        read = words.index_select(0, reading.flatten()).view(2, *words.shape)
        driven = torch.baddbmm(self.bias, read, self.input)
        state = memory = words.new_zeros(2, len(lengths), self.recurrent.shape[1])
        states = []
        for logits in torch.split(driven, running.sum(1).tolist(), 1):
            if (count := logits.shape[1]) < state.shape[1]:
                state, memory = state[:, :count], memory[:, :count]
            state, memory = cell(torch.baddbmm(logits, state, self.recurrent), memory)
            states.append(state)
        directions = zip(torch.cat(states, 1), reading.argsort(1), strict=True)
        return torch.cat([each.index_select(0, places) for each, places in directions], -1)
