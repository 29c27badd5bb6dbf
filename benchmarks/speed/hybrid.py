"""The hybrid model."""

import os
import shutil
import subprocess
from pathlib import Path
from unittest.mock import patch

from benchmarks.corpora import held_out, sample, sentences
from benchmarks.speed import inputs, judging, peers
from benchmarks.speed.bench import Bench, Skipped, require
from benchmarks.speed.targets import Target

_EXTRA = ("torch", "transformers", "onnx", "onnxruntime")


def against_peers(bench: Bench) -> None:
    require(*_EXTRA)
    judging.everywhere(bench, "hybrid", 15)
    _on_ocnli(bench, "", bench.peer_rates, Target.HYBRID, Target.HYBRID_ONNX)
    used = (each.cost.megabytes for each in bench.report.new_timings())
    bench.reached[Target.HYBRID_MEMORY] = max(used)


def with_avx2(bench: Bench) -> None:
    require(*_EXTRA)
    processor = Path("/proc/cpuinfo")
    if not (shutil.which("cc") and processor.exists() and "cpuid_fault" in processor.read_text()):
        raise Skipped("it needs Linux, a C compiler and the processor flag cpuid_fault")
    source, library = Path(__file__).with_name("avx2.c"), bench.folder / "avx2.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
    with patch.dict(os.environ, LD_PRELOAD=str(library)):
        rates = peers.measured(bench, peers.OCNLI, peers.ONNX, suffix=", AVX2")
        _on_ocnli(bench, ", AVX2", rates, Target.AVX2, Target.AVX2_ONNX)


def _on_ocnli(bench: Bench, suffix: str, rates: dict[str, float], *targets: Target) -> None:
    rows = inputs.without_repeats(held_out(bench.data, "ocnli"))
    warming = 32
    pairs = sentences(sample(rows, warming + bench.size(1000)))
    with bench.embedded.having(model="hybrid") as site:
        site.python("judge_many", pairs[:warming])
        cost = site.python("judge_many", pairs := pairs[warming:])
    feature = f"judge many, `hybrid`, OCNLI{suffix}"
    bench.report.add(feature, len(pairs), "pairs", cost, peer=rates.get(peers.OCNLI))
    for target, peer in zip(targets, (peers.OCNLI, peers.ONNX), strict=True):
        if peer in rates:
            bench.reached[target] = len(pairs) / cost.seconds / rates[peer]
