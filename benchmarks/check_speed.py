"""Processor time to check ten claims, warm, against sources of growing size.

python -m benchmarks.check_speed WIKI_FILE
"""

import os
import re
import statistics
import sys
import time
from pathlib import Path

import yunhan
from benchmarks import check_data

_SIZES = (100_000, 1_000_000)
_RUNS = 5


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    texts = check_data.paragraphs(Path(sys.argv[1]))
    cases = [case for case in check_data.written("held_out") if "，" not in case.claim]
    engine = yunhan.Engine()
    engine.check(texts[0], "他是主教。")
    print("| Source | Characters | Median s | Slowest s |\n|---|---|---|---|")
    for punctuated in (True, False):
        for size in _SIZES:
            seconds = []
            # Each run has other claims and another source, so that no index or parse is reused.
            for run in range(_RUNS):
                chosen = cases[run::_RUNS][:10]
                half = size // 2
                held = "\n\n".join(texts[case.paragraph] for case in chosen)
                rest = "\n\n".join(texts[run * 100 :])
                source = f"{rest[:half]}\n\n{held}\n\n{rest[half:]}"
                source = (source if punctuated else re.sub(r"\W", "", source))[:size]
                start = time.process_time()
                engine.check(source, "\n\n".join(case.claim for case in chosen))
                seconds.append(time.process_time() - start)
            name = "paragraphs" if punctuated else "no punctuation"
            print(f"| {name} | {size:,} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |")


if __name__ == "__main__":
    main()
