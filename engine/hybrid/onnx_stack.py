"""The encoder's layers under ONNX Runtime, converted once and kept in the cache."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from yunhan.engine.hybrid.adapter import Adapter
from yunhan.engine.hybrid.deberta import Array, Deberta
from yunhan.kb import folders
from yunhan.kb.errors import YunhanError

_MOST_THREADS = 8


class OnnxStack:
    def __init__(self, network: Deberta, adapter: Adapter) -> None:
        # Its official builds report to their maker unless told this before they load.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        recipe = Path(__file__).with_name("onnx_layer.py").read_bytes() + adapter.digest.encode()
        folder = folders.cache() / f"hybrid-{hashlib.sha256(recipe).hexdigest()[:12]}"
        folders.build_once(folder, partial(_convert, network, adapter))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # runs are too small to split; each gets a thread instead
        options.enable_cpu_mem_arena = False  # or every layer would hold on to its largest run
        options.log_severity_level = 3
        try:
            self._sessions = [
                onnxruntime.InferenceSession(
                    folder / f"{number}.onnx", options, ["CPUExecutionProvider"]
                )
                for number in range(network.depth)
            ]
        except Exception as error:  # the runtime's errors have no common base
            raise YunhanError(
                f"the converted encoder does not load ({type(error).__name__}); delete {folder}"
            ) from error
        # Our workers set this, as Dask's and loky's do, since their processes fill the cores.
        limit = os.environ.get("OMP_NUM_THREADS", "")
        allowed = int(limit) if limit.isdecimal() else os.cpu_count()
        self._threads = min(allowed or 1, _MOST_THREADS)

    def advance(self, number: int, runs: list[Array]) -> list[Array]:
        def run(hidden: Array) -> Array:
            output: Array = self._sessions[number].run(None, {"hidden": hidden})[0]
            return output

        if min(self._threads, len(runs)) == 1:
            return list(map(run, runs))
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(run, runs))


def _convert(network: Deberta, adapter: Adapter, folder: Path) -> None:
    from yunhan.engine.hybrid.onnx_layer import convert

    for number in range(network.depth):
        layer, last = adapter.apply(number, network.layer(number)), number == network.depth - 1
        graph = convert(layer, adapter.ranges(number), network.epsilon, last=last)
        (folder / f"{number}.onnx").write_bytes(graph)
