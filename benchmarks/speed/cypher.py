"""Queries to Neo4j: the user's own, and the engine's."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from operator import attrgetter

from benchmarks.corpora import sentences
from benchmarks.speed import inputs
from benchmarks.speed.bench import Bench
from benchmarks.speed.measuring import Cost, typical
from benchmarks.speed.targets import Target
from yunhan import Engine
from yunhan.engine import collector
from yunhan.engine.pipeline import Pipeline
from yunhan.kb import bundled
from yunhan.kb.graph import Graph
from yunhan.kb.neo4j.writing import CHUNK
from yunhan.kb.records import Fact, Node, Record, Synset, SynsetId
from yunhan.kb.store import chunks

_ROWS = """MATCH (w:Word)-[:SENSE]->(:Synset)-[:HYPERNYM]->(above:Synset)
RETURN w.text AS word, above.definition AS kind LIMIT {}"""
# Synonym, opposite or hypernym either way: fewer kinds of link than the engine looks for.
_ONE_PAIR = """MATCH (a:Word {text: $first}), (b:Word {text: $second})
RETURN EXISTS { (a)-[:SYNONYM|ANTONYM|EXCLUDES]-(b) },
       EXISTS { (a)-[:SENSE]->()-[:ANTONYM*0..1]-()<-[:SENSE]-(b) },
       EXISTS { (a)-[:SENSE*0..1]->()-[:HYPERNYM*1..12]->()<-[:SENSE*0..1]-(b) },
       EXISTS { (b)-[:SENSE*0..1]->()-[:HYPERNYM*1..12]->()<-[:SENSE*0..1]-(a) }"""
_RELATIONS = "a batch's word relations"


def queries(bench: Bench) -> None:
    site, repeats = bench.neo4j, range(bench.size(3))
    for rows in bench.sizes(100):
        site.python("kb.cypher", query := _ROWS.format(rows))  # plans it
        costs = (
            (site.python("kb.cypher", query) for _ in repeats),
            (site.http("cypher", {"query": query}) for _ in repeats),
            (site.command("cypher", query, "--json") for _ in repeats),
        )
        bench.report.add("cypher", rows, "rows", *map(typical, costs))
    pairs = _word_pairs(bench)
    site.python(_one_by_one, pairs[:1000])  # lets Java compile its hot code
    batched, singly = _typical_batch(bench, pairs), site.python(_one_by_one, pairs)
    costs = batched, replace(singly, interface="one query a pair")
    bench.report.add(_RELATIONS, len(pairs), "word pairs", *costs)
    bench.reached[Target.BATCHED] = singly.seconds / batched.seconds
    bench.reached[Target.NOTICED] = site.ask(_seconds_to_notice)


def big_graph(bench: Bench) -> None:
    pairs, copies = _word_pairs(bench), bench.size(9)
    small = _typical_batch(bench, pairs)
    bench.neo4j.ask(_add_copies, copies)
    large = _typical_batch(bench, pairs)
    for size, cost in ((1, small), (1 + copies, large)):
        bench.report.add(f"{_RELATIONS}, by graph", size, "lexicons", cost)
    bench.reached[Target.BIG_GRAPH] = large.seconds / small.seconds


def _word_pairs(bench: Bench) -> inputs.Pairs:
    return bench.neo4j.ask(_crossed, sentences(bench.samples("cypher", 20)[1]))


def _typical_batch(bench: Bench, pairs: inputs.Pairs) -> Cost:
    return typical(bench.neo4j.python(_as_a_batch, pairs) for _ in range(bench.size(9)))


def _crossed(engine: Engine, pairs: inputs.Pairs) -> inputs.Pairs:
    """Each known word of a text with each other known word of its hypothesis."""
    batch = Pipeline(engine.settings).analyse(pairs)
    words = [[set(map(attrgetter("word"), side.terms)) for side in pair] for pair in batch.pairs]
    batch.graph.load(word for text, hypothesis in words for word in text | hypothesis)
    every = {(a, b) for sides in words for a, b in product(*sides) if a != b}
    return sorted(pair for pair in every if all(map(batch.graph.paths.knows, pair)))


@collector.paused()  # as it is while the engine judges a batch
def _as_a_batch(engine: Engine, pairs: inputs.Pairs) -> None:
    view = Graph(engine.kb.store).view()
    view.load({word for pair in pairs for word in pair})
    for pair in pairs:
        view.paths.links(*pair)


@collector.paused()
def _one_by_one(engine: Engine, pairs: inputs.Pairs) -> None:
    for first, second in pairs:
        engine.kb.cypher(_ONE_PAIR, {"first": first, "second": second})


def _seconds_to_notice(engine: Engine) -> float:
    words = "新词甲", "新词乙"
    engine.relate(*words)
    edge = "MERGE (a:Word {text: $a}) MERGE (b:Word {text: $b}) MERGE (a)-[:SYNONYM]->(b)"
    Engine(store=engine.kb.store.name).kb.cypher(
        edge, dict(zip("ab", words, strict=True)), write=True
    )
    start = time.perf_counter()
    while engine.relate(*words).relation != "synonym" and time.perf_counter() < start + 60:
        time.sleep(0.05)
    return time.perf_counter() - start


def _add_copies(engine: Engine, copies: int) -> None:
    for copy in range(copies):
        for chunk in chunks(_renamed(f"#{copy}"), CHUNK):
            engine.kb.store.write(lambda transaction, chunk=chunk: transaction.put(chunk))


def _renamed(suffix: str) -> Iterator[Record]:
    """The lexicon under other names, which sort in among the real ones."""

    def node(old: Node) -> Node:
        return old + suffix if isinstance(old, str) else SynsetId(old.id + suffix)

    for record in bundled.records():
        if isinstance(record, Synset):
            yield replace(record, id=record.id + suffix)
        elif isinstance(record, Fact):
            yield replace(record, head=node(record.head), tail=node(record.tail))
