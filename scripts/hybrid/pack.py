"""Write the fitted adapter into the package, with the ranges that quantisation needs.

python -m scripts.hybrid.pack DATA WORK
"""

import random
import sys
from functools import partial
from pathlib import Path

import numpy as np
import torch

from scripts.hybrid.adapt import SCALE, Adapted, Example, Student, read_examples, steps
from yunhan.engine.hybrid import adapter
from yunhan.engine.hybrid.deberta import PROJECTIONS, Deberta
from yunhan.engine.hybrid.encoder import default_folder

_RANGE_STEPS = 4


def arrays(student: Student, sample: list[list[Example]]) -> dict[str, np.ndarray]:
    """`sample` is a batch of runs, on which the ranges are measured."""
    found = {}

    def measure(key: str, _: object, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0].float()
        found[f"{key}.range"] = torch.stack([rows.mean(0), rows.std(0) + 1e-3])

    for number, layer in enumerate(student.layers):
        for name, projection in layer.projections.items():
            key = f"{number}.{name}"
            if isinstance(projection, Adapted):
                found |= {f"{key}.down": projection.down, f"{key}.up": SCALE * projection.up}
            if name in PROJECTIONS[:-1]:
                projection.register_forward_pre_hook(partial(measure, key))
    with torch.no_grad():
        student(sample)
    for depth, head in student.exits.items():
        for name, part in head.named_children():
            key = f"{int(depth) - 1}.{name}"
            found |= {f"{key}.weight": part.weight.T, f"{key}.bias": part.bias}
    return {name: tensor.detach().half().numpy() for name, tensor in found.items()}


def main(data: Path, work: Path) -> None:
    folder = default_folder()
    student = Student(Deberta(folder))
    student.load_state_dict(torch.load(work / "adapter.pt")["student"])
    plan = steps(read_examples(data, folder), random.Random(0))
    sample = [run for step in plan[:_RANGE_STEPS] for run in step]
    encoder = adapter.digest(folder / "model.safetensors")
    np.savez_compressed(adapter.WEIGHTS, encoder=encoder, **arrays(student, sample))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
