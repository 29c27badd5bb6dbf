"""`eval` and `kb suggest`, which read labelled pairs."""

from benchmarks.scores import judge
from benchmarks.speed import inputs, peers
from benchmarks.speed.bench import Bench
from yunhan import Engine
from yunhan.engine.evaluation import evaluate
from yunhan.loaders.pairs import Pair


def evaluation(bench: Bench) -> None:
    for site in bench.sites:
        for rows in bench.samples("eval", 50):
            objects = inputs.labelled_objects(rows)
            costs = (
                site.python(_score, rows),
                site.http("eval", {"pairs": objects}),
                site.command("eval", bench.write(objects), "--json"),
            )
            peer = bench.peer_rates.get(peers.UNSEEN)
            bench.report.add("eval", len(rows), "pairs", *costs, peer=peer)


def suggestions(bench: Bench) -> None:
    for site in bench.sites:
        for rows in bench.samples("suggest", 30):
            objects = inputs.labelled_objects(rows)
            costs = (
                site.python("kb.suggest", rows),
                site.http("kb/suggest", {"pairs": objects, "top": 100}),
                site.command("kb", "suggest", bench.write(objects), "--json"),
            )
            bench.report.add("suggest", len(rows), "pairs", *costs)


def _score(engine: Engine, rows: list[Pair]) -> None:
    evaluate(judge(engine, rows))
