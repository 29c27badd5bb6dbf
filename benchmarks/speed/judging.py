"""Judging one pair, and many."""

import sys
from contextlib import nullcontext

from benchmarks.corpora import sentences
from benchmarks.speed import inputs, measuring, peers
from benchmarks.speed.bench import Bench
from benchmarks.speed.interfaces import Site
from benchmarks.speed.measuring import typical
from benchmarks.speed.targets import Target
from yunhan.kb import folders


def one(bench: Bench) -> None:
    """A usual pair, and the same with nine more sentences in its text."""
    pairs = sentences(bench.samples("one", 15)[1])
    longer = [
        ("。".join(text for text, _ in pairs[start : start + 10]), pairs[start][1])
        for start in range(0, len(pairs), 10)
    ]
    starts = bench.size(3)
    for site in bench.sites:
        for size, chosen in ((1, pairs), (10, longer)):
            # Each pair goes both ways in turn, so that other load falls on both alike.
            both = [
                (site.python("judge", *pair), site.http("judge", body))
                for pair, body in zip(chosen, inputs.objects(chosen), strict=True)
            ]
            python, http = map(typical, zip(*both, strict=True))
            repeats = starts if size == 1 and site is bench.embedded else 1
            command = typical(site.command("judge", *pair) for pair in chosen[:repeats])
            bench.report.add("judge one", size, "sentences", python, http, command)
    python, http, command = (
        bench.report.costs("judge one", way)[0].seconds for way in ("Python", "HTTP", "command")
    )
    pipeline = max(folders.cache().glob("zh_core_web_*/config.cfg")).parent
    loading = sys.executable, "-c", "import spacy, sys; spacy.load(sys.argv[1])", pipeline
    spacy = typical(measuring.run(loading) for _ in range(starts))
    bench.report.add("spaCy's own start", 1, "load", spacy)
    bench.reached[Target.WARM] = 1000 * python
    bench.reached[Target.OVERHEAD] = 1000 * (http - python)
    bench.reached[Target.COLD] = command - spacy.seconds


def many(bench: Bench) -> None:
    for model in ("lexical", "paper"):
        everywhere(bench, model, 80)


def everywhere(bench: Bench, model: str, small: int) -> None:
    feature, peer = f"judge many, `{model}`", bench.peer_rates.get(peers.UNSEEN)
    for store in bench.sites:
        with nullcontext(store) if model == "lexical" else store.having(model=model) as site:
            for pairs in map(sentences, bench.samples("many", small)):
                costs = (
                    site.python("judge_many", pairs),
                    site.http("judge-many", {"pairs": list(inputs.objects(pairs))}),
                    judge_file(bench, site, pairs),
                )
                bench.report.add(feature, len(pairs), "pairs", *costs, peer=peer)


def files(bench: Bench) -> None:
    """The headline: 8,000 pairs with no sentence repeated, start-up included."""
    size = bench.size(inputs.PAIRS)
    ocnli = inputs.unrepeated(bench.data)[:size]
    unseen = sentences(inputs.unseen(bench.data))[:size]
    runs = {
        Target.FILE: ("OCNLI", bench.embedded, ocnli, peers.OCNLI),
        Target.FILE_PAPER: (
            "OCNLI, `paper`",
            bench.embedded.having(model="paper"),
            ocnli,
            peers.OCNLI,
        ),
        Target.FILE_UNSEEN: ("unseen", bench.embedded, unseen, peers.UNSEEN),
    }
    if len(bench.sites) > 1:
        runs[Target.NEO4J] = "OCNLI", bench.neo4j, ocnli, peers.OCNLI
    costs = {}
    for target, (name, site, pairs, which) in runs.items():
        peer, cost = bench.peer_rates.get(which), judge_file(bench, site, pairs)
        bench.report.add(f"judge a file, {name}", len(pairs), "pairs", cost, peer=peer)
        costs[target] = cost
        if target is Target.NEO4J:
            bench.reached[target] = costs[Target.FILE].seconds / cost.seconds
        elif peer:
            bench.reached[target] = len(pairs) / cost.seconds / peer
    if Target.FILE in bench.reached:
        bench.reached[Target.FILE_AIM] = bench.reached[Target.FILE]
    bench.reached[Target.FILE_MEMORY] = max(cost.megabytes for cost in costs.values())


def judge_file(bench: Bench, site: Site, pairs: inputs.Pairs) -> measuring.Cost:
    (out := bench.folder / "verdicts.jsonl").unlink(missing_ok=True)
    cost = site.command("judge", "--file", bench.write(inputs.objects(pairs)), "--out", out)
    if (rows := out.read_bytes().count(b"\n")) != len(pairs):
        raise RuntimeError(f"{rows:,} verdicts came out for {len(pairs):,} pairs")
    return cost
