"""The speed of search: a warm cache, a slow server, and indexing.

python -m benchmarks.search_speed DATA
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import held_out
from benchmarks.paper_tables import print_table, wiki_documents, wiki_search
from yunhan.engine.batching import batches
from yunhan.engine.models import choose_model
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.search.evidence import Search
from yunhan.engine.search.settings import Web
from yunhan.kb.address import open_store

_PAIRS = 400
_DELAY = 0.1


def warm_cache(data: Path, scratch: Path, models: list[str]) -> None:
    pairs = [(row.text, row.hypothesis) for row in held_out(data, "ocnli")[:_PAIRS]]
    store, search = open_store(scratch / "graph.sqlite"), wiki_search(data, scratch)

    def rate(settings: Settings) -> float:
        pipeline, start = Pipeline(settings), time.process_time()
        for batch in batches(pairs):
            pipeline.judge(batch)
        return len(pairs) / (time.process_time() - start)

    rows = []
    for model in (choose_model(name, strict=False) for name in models):
        plain = Settings(store, model, "spacy", False)
        rate(plain)
        cold = rate(searching := replace(plain, search=search))
        runs = [(rate(plain), rate(searching)) for _ in range(3)]
        without, warm = map(statistics.median, zip(*runs, strict=True))
        rows.append(
            (model.name, f"{without:.0f}", f"{cold:.0f}", f"{warm:.0f}", f"{warm / without:.0%}")
        )
    print_table(
        ("Model", "Pairs a CPU second", "Cold cache", "Warm cache", "Rate kept when warm"), rows
    )


class _Slow(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(_DELAY)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"results": []}')

    def log_message(self, *_: object) -> None:
        pass


def slow_server(scratch: Path) -> None:
    rows = []
    with ThreadingHTTPServer(("127.0.0.1", 0), _Slow) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for concurrency in (1, 3, 8):
            web = Web(f"http://127.0.0.1:{server.server_port}", ["是"], concurrency=concurrency)
            search = Search(web, scratch / f"slow-{concurrency}")
            pairs = [(f"词{number}", "字") for number in range(40 * concurrency)]
            start = time.perf_counter()
            assert not any(search.cooccurrences(pairs).values())
            rate = len(pairs) / (time.perf_counter() - start)
            rows.append((concurrency, f"{rate:.1f}", f"{rate * _DELAY / concurrency:.0%}"))
        server.shutdown()
    print_table(("Concurrency", "Requests a second", "Of the most possible"), rows)


def indexing(data: Path, scratch: Path) -> None:
    documents, rows = wiki_documents(data), []
    for copies in (1, 10):
        source, out = scratch / "copies.jsonl", scratch / "copies.index"
        with source.open("w", encoding="utf-8") as file:
            for copy in range(copies):
                for document in documents:
                    row = {"title": f"{document.title}{copy}", "text": document.text}
                    print(json.dumps(row, ensure_ascii=False), file=file)
        start = time.perf_counter()
        command = [sys.executable, "-m", "yunhan", "web", "index", source, "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        seconds, size = time.perf_counter() - start, out.stat().st_size / 2**20
        rows.append((f"{copies * len(documents):,}", f"{seconds:.1f}", f"{size:.0f}"))
    print_table(("Paragraphs", "Seconds to index", "MB"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", default=["lexical", "paper"])
    arguments = parser.parse_args()
    data = arguments.data
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does
    with TemporaryDirectory() as scratch:
        warm_cache(data, Path(scratch), arguments.models)
        slow_server(Path(scratch))
        indexing(data, Path(scratch))


if __name__ == "__main__":
    main()
