"""Who may call the service."""

import http.client
import socket

import pytest

from yunhan import InputError
from yunhan.service.access import MAX_BODY, Access
from yunhan.service.server import listen

TOKEN = "a-secret-of-some-length"
FACT = {"head": "柯尔鸭", "relation": "hypernym", "tail": "鸭子"}


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"])
def test_any_address_but_loopback_needs_a_token(host):
    with pytest.raises(InputError, match="YUNHAN_TOKEN"):
        Access(host)
    assert TOKEN not in repr(Access(host, TOKEN))


def test_the_command_refuses_in_one_line(command):
    with listen("127.0.0.1", 0) as taken:
        busy = command("serve", "--port", taken.getsockname()[1])
    assert (busy.returncode, "another --port" in busy.stderr) == (2, True)
    weak = command("serve", "--port", 0, YUNHAN_TOKEN="short")
    assert (weak.returncode, "16 or more" in weak.stderr) == (2, True)


def test_a_token_guards_all_but_health_and_the_empty_pages(serve):
    client = serve(token=TOKEN)
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert client.request(method, path).status_code == (200 if "health" in path else 401)
    for given, status in [(f"Bearer {TOKEN}", 200), (f"Bearer {TOKEN}x", 401), (TOKEN, 401)]:
        headers = {"Authorization": given, "Host": "yunhan.example"}
        assert client.get("/api/view/about", headers=headers).status_code == status


def test_another_site_can_neither_read_nor_edit(client, own_engine):
    port = client.base_url.port
    for headers in [
        {"Host": f"other.example:{port}"},
        {"Host": f"other.example:{port}", "Origin": f"http://other.example:{port}"},
        {"Host": f"127.0.0.1.other.example:{port}"},
        {"Origin": "http://other.example"},
        {"Origin": f"http://127.0.0.1:{port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ]:
        assert client.post("/api/kb/add", json=FACT, headers=headers).status_code == 403
        assert client.get("/api/lookup?word=狗", headers=headers).status_code == 403
    assert not own_engine.relate("柯尔鸭", "鸭子")
    for host in (f"localhost:{port}", f"[::1]:{port}"):
        reply = client.get(
            "/api/lookup?word=狗", headers={"Host": host, "Origin": f"http://{host}"}
        )
        assert reply.status_code == 200


def test_read_only_refuses_every_edit(serve, own_engine):
    own_engine.kb.add(**FACT)
    revision = own_engine.kb.store.revision()
    client = serve(read_only=True)
    for path, body in [
        ("add", FACT | {"tail": "宠物"}),
        ("remove", FACT),
        ("undo", {"change": 1}),
    ]:
        assert client.post(f"/api/kb/{path}", json=body).status_code == 403
    assert own_engine.kb.store.revision() == revision


def test_a_large_body_is_refused_before_it_is_sent(client):
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)
    connection.request("POST", "/api/judge", headers={"Content-Length": str(MAX_BODY + 1)})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize("path", ["/api/judge", "/api/read-pairs"])
def test_a_large_body_is_refused_in_chunks_too(client, path):
    chunks = iter([b" " * (MAX_BODY // 2)] * 2 + [b"{}"])
    reply = client.post(path, content=chunks, headers={"Content-Type": "application/json"})
    assert (reply.status_code, reply.json()["field"]) == (413, "body")


def test_headers_that_never_end_are_refused(client):
    with socket.create_connection(("127.0.0.1", client.base_url.port), 20) as connection:
        connection.sendall(b"GET /api/health HTTP/1.1\r\nCookie: ".ljust(2**16 + 1, b"a"))
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_only_the_packaged_files_are_served_and_under_the_policy(client):
    assert "default-src 'none'" in client.get("/").headers["content-security-policy"]
    assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/static/..%2Faccess.py").status_code == 404
