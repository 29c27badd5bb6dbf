"""Ten claims against a long source."""

import re

from benchmarks import check_data
from benchmarks.speed.bench import Bench
from benchmarks.speed.measuring import typical
from benchmarks.speed.targets import Target

_RUNS = 3


def claims(bench: Bench) -> None:
    texts = check_data.paragraphs(bench.data / "wiki/paragraphs.jsonl")
    cases = [case for case in check_data.written("held_out") if "，" not in case.claim]

    def asked(run: int, size: int) -> tuple[str, str]:
        """Each run has other claims and another source, so that no index or parse is reused."""
        chosen = cases[run::_RUNS][:10]
        held = "\n\n".join(texts[case.paragraph] for case in chosen)
        rest, half = "\n\n".join(texts[run * 100 :]), size // 2
        source = f"{rest[:half]}\n\n{held}\n\n{rest[half:]}"[:size]
        return source, "\n\n".join(case.claim for case in chosen)

    files = bench.folder / "source.txt", bench.folder / "answer.txt"
    for site in bench.sites:
        for size in bench.sizes(100_000):
            runs = [asked(run, size) for run in range(_RUNS)]
            for file, text in zip(files, runs[0], strict=True):
                file.write_text(text, "utf-8")
            costs = (
                typical(site.python("check", *run) for run in runs),
                typical(site.http("check", {"source": s, "answer": a}) for s, a in runs),
                site.command("check", *files, "--json", statuses=(0, 1)),
            )
            bench.report.add("check", size, "characters", *costs)
    for size in bench.sizes(100_000):
        source, answer = asked(0, size * 5 // 4)
        cost = bench.embedded.python("check", re.sub(r"\W", "", source)[:size], answer)
        bench.report.add("check, no punctuation", size, "characters", cost)
    small, large = bench.report.costs("check", "Python")
    bench.reached[Target.CHECK] = small.seconds
    bench.reached[Target.CHECK_GROWTH] = large.seconds / small.seconds
