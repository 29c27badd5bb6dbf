"""The Neo4j store's speed: `python -m benchmarks.neo4j_speed DATA`. Takes about six minutes."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.corpora import held_out
from benchmarks.neo4j_server import scratch_server
from yunhan.engine import collector
from yunhan.engine.paper.model import PaperModel
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.kb import bundled
from yunhan.kb.address import own_file
from yunhan.kb.graph import Graph
from yunhan.kb.neo4j.store import Neo4jStore
from yunhan.kb.neo4j.writing import CHUNK
from yunhan.kb.records import Fact, Node, Record, Synset, SynsetId
from yunhan.kb.store import chunks

_BATCH = 200
# Synonym, opposite or hypernym either way: fewer kinds of link than the engine looks for.
_ONE_PAIR = """MATCH (a:Word {text: $first}), (b:Word {text: $second})
RETURN EXISTS { (a)-[:SYNONYM|ANTONYM|EXCLUDES]-(b) },
       EXISTS { (a)-[:SENSE]->()-[:ANTONYM*0..1]-()<-[:SENSE]-(b) },
       EXISTS { (a)-[:SENSE*0..1]->()-[:HYPERNYM*1..12]->()<-[:SENSE*0..1]-(b) },
       EXISTS { (b)-[:SENSE*0..1]->()-[:HYPERNYM*1..12]->()<-[:SENSE*0..1]-(a) }"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def judge_file(file: Path, store: str) -> None:
    command = [sys.executable, "-m", "yunhan", "judge", "--file", file, "--json", "--store", store]
    with Path(os.devnull).open("w") as nowhere:
        subprocess.run(command, stdout=nowhere, stderr=nowhere, check=True)


def word_pairs(server: Neo4jStore, data: Path) -> list[tuple[str, str]]:
    """Each known word of a text with each other known word of its hypothesis, for one batch."""
    pairs = [(pair.text, pair.hypothesis) for pair in held_out(data, "ocnli")[:_BATCH]]
    batch = Pipeline(Settings(server, PaperModel(), "spacy", False)).analyse(pairs)
    words = [[{term.word for term in each.terms} for each in pair] for pair in batch.pairs]
    batch.graph.load(word for text, hypothesis in words for word in text | hypothesis)
    every = {(a, b) for text, hypothesis in words for a in text for b in hypothesis if a != b}
    return sorted(pair for pair in every if all(map(batch.graph.paths.knows, pair)))


@collector.paused()  # as it is while the engine judges a batch
def batched(server: Neo4jStore, pairs: list[tuple[str, str]], *, link: bool) -> None:
    view = Graph(server).view()
    view.load({word for pair in pairs for word in pair})
    if link:
        for pair in pairs:
            view.paths.links(*pair)


@collector.paused()
def one_by_one(server: Neo4jStore, pairs: list[tuple[str, str]]) -> None:
    for first, second in pairs:
        server.connection.read(lambda tx: tx.run(_ONE_PAIR, first=first, second=second).values())  # noqa: B023


def nine_copies() -> Iterator[Record]:
    """The lexicon again under other names, which sort in among the real ones."""
    for copy in range(9):

        def renamed(node: Node, suffix: str = f"#{copy}") -> Node:
            return node + suffix if isinstance(node, str) else SynsetId(node.id + suffix)

        for record in bundled.records():
            if isinstance(record, Synset):
                yield replace(record, id=str(renamed(record.id)))
            elif isinstance(record, Fact):
                yield replace(record, head=renamed(record.head), tail=renamed(record.tail))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ocnli/dev.json")
    parser.add_argument("--only", choices=["judge", "look-up"], help="take one part of the figures")
    options = parser.parse_args()
    with scratch_server() as server:
        print(f"load: {seconds(server.load):.1f} s", flush=True)
        if options.only != "look-up":
            judge = partial(judge_file, options.data / "ocnli/dev.json")
            judge(str(own_file()))  # compiles the lexicon, if this is its first use
            for run in range(1, 4):
                file, neo4j = (seconds(partial(judge, s)) for s in (str(own_file()), server.name))
                rate = f"embedded {file:.1f} s, Neo4j {neo4j:.1f} s: {file / neo4j:.0%}"
                print(f"judge --file, run {run}: {rate}", flush=True)
        if options.only != "judge":
            look_ups(server, word_pairs(server, options.data))


def look_ups(server: Neo4jStore, pairs: list[tuple[str, str]]) -> None:
    def typical(link: bool) -> float:
        return median(seconds(partial(batched, server, pairs, link=link)) for _ in range(15))

    one_by_one(server, pairs[:1000])  # lets Java compile its hot code, as the repeats below do
    singly = seconds(partial(one_by_one, server, pairs))
    linked, fetched = typical(True), typical(False)
    print(f"{len(pairs):,} word pairs, one query each: {singly:.2f} s")
    print(f"  fetched as a batch: {fetched:.2f} s, {singly / fetched:.0f}x faster")
    print(f"  and their paths found: {linked:.2f} s, {singly / linked:.0f}x faster", flush=True)
    for chunk in chunks(nine_copies(), CHUNK):
        server.write(lambda transaction: transaction.put(chunk))  # noqa: B023
    larger = typical(False)
    print(f"  fetched from ten times the graph: {larger:.2f} s, {larger / fetched:.2f}x the time")


if __name__ == "__main__":
    main()
