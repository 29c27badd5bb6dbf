"""Training against a plain per-step implementation: python -m benchmarks.onlstm_speed DATA

The two take turns in one process, on the same random sample of OCNLI, and CPU time is counted.
"""

import random
import sys
import time
from pathlib import Path

import torch
from torch import Tensor, nn

from benchmarks.onlstm_ablations import triples
from yunhan.engine.onlstm import corpus, folder, training
from yunhan.engine.onlstm.examples import Inputs
from yunhan.engine.onlstm.learner import Learner, Lessons
from yunhan.engine.onlstm.network import Network, enhance, pad
from yunhan.engine.onlstm.settings import Recipe

PAIRS = 6_400


class PlainNetwork(Network):
    """The same weights and results, as the formulas are usually written.

    Each side and each direction has its own loop over padded rows, which gives the cell one word.
    """

    def encode(self, inputs: Inputs) -> list[tuple[Tensor, Tensor]]:
        sides = inputs.lengths.chunk(2)
        words = self.words(inputs).split([int(side.sum()) for side in sides])
        return [
            (torch.cat([self.run(rows, mask, 0), self.run(rows, mask, 1)], -1), mask)
            for rows, mask in map(pad, words, sides)
        ]

    def compare(self, words: Tensor, views: list[Tensor], mask: Tensor) -> list[Tensor]:
        layers = zip(views, self.projections, strict=True)
        return [layer(enhance(words, view)).relu() for view, layer in layers]

    def run(self, rows: Tensor, mask: Tensor, backwards: int) -> Tensor:
        encoder, size, chunk = self.encoder, self.shape.hidden, self.shape.chunk
        w, u, b = encoder.input[backwards], encoder.recurrent[backwards], encoder.bias[backwards]
        h = c = rows.new_zeros(len(rows), size)
        order = -1 if backwards else 1
        states = []
        for x, real in list(zip(rows.unbind(1), mask[..., None].unbind(1), strict=True))[::order]:
            f, i, o, new, mf, mi = (x @ w + h @ u + b).split([size] * 4 + [size // chunk] * 2, -1)
            mf = mf.softmax(-1).cumsum(-1).repeat_interleave(chunk, -1)
            mi = mi.softmax(-1).flip(-1).cumsum(-1).flip(-1).repeat_interleave(chunk, -1)
            both = mf * mi
            c = (f.sigmoid() * both + mf - both) * c + (i.sigmoid() * both + mi - both) * new.tanh()
            c = c * real
            h = o.sigmoid() * c.tanh()
            states.append(h)
        return torch.stack(states[::order], 1)


def main(data: Path) -> None:
    torch.set_num_threads(1)
    chance, recipe, cpu = random.Random(0), Recipe(), torch.device("cpu")
    whole = corpus.prepare(triples(data / "ocnli/train.json"))
    vocabulary, _ = training.read_vocabulary(whole, None)
    classifier = folder.untrained(recipe.architecture, vocabulary, whole.labels)
    plain = PlainNetwork(recipe.architecture, 300, len(vocabulary.pieces), len(whole.labels))
    plain.load_state_dict(classifier.network.state_dict())
    lessons = Lessons(chance.sample(whole.training, PAIRS), classifier)
    size = recipe.batch_size
    unsorted = [list(range(start, start + size)) for start in range(0, PAIRS, size)]
    networks: list[nn.Module] = [classifier.network.eval(), plain.eval()]
    torch.testing.assert_close(*(net(lessons.inputs(unsorted[0], cpu))[0] for net in networks))
    by_length = lessons.shuffled(size, chance)
    runs = {
        "plain": (Learner(plain, recipe, cpu), unsorted),
        "plain, batched by length": (Learner(plain, recipe, cpu), by_length),
        "yunhan": (Learner(classifier.network, recipe, cpu), by_length),
    }
    seconds = dict.fromkeys(runs, 0.0)
    for step in range(len(by_length)):
        for name, (learner, batches) in runs.items():
            start = time.process_time()
            for rows in batches[step : step + 1]:
                learner.learn(lessons, rows, step)
            seconds[name] += time.process_time() - start
    for name, spent in seconds.items():
        print(f"| {name} | {PAIRS / spent:,.0f} pairs/s | {seconds['plain'] / spent:.2f}x |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
