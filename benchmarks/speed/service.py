"""The service under many clients, while a curator edits."""

import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import cycle

from benchmarks.corpora import sentences
from benchmarks.speed import inputs
from benchmarks.speed.bench import Bench
from benchmarks.speed.curation import new_fact, rehearse_edit
from benchmarks.speed.interfaces import Site, request
from benchmarks.speed.measuring import Cost
from benchmarks.speed.targets import Target

_CLIENTS = 32
_PAUSE = 5  # seconds between edits


def crowd(bench: Bench) -> None:
    shares = [_round(bench, site, "crowd", 10)[0] for site in bench.sites]
    bench.reached[Target.CROWD] = shares[0]


def soak(bench: Bench) -> None:
    rounds = [_round(bench, bench.embedded, f"minute {n}", 60) for n in range(1, 6)]
    shares, errors, costs = zip(*rounds, strict=True)
    bench.reached[Target.CROWD] = statistics.median(shares)
    bench.reached[Target.SOAK_ERRORS] = sum(errors)
    bench.reached[Target.SOAK_MEMORY] = costs[-1].megabytes / costs[0].megabytes


def _round(bench: Bench, site: Site, name: str, seconds: int) -> tuple[float, int, Cost]:
    """The share of the batch rate, the errors, and the cost to the service."""
    pairs = sentences(bench.samples("crowd", 60)[1])
    rehearse_edit(site)
    site.python("judge_many", pairs)  # the rate to match is that of a warm cache, with no edits
    batch = site.python("judge_many", pairs)
    counts = Counter[str]()
    cost = site.served(lambda: counts.update(_load(site, pairs, bench.size(seconds))))
    served = replace(cost, interface=f"HTTP, {_CLIENTS} clients, {counts['errors']} errors")
    bench.report.add(f"{name}: one batch", len(pairs), "pairs", batch)
    bench.report.add(f"{name}: single pairs", counts["pairs"], "pairs", served)
    return counts["pairs"] / cost.seconds * batch.seconds / len(pairs), counts["errors"], cost


def _load(site: Site, pairs: inputs.Pairs, seconds: float) -> list[str]:
    """What became of each request. Each client sends one pair at a time."""
    end, supply = time.monotonic() + seconds, cycle(list(inputs.objects(pairs)))

    def send(connection, path: str, body: object, outcome: str) -> str:
        try:
            request(connection, path, body)
        except (OSError, RuntimeError):
            connection.close()  # it opens again for the next request
            return "errors"
        return outcome

    def judge() -> list[str]:
        with closing(site.connect()) as connection:
            outcomes = []
            while time.monotonic() < end:
                outcomes.append(send(connection, "judge", next(supply), "pairs"))
            return outcomes

    def curate() -> list[str]:
        with closing(site.connect()) as connection:
            outcomes = []
            while time.monotonic() < end:
                edit = ("kb/undo", {}) if len(outcomes) % 2 else ("kb/add", new_fact())
                outcomes.append(send(connection, *edit, "edits"))
                time.sleep(max(0, min(_PAUSE, end - time.monotonic())))
            return outcomes

    with ThreadPoolExecutor(_CLIENTS + 1) as pool:
        running = [pool.submit(each) for each in (curate, *[judge] * _CLIENTS)]
    return [outcome for each in running for outcome in each.result()]
