"""Warm speed on OCNLI, for our models and the peer, in one run.

python -m benchmarks.hybrid_speed DATA [--cores 2] [--models hybrid lexical paper FOLDER]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import psutil

from benchmarks.corpora import tuning
from benchmarks.hybrid_accuracy import sample
from yunhan import Engine
from yunhan.engine.batching import process_pool
from yunhan.kb import folders

Pairs = Sequence[tuple[str, str]]
_INPUTS = ("input_ids", "attention_mask")


def measure(title: str, judge: Callable[[Pairs], object], warming: Pairs, pairs: Pairs) -> None:
    judge(warming)
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), sum(sum(each.cpu_times()[:2]) for each in family)

    before = clocks()
    judge(pairs)
    wall, busy = (end - start for start, end in zip(before, clocks(), strict=True))
    memory = sum(each.memory_info().rss for each in family) / 1e9
    cells = f"{len(pairs) / wall:.0f} | {1000 * busy / len(pairs):.1f} | {memory:.1f}"
    print(f"| {title} | {len(pairs):,} | {cells} |", flush=True)


def ours(model: str, cores: int, pool: Executor | None, scratch: Path, pairs: Pairs) -> None:
    engine = Engine(model=model, store=scratch / "unedited.sqlite")
    list(engine.judge_many(pairs, jobs=cores if pool else 1, executor=pool))


def under_onnx(peer, cores: int) -> None:
    """Swap the peer's network for its float32 export, with all of the runtime's optimisations."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    import torch

    def export(folder: Path) -> None:
        example = peer.tokenizer(["甲", "乙丙丁"], ["乙", "丙"], padding=True, return_tensors="pt")
        torch.onnx.export(
            peer.network,
            tuple(example[name] for name in _INPUTS),
            folder / "peer.onnx",
            input_names=list(_INPUTS),
            dynamic_axes={name: {0: "pairs", 1: "tokens"} for name in _INPUTS},
            dynamo=False,
        )

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores
    file = folders.build_once(folders.cache() / "peer-onnx", export) / "peer.onnx"
    session = onnxruntime.InferenceSession(file, options)
    peer.logits = lambda batch: session.run(None, {k: batch[k].numpy() for k in _INPUTS})[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--models", nargs="*", default=["hybrid", "lexical", "paper"])
    parser.add_argument("--pairs", type=int, default=2000)
    parser.add_argument("--peer-pairs", type=int, default=512)
    parser.add_argument("--processes", action="store_true", help="for hybrid too, as with --jobs")
    options = parser.parse_args()
    cores = options.cores
    warming = [(row.text, row.hypothesis) for row in tuning(options.data, "ocnli")[: 400 * cores]]
    # Drawn at random, so that few pairs share a text: we parse a text once, and the peer cannot.
    pairs = [(row.text, row.hypothesis) for row in sample(options.data, "ocnli", options.pairs)]
    print("| Model | Pairs | Pairs a second | Processor ms a pair | Memory so far, GB |")
    for model in options.models:
        threaded = model.startswith("hybrid") and not options.processes
        workers = process_pool(cores) if cores > 1 and not threaded else nullcontext()
        with tempfile.TemporaryDirectory() as folder, workers as pool:
            measure(model, partial(ours, model, cores, pool, Path(folder)), warming, pairs)
    if options.peer_pairs:
        import torch

        from benchmarks.peer import Peer

        torch.set_num_threads(cores)
        peer, pairs = Peer(), pairs[: options.peer_pairs]
        measure("peer, PyTorch", peer.judge, warming[:32], pairs)
        under_onnx(peer, cores)
        measure("peer, ONNX Runtime", peer.judge, warming[:32], pairs)


if __name__ == "__main__":
    main()
