import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from yunhan.kb.downloads import download
from yunhan.kb.errors import DownloadError
from yunhan.kb.folders import build_once

CONTENT = bytes(range(256)) * 4000


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.requests += 1
            self.send_response(404 if self.path == "/missing" else 200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            bodies = {"/cut": CONTENT[:1000], "/altered": CONTENT[::-1], "/missing": b""}
            self.wfile.write(bodies.get(self.path, CONTENT))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests = 0
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def fetch(server, path, target):
    url, sha256 = (
        f"http://127.0.0.1:{server.server_port}{path}",
        hashlib.sha256(CONTENT).hexdigest(),
    )
    return build_once(target, lambda folder: download(url, sha256, folder / "file", int))


@pytest.mark.parametrize(
    ("path", "message"),
    [("/cut", "could not download"), ("/altered", "checksum"), ("/missing", "404")],
)
def test_a_failed_download_leaves_nothing_in_the_way(server, tmp_path, path, message):
    with pytest.raises(DownloadError, match=message):
        fetch(server, path, tmp_path / "model")
    assert not (tmp_path / "model").exists()
    assert (fetch(server, "/whole", tmp_path / "model") / "file").read_bytes() == CONTENT


def test_concurrent_callers_share_one_download(server, tmp_path):
    def read(_):
        return (fetch(server, "/whole", tmp_path / "model") / "file").read_bytes()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(read, range(6))) == {CONTENT}
    assert server.requests == 1
