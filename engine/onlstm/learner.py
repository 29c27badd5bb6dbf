"""A network with its optimiser: one step of learning, and the state that a checkpoint holds."""

import copy
import json
import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor, nn

from yunhan.engine.onlstm import folder
from yunhan.engine.onlstm.corpus import Example
from yunhan.engine.onlstm.examples import Examples
from yunhan.engine.onlstm.network import Network
from yunhan.engine.onlstm.progress import Progress
from yunhan.engine.onlstm.settings import Recipe
from yunhan.kb.errors import InputError

_BATCHES_A_POOL = 50  # sorting the whole corpus by length would give every epoch the same batches
_LARGEST_GRADIENT = 5.0


class Lessons(Examples):
    """Examples with their right answers."""

    def __init__(self, examples: Sequence[Example], classifier: folder.Classifier) -> None:
        super().__init__([(e.text, e.hypothesis) for e in examples], classifier.vocabulary)
        self.answers = torch.tensor([classifier.labels.index(e.label) for e in examples])

    def shuffled(self, size: int, chance: random.Random) -> list[list[int]]:
        rows, pool = chance.sample(range(len(self)), len(self)), size * _BATCHES_A_POOL
        batches = [
            batch
            for start in range(0, len(rows), pool)
            for batch in self.batches(rows[start : start + pool], size)
        ]
        return chance.sample(batches, len(batches))

    @torch.inference_mode()
    def accuracy(self, network: Network) -> float:
        device, right = network.embed.weight.device, 0
        for rows in self.batches(range(len(self)), 128):
            logits, _ = network(self.inputs(rows, device))
            right += int((logits.argmax(-1).cpu() == self.answers[rows]).sum())
        return right / len(self)


class Learner:
    def __init__(self, network: Network, recipe: Recipe, device: torch.device) -> None:
        self._recipe, self._device = recipe, device
        self._network = network.to(device).train()
        self.averaged = copy.deepcopy(self._network).eval().requires_grad_(False)
        self._optimiser = torch.optim.Adam(network.parameters(), recipe.learning_rate, fused=True)

    def learn(self, lessons: Lessons, rows: list[int], step: int) -> float:
        """The batch's loss, formula (22)."""
        # Dropout follows from the seed and the step, so a resumed run repeats an unbroken one.
        seed = random.Random(f"{self._recipe.seed} {step}").getrandbits(32)
        if self._device.type == "cpu":
            torch.default_generator.manual_seed(seed)  # far quicker than seeding every device
        else:
            torch.manual_seed(seed)
        logits, _ = self._network(lessons.inputs(rows, self._device))
        loss = nn.functional.cross_entropy(logits, lessons.answers[rows].to(self._device))
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._network.parameters(), _LARGEST_GRADIENT)
        self._optimiser.step()
        decay = min(self._recipe.averaging, step / (step + 9))
        for mean, latest in zip(
            self.averaged.parameters(), self._network.parameters(), strict=True
        ):
            mean.lerp_(latest.detach(), 1 - decay)
        return loss.item()

    def save(self, path: Path, progress: Progress) -> None:
        """One file, so that a kill cannot leave its parts at different steps."""
        tensors = self._networks().state_dict()
        for number, moments in self._optimiser.state_dict()["state"].items():
            tensors |= {f"adam.{number}.{name}": moment for name, moment in moments.items()}
        described = list(json.dumps(asdict(progress)).encode())
        folder.write_tensors(
            path, tensors | {"progress": torch.tensor(described, dtype=torch.uint8)}
        )

    def restore(self, path: Path, fingerprint: str) -> Progress:
        try:
            tensors = folder.read_tensors(path)
            progress = Progress.from_dict(json.loads(bytes(tensors.pop("progress").tolist())))
        except folder.DAMAGE as error:
            raise InputError(f"{path} is damaged; start afresh with --overwrite") from error
        if progress.fingerprint != fingerprint:
            raise InputError(
                f"{path.parent} holds an unfinished run with other pairs or settings; repeat its"
                " command to resume it, or start afresh with --overwrite"
            )
        state: dict[int, dict[str, Tensor]] = {}
        for key in [key for key in tensors if key.startswith("adam.")]:
            _, number, name = key.split(".")
            state.setdefault(int(number), {})[name] = tensors.pop(key)
        self._networks().load_state_dict(tensors)
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": state})
        return progress

    def _networks(self) -> nn.Module:
        return nn.ModuleDict({"latest": self._network, "averaged": self.averaged})
