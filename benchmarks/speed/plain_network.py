"""The ON-LSTM as it is usually written, to train beside ours."""

import random
from collections import defaultdict
from functools import partial

import psutil
import torch
from torch import Tensor

from benchmarks.speed.measuring import Cost, watch
from yunhan.engine.onlstm import corpus, folder, training
from yunhan.engine.onlstm.examples import Inputs
from yunhan.engine.onlstm.learner import Learner, Lessons
from yunhan.engine.onlstm.network import Network, enhance, pad
from yunhan.engine.onlstm.settings import Recipe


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


def in_turns(triples: list[corpus.Labelled], count: int) -> list[Cost]:
    """What `count` pairs cost ours, the plain network, and that with batches of like length."""
    chance, recipe, cpu = random.Random(0), Recipe(), torch.device("cpu")
    whole = corpus.prepare(triples)
    vocabulary, _ = training.read_vocabulary(whole, None)
    classifier = folder.untrained(recipe.architecture, vocabulary, whole.labels)
    ours = classifier.network.eval()
    plain = PlainNetwork(recipe.architecture, 300, len(vocabulary.pieces), len(whole.labels)).eval()
    plain.load_state_dict(ours.state_dict())
    lessons, size = Lessons(chance.sample(whole.training, count), classifier), recipe.batch_size
    unsorted = [list(range(count)[start : start + size]) for start in range(0, count, size)]
    torch.testing.assert_close(*(net(lessons.inputs(unsorted[0], cpu))[0] for net in (ours, plain)))
    by_length = lessons.shuffled(size, chance)
    runs = {
        "Yunhan": (Learner(ours, recipe, cpu), by_length),
        "plain": (Learner(plain, recipe, cpu), unsorted),
        "plain, batched by length": (Learner(plain, recipe, cpu), by_length),
    }
    costs = defaultdict(list)
    for step in range(len(by_length)):
        for name, (learner, batches) in runs.items():
            for rows in batches[step : step + 1]:
                costs[name].append(
                    watch(psutil.Process(), partial(learner.learn, lessons, rows, step))
                )
    return [
        Cost(
            sum(c.seconds for c in each), sum(c.cpu_seconds for c in each), each[-1].megabytes, name
        )
        for name, each in costs.items()
    ]
