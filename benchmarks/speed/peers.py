"""The peer's rate, in PyTorch and under ONNX Runtime."""

import os
from functools import cache
from pathlib import Path

from benchmarks.corpora import sentences
from benchmarks.speed import inputs
from benchmarks.speed.bench import Bench, require
from benchmarks.speed.interfaces import Worker
from yunhan.kb import folders

OCNLI, UNSEEN, ONNX = "peer, OCNLI", "peer, unseen pairs", "peer under ONNX Runtime, OCNLI"
_BATCHES = 10
_INPUTS = ("input_ids", "attention_mask")


def rates(bench: Bench) -> None:
    bench.peer_rates = measured(bench, OCNLI, UNSEEN, ONNX)


def measured(bench: Bench, *names: str, suffix: str = "") -> dict[str, float]:
    """Pairs a second, warm. ONNX comes last, since it replaces the network."""
    require("torch", "transformers", "onnx", "onnxruntime")
    ocnli, unseen = inputs.unrepeated(bench.data), sentences(inputs.unseen(bench.data))
    found = {}
    with Worker() as worker:
        for name in names:
            if name == ONNX:
                worker.call(_under_onnx)
            batches = worker.call(
                _spread, unseen if name == UNSEEN else ocnli, bench.size(_BATCHES)
            )
            worker.call(_judge, batches[0])
            pairs = [pair for batch in batches for pair in batch]
            cost = worker.time(_judge, pairs)
            bench.report.add(name + suffix, len(pairs), "pairs", cost)
            found[name] = len(pairs) / cost.seconds
    return found


@cache
def _peer():
    os.environ.pop("OPENBLAS_NUM_THREADS", None)  # it has every core
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    from benchmarks.peer import Peer

    return Peer()


def _spread(pairs: inputs.Pairs, count: int) -> list[inputs.Pairs]:
    """Evenly spaced batches of all that it would make. A small sample would need more padding."""
    batches = _peer().batches(pairs)
    chosen = (batches[int((index + 0.5) * len(batches) / count)] for index in range(count))
    return [[pairs[row] for row in batch] for batch in chosen]


def _judge(pairs: inputs.Pairs) -> None:
    _peer().judge(pairs)


def _under_onnx() -> None:
    """Swap the network for its float32 export, with all of the runtime's optimisations."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    import torch

    peer = _peer()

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
    options.intra_op_num_threads = len(os.sched_getaffinity(0))
    file = folders.build_once(folders.cache() / "peer-onnx", export) / "peer.onnx"
    session = onnxruntime.InferenceSession(file, options)
    peer.logits = lambda batch: session.run(None, {k: batch[k].numpy() for k in _INPUTS})[0]
