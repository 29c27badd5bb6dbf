"""Fit low-rank adapters and early exits over the frozen encoder.

    python -m scripts.hybrid.adapt DATA WORK

Writes WORK/adapter.pt as it goes, and resumes from it.
"""

import random
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from scripts.hybrid.rows import SETS, allowed, split
from yunhan.engine.hybrid.cascade import Tokens
from yunhan.engine.hybrid.deberta import Deberta
from yunhan.engine.hybrid.encoder import default_folder
from yunhan.engine.hybrid.torch_layer import Projection, TorchLayer
from yunhan.kb.folders import replacing
from yunhan.kb.spelling import normalise

RANK = 16
SCALE = 2.0
FROZEN = 3  # layers at the bottom, which the backward pass then skips
EXITS = {7: 0.2, 8: 0.3, 9: 0.3, 10: 0.3}  # depth, and its share of the loss
HEAD_WIDTH = 128
RUN_PAIRS = 8
STEP_TOKENS = 850


@dataclass(frozen=True, slots=True)
class Example:
    tokens: list[int]
    allowed: tuple[bool, ...]  # in the order of THREE_WAY


class Adapted(nn.Module):
    def __init__(self, frozen: Projection) -> None:
        super().__init__()
        outputs, inputs = frozen.weight.shape
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(inputs, RANK) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(RANK, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.bfloat16()
        return self.frozen(rows).addmm_(rows @ self.down.bfloat16(), SCALE * self.up.bfloat16())


class Student(nn.Module):
    def __init__(self, encoder: Deberta) -> None:
        super().__init__()
        self.encoder = encoder
        self.layers = nn.ModuleList(
            TorchLayer(encoder.layer(number), encoder.epsilon) for number in range(encoder.depth)
        )
        for number, layer in enumerate(self.layers):
            for name, projection in layer.projections.bfloat16().items():
                layer.projections[name] = Adapted(projection) if number >= FROZEN else projection
        self.exits = nn.ModuleDict({str(depth): Head(encoder.width) for depth in EXITS})
        own = encoder.classifier()
        self.last = nn.Sequential(Projection(own.pooler), nn.GELU(), Projection(own.outer))

    def forward(self, runs: list[list[Example]]) -> Tensor:
        """Logits, by exit and pair."""
        shapes = [(len(run), len(run[0].tokens)) for run in runs]
        tokens = [token for run in runs for example in run for token in example.tokens]
        hidden = torch.from_numpy(self.encoder.embed(np.array(tokens)))
        lengths = torch.tensor([len(example.tokens) for run in runs for example in run])
        starts = lengths.cumsum(0) - lengths
        logits = []
        for depth, layer in enumerate(self.layers[:-1], 1):
            hidden = layer(hidden, shapes)
            if depth in EXITS:
                logits.append(self.exits[str(depth)](hidden, shapes))
        first = self.layers[-1](hidden, shapes, starts)
        return torch.stack([*logits, self.last(first)])


class Head(nn.Module):
    """Scores tokens and then pools: below the top two layers, [CLS] knows nothing of the pair."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner, self.outer = nn.Linear(width, HEAD_WIDTH), nn.Linear(2 * HEAD_WIDTH, 3)
        nn.init.zeros_(self.outer.weight)  # so that a new head sends no noise into the adapters

    def forward(self, hidden: Tensor, shapes: list[tuple[int, int]]) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            found = self.inner(hidden).relu()
        runs = found.float().split([pairs * length for pairs, length in shapes])
        runs = [run.unflatten(0, shape) for run, shape in zip(runs, shapes, strict=True)]
        return self.outer(torch.cat([torch.hstack([run.amax(1), run.mean(1)]) for run in runs]))


def loss(logits: Tensor, gold: Tensor) -> Tensor:
    """The last layer learns from the labels, and each exit also from the last layer."""
    logs = logits.log_softmax(-1)
    wrong = -logs.masked_fill(~gold, -torch.inf).logsumexp(-1).mean(-1)
    unlike = -(logs[-1].detach().exp() * logs[:-1]).sum(-1).mean(-1)
    return wrong[-1] + torch.tensor(list(EXITS.values())) @ (wrong[:-1] + unlike) / 2


def steps(examples: list[Example], chance: random.Random) -> list[list[list[Example]]]:
    """Each step is a few runs of pairs, and the pairs of a run have one length."""
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.tokens)].append(example)
    runs = [
        alike[start : start + RUN_PAIRS]
        for alike in by_length.values()
        for start in range(0, len(alike), RUN_PAIRS)
    ]
    chance.shuffle(runs)
    plan, size = [], STEP_TOKENS
    for run in runs:
        if size >= STEP_TOKENS:
            plan.append([])
            size = 0
        plan[-1].append(run)
        size += len(run) * len(run[0].tokens)
    return plan


def read_examples(data: Path, folder: Path) -> list[Example]:
    tokens, examples = Tokens(folder), []
    for name in SETS:
        for pair in split(data, name)[0]:
            ids = tokens(normalise(pair.text), normalise(pair.hypothesis))
            examples += [Example(ids, allowed(name, pair))] * (1 if name == "ocnli" else 2)
    return examples


def main(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    folder = default_folder()
    plan = steps(read_examples(data, folder), random.Random(0))
    student = Student(Deberta(folder))
    fitted = [parameter for parameter in student.parameters() if parameter.requires_grad]
    groups = [
        {"params": [each for each in part.parameters() if each.requires_grad], "peak": peak}
        for part, peak in ((student.layers, 5e-4), (student.exits, 2e-3))
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    saved, done = work / "adapter.pt", 0
    if saved.exists():
        state = torch.load(saved)
        student.load_state_dict(state["student"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]
    right = []
    for step, runs in enumerate(plan[done:], done + 1):
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * min(step / 30, 1, 2.01 - 2 * step / len(plan))
        gold = torch.tensor([example.allowed for run in runs for example in run])
        logits = student(runs)
        loss(logits, gold).backward()
        nn.utils.clip_grad_norm_(fitted, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        right.append(gold[torch.arange(len(gold)), logits.argmax(-1)])
        if step % 50 == 0 or step == len(plan):
            shares = torch.hstack(right).float().mean(-1).numpy().round(3)
            print(f"{step}/{len(plan)}, {time.process_time():.0f} s: {shares}", flush=True)
            right = []
            state = {"student": student.state_dict(), "optimiser": optimiser.state_dict()}
            with replacing(saved) as partial:
                torch.save({**state, "done": step}, partial)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
