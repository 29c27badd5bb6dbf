"""Training the ON-LSTM."""

import os
import random
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.corpora import held_out, sentences, triples, tuning
from benchmarks.speed import inputs, measuring
from benchmarks.speed.bench import Bench, require
from benchmarks.speed.interfaces import YUNHAN, Worker
from benchmarks.speed.targets import Target
from yunhan.engine.onlstm.settings import Recipe
from yunhan.loaders.pairs import Pair
from yunhan.training import train

_ONE_EPOCH = Recipe(epochs=1)


def epochs(bench: Bench) -> None:
    require("torch", "safetensors")
    rows = tuning(bench.data, "ocnli")
    rows = random.Random(0).sample(rows, max(bench.size(len(rows)), 1000))
    with Worker() as worker:
        worker.call(_train, rows[:100], mkdtemp(dir=bench.folder))
        for chosen in (rows[: len(rows) // 10], rows):
            python = worker.time(_train, chosen, mkdtemp(dir=bench.folder))
            file, out = (
                bench.write(inputs.labelled_objects(chosen)),
                Path(mkdtemp(dir=bench.folder)),
            )
            command = measuring.run([*YUNHAN, "train", file, "--out", out, "--epochs=1"])
            bench.report.add("train one epoch", len(chosen), "pairs", python, command)
        bench.reached[Target.EPOCH] = command.seconds
        count = min(6400, len(rows) // 2)
        costs = worker.call(_in_turns, rows, count)
    bench.report.add("training steps", count, "pairs", *costs)
    bench.reached[Target.TRAINING] = costs[1].seconds / costs[0].seconds
    pairs = sentences(inputs.without_repeats(held_out(bench.data, "ocnli")))
    pairs = pairs[: bench.size(1000)]
    with bench.embedded.having(model=str(out)) as site:
        cost = site.python("judge_many", pairs)
    bench.report.add("judge many, ON-LSTM, OCNLI", len(pairs), "pairs", cost)


def _train(rows: list[Pair], out: str) -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # as the command line sets it
    train(triples(rows), out, recipe=_ONE_EPOCH)


def _in_turns(rows: list[Pair], count: int) -> list[measuring.Cost]:
    from benchmarks.speed import plain_network

    return plain_network.in_turns(triples(rows), count)
