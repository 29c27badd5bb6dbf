import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from yunhan.engine.search.evidence import Search
from yunhan.engine.search.settings import Web


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        self.asked = dict(parse_qsl(urlsplit(self.path).query))
        self.query = self.asked.get("q") or self.asked.get("srsearch", "")
        with server.lock:
            self.arrived = time.time()
            server.requests.append(self)
            server.active += 1
            server.peak = max(server.peak, server.active)
            script = server.script.pop(0) if server.script else server.always
        time.sleep(server.delay)
        with server.lock:
            server.active -= 1
        (script or Handler.results)(self)

    def results(self):
        words = self.query.replace('"', "").split()
        found = [text for text in self.server.pages if all(word in text for word in words)]
        if "titles" in self.asked:
            self.send({"query": {"pages": [{"ns": 0, "missing": True}]}})
        elif "srsearch" in self.asked:
            self.send({"query": {"search": [{"title": "页", "snippet": text} for text in found]}})
        else:
            url = f"{self.server.url}/page"
            self.send({"results": [{"title": "页", "content": t, "url": url} for t in found]})

    def send(self, body, status=200, headers=()):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | dict(headers)).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Answers as SearXNG or, at api.php, as MediaWiki. `script` and `always` make it misbehave."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = ["家乡是一个人出生的地方。", "哈士奇是一种狗。"]
        self.requests, self.script, self.always = [], [], None
        self.lock, self.closing = threading.Lock(), threading.Event()
        self.active = self.peak = self.delay = 0

    @property
    def queries(self):
        return [request.query for request in self.requests]

    def handle_error(self, request, client_address):
        """A client that gives up is expected."""


@pytest.fixture
def server():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def search_cache(tmp_path, monkeypatch):
    """Searches get a cache of their own, while the downloads stay shared."""
    folder = tmp_path / "search"
    monkeypatch.setattr("yunhan.engine.search.evidence.cache_folder", lambda: folder)
    monkeypatch.delenv("YUNHAN_CONTACT", raising=False)
    return folder


@pytest.fixture
def search():
    return lambda source, **settings: Search(Web(source, **settings))
