"""Search evidence: indexing, a warm cache, and a slow server."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from benchmarks.corpora import sentences
from benchmarks.paper_inputs import wiki_documents
from benchmarks.speed import inputs, judging, measuring
from benchmarks.speed.bench import Bench
from benchmarks.speed.interfaces import YUNHAN, Site, Worker
from benchmarks.speed.measuring import Cost, typical
from benchmarks.speed.targets import Target
from yunhan import Engine, Web
from yunhan.engine.search.evidence import Search
from yunhan.engine.search.index import build_index
from yunhan.kb import folders
from yunhan.loaders.documents import read_documents

_DELAY = 0.1


def indexing(bench: Bench) -> None:
    documents = wiki_documents(bench.data)
    documents, out = documents[: bench.size(len(documents))], bench.folder / "copies.index"
    with Worker() as worker:
        for copies in (1, 10):
            file = bench.write(
                {"title": f"{each.title}{copy}", "text": each.text}
                for copy in range(copies)
                for each in documents
            )
            python = worker.time(_index, file, out)
            command = measuring.run([*YUNHAN, "web", "index", file, "--out", out])
            bench.report.add("web index", copies * len(documents), "paragraphs", python, command)
    small, large = bench.report.costs("web index", "command", "")
    bench.reached[Target.INDEX] = small.seconds
    bench.reached[Target.INDEX_GROWTH] = large.seconds / small.seconds


def cached(bench: Bench) -> None:
    _index(bench.data / "wiki/paragraphs.jsonl", index := bench.folder / "wiki.index")
    samples = list(map(sentences, bench.samples("search", 30)))
    sites, kept = bench.sites, []
    with _empty_search_cache(bench.folder):
        for store in sites:
            with store.having(web=str(index)) as site:
                for pairs in samples:
                    body = {"pairs": list(inputs.objects(pairs))}
                    site.python("judge_many", pairs)  # fills the cache
                    site.http("judge-many", body)  # and the service's cache of the graph
                    costs = site.python("judge_many", pairs), site.http("judge-many", body)
                    command = judging.judge_file(bench, site, pairs)
                    bench.report.add("cached search", len(pairs), "pairs", *costs, command)
                if store is bench.embedded:
                    kept = [_rate_kept(bench, site, model, pairs) for model in ("lexical", "paper")]
    bench.reached[Target.CACHED] = min(kept)
    bench.reached[Target.CONCURRENCY] = min(_concurrency_used(bench, each) for each in (1, 3, 8))


def _index(file: Path, out: Path) -> None:
    build_index(read_documents([file]), out)


@contextmanager
def _empty_search_cache(folder: Path) -> Iterator[None]:
    """A cache folder with the user's downloads, and without the user's searches."""
    shadow = Path(mkdtemp(dir=folder))
    for entry in folders.cache().iterdir():
        if entry.is_dir() and entry.name != "search":
            (shadow / entry.name).symlink_to(entry.resolve())
    with patch.dict(os.environ, YUNHAN_CACHE=str(shadow)):
        yield


def _rate_kept(bench: Bench, site: Site, model: str, pairs: inputs.Pairs) -> float:
    def judged(searching: bool) -> Cost:
        return site.python(_judge, model, searching, pairs)

    runs = [(judged(False), judged(True)) for _ in range(1 + bench.size(3))]
    plain, warm = map(typical, zip(*runs[1:], strict=True))
    feature = f"judge many, `{model}`"
    costs = replace(plain, interface="no search"), replace(warm, interface="warm search cache")
    bench.report.add(feature, len(pairs), "pairs", *costs)
    return plain.seconds / warm.seconds


def _judge(engine: Engine, model: str, searching: bool, pairs: inputs.Pairs) -> Iterator[object]:
    web = engine.settings.search.web if searching else None
    return _like(engine, model, web).judge_many(pairs)


@cache
def _like(engine: Engine, model: str, web: Web | None) -> Engine:
    return Engine(store=engine.kb.store, model=model, web=web)


class _Slow(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(_DELAY)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"results": []}')

    def log_message(self, *_: object) -> None:
        pass


def _concurrency_used(bench: Bench, concurrency: int) -> float:
    """The share of the requests a second that are allowed."""
    pairs = [(f"词{number}", "字") for number in range(bench.size(40) * concurrency)]
    with ThreadingHTTPServer(("127.0.0.1", 0), _Slow) as server, Worker() as worker:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        web = Web(f"http://127.0.0.1:{server.server_port}", ["是"], concurrency=concurrency)
        search = Search(web, bench.folder / f"slow-{concurrency}")
        worker.call(_ask, search, [("词", "字")])
        cost = worker.time(_ask, search, pairs)
        server.shutdown()
    bench.report.add(f"slow search, {concurrency} at once", len(pairs), "requests", cost)
    return len(pairs) / cost.seconds * _DELAY / concurrency


def _ask(search: Search, pairs: inputs.Pairs) -> None:
    if failures := list(filter(None, search.cooccurrences(pairs).values())):
        raise RuntimeError(failures[0])
