"""Each service's rules, and every way in which a server can fail."""

import gzip
import pickle
import random
import re
import socket
import time
from concurrent.futures import ProcessPoolExecutor
from email.utils import formatdate
from multiprocessing import get_context

import pytest

from yunhan import InputError
from yunhan.engine.search import snippets
from yunhan.engine.search.client import MAX_REPLY
from yunhan.engine.search.findings import Failure
from yunhan.engine.search.settings import Web
from yunhan.engine.verdict import Citation

HOME = ("家乡", "出生")
MANY = [(f"词{number}", "狗") for number in range(24)]


def ask(search, pair=HOME):
    return search.cooccurrences([pair])[pair]


def sending(*reply):
    return lambda request: request.send(*reply)


def stall(request):
    request.server.closing.wait()


def drip(request):
    request.send(b"", 200, {"Content-Length": 10**6})
    while not request.server.closing.wait(0.02):
        request.wfile.write(b" ")


def test_the_papers_query_finds_that_hometown_entails_birth(server, search):
    assert ask(search(server.url)) == Citation("家乡是一个人出生的地方。", f"{server.url}/page")
    assert server.queries == ["家乡 出生 是"]
    assert server.requests[0].path.startswith("/search?")
    assert server.requests[0].asked["format"] == "json"


def test_helpers_are_tried_in_order_until_one_is_found(server, search):
    server.pages = ["家乡意味着出生。", "家乡即出生地。"]
    assert ask(search(server.url)).snippet == "家乡意味着出生。"
    assert ask(search(server.url, helpers=["即", "是"])).snippet == "家乡即出生地。"
    assert server.queries == ["家乡 出生 是", "家乡 出生 意味着", "家乡 出生 即"]


@pytest.mark.parametrize(
    ("pair", "contents", "found"),
    [
        (HOME, ["我的家乡是北京", "他出生了"], False),
        (HOME, ["家乡与出生"], False),
        (HOME, ["国家\n乡村是出生地"], False),
        (HOME, ["家鄉是出生的地方"], True),
        (("热狗店", "狗"), ["这是热狗店"], False),
        (("AI", "智能"), ["said是智能"], False),
        (("AI", "智能"), ["ai是智能"], True),
    ],
)
def test_one_result_must_really_hold_all_three(server, search, pair, contents, found):
    results = [{"title": None, "content": text, "url": server.url} for text in contents]
    server.always = sending({"results": results})
    assert isinstance(ask(search(server.url), pair), Citation if found else type(None))


def test_a_result_whose_address_is_a_script_is_dropped(server, search):
    server.always = sending({"results": [{"content": "家乡是出生地", "url": "javascript:x()"}]})
    assert ask(search(server.url)) is None


@pytest.mark.parametrize(
    ("path", "misbehave", "reason"),
    [
        ("", sending(b"<html>slow down</html>", 429), "HTTP 429"),
        ("", sending(b"", 503), "HTTP 503"),
        ("", sending(b"", 403), "search.formats"),
        ("", sending(b"", 302, {"Location": "/elsewhere"}), "redirects"),
        ("", sending(b"<html>log in</html>"), "other than search results"),
        ("", sending(b"\xff\xfe\xfd"), "other than search results"),
        ("", sending(b"[" * 100_000), "other than search results"),
        ("", sending([]), "other than search results"),
        ("", sending({"results": ""}), "other than search results"),
        ("", sending({"results": [7]}), "other than search results"),
        ("", sending({"results": [], "unresponsive_engines": [["baidu", "CAPTCHA"]]}), "baidu"),
        ("", sending(b'{"results": []}', 200, {"Content-Length": 99}), "broke off"),
        ("", sending(b"not gzip", 200, {"Content-Encoding": "gzip"}), "broke off"),
        ("", sending(b" " * (MAX_REPLY + 1)), "over 2 MB"),
        (
            "",
            sending(gzip.compress(b" " * 3 * MAX_REPLY), 200, {"Content-Encoding": "gzip"}),
            "over 2 MB",
        ),
        ("", lambda request: None, "broke off"),
        ("", stall, "within 0.3 s"),
        ("", drip, "within 0.3 s"),
        ("/api.php", sending({"error": {"code": "readapidenied"}}), "readapidenied"),
        ("/api.php", sending({"error": {"code": "maxlag", "info": "9 s"}}), "maxlag"),
        ("/api.php", sending({"batchcomplete": True}), "api.php"),
        (
            "/api.php",
            sending({"warnings": {"search": {"warnings": "timed out"}}, "query": {"search": []}}),
            "timed out",
        ),
    ],
)
def test_a_failure_is_reported_and_never_cached(server, search, path, misbehave, reason):
    server.always = misbehave
    timeout = 0.3 if misbehave in (stall, drip) else 10
    failure = ask(search(server.url + path, retries=0, timeout=timeout))
    assert isinstance(failure, Failure)
    assert reason in failure.reason
    assert len(server.requests) == 1
    server.always = None
    assert isinstance(ask(search(server.url + path)), Citation)


def test_a_closed_port_is_a_failure(search):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = search(f"http://user:secret@127.0.0.1:{unused.getsockname()[1]}", retries=0)
        reason = closed.relations([HOME])[HOME].reason
    assert "could not be reached" in reason
    assert "secret" not in reason + closed.source.name


def test_retries_are_bounded_and_a_dead_server_is_left_alone(server, search):
    server.always = sending(b"", 503)
    answers = search(server.url, retries=1, concurrency=1).cooccurrences(MANY)
    assert [type(answers[pair]) for pair in MANY] == [Failure] * len(MANY)
    assert len(server.requests) == 2


def test_a_refusal_is_not_retried_and_soon_ends_the_asking(server, search):
    server.always = sending(b"", 403)
    same = search(server.url, concurrency=1)
    assert all(isinstance(each, Failure) for each in same.cooccurrences(MANY).values())
    assert len(set(server.queries)) == len(server.queries) == 5
    server.always = None
    assert isinstance(ask(same), Citation)


@pytest.mark.parametrize(
    "misbehave",
    [
        sending(b"", 429, {"Retry-After": 1}),
        sending({"error": {"code": "maxlag"}}, 200, {"Retry-After": 1}),
        lambda request: request.send(b"", 503, {"Retry-After": formatdate(time.time() + 2)}),
    ],
)
def test_retry_after_is_waited_out(server, search, misbehave):
    server.script = [misbehave]
    assert isinstance(ask(search(f"{server.url}/api.php")), Citation)
    first, second = server.requests
    assert second.arrived - first.arrived >= 1


def test_a_long_retry_after_stops_every_worker(server, search):
    server.script = [sending(b"", 429, {"Retry-After": 3600})]
    first = search(server.url)
    assert "pause of 3," in ask(first).reason
    assert "pause of 3," in ask(pickle.loads(pickle.dumps(first))).reason
    assert len(server.requests) == 1


def test_limits_hold_across_processes(server, search):
    server.delay = 0.05
    shared = search(server.url, helpers=["是"], concurrency=2, budget=len(MANY) + 5)
    more = [[(first, second) for first, _ in MANY] for second in "猫鸡"]
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert list(pool.map(shared.cooccurrences, [MANY, MANY])) == [dict.fromkeys(MANY)] * 2
        assert len(server.requests) == len(MANY)
        answers = [a for each in pool.map(shared.cooccurrences, more) for a in each.values()]
    assert (len(server.requests), server.peak) == (len(MANY) + 5, 2)
    assert answers.count(None) == 5
    assert all("budget of 29" in answer.reason for answer in answers if answer)


def test_the_user_agent_names_the_operator(server, search, monkeypatch):
    monkeypatch.setenv("YUNHAN_CONTACT", "me@example.org\r\nX: 我")
    ask(search(f"{server.url}/w/index.php?title=A"))
    [request] = server.requests
    assert re.match(r"Yunhan/\S+ \(me@example.org%0D%0AX: %E6", request.headers["User-Agent"])
    assert request.path.startswith("/w/api.php?action=query")


def test_a_query_over_a_wikis_limit_fails_alone(server, search):
    long = ("长" * 200, "宽" * 200)
    answers = search(f"{server.url}/api.php").cooccurrences([long, HOME])
    assert "300" in answers[long].reason
    assert server.queries == ["家乡 出生 是"]


@pytest.mark.parametrize(
    ("word", "sent"),
    [
        ("!!g", '"g"'),
        (":en", '"en"'),
        ("-狗", "狗"),
        ("狗*", "狗"),
        ("OR", '"OR"'),
        ('a" OR "b', '"a OR b"'),
        ("insource:/狗/", '"insource 狗"'),
        ("37.8", '"37.8"'),
    ],
)
def test_operators_stay_text(server, search, word, sent):
    ask(search(server.url, helpers=["是"]), (word, "猫"))
    assert server.queries == [f"{sent} 猫 是"]


def test_no_word_can_put_syntax_into_a_query():
    chance = random.Random(5)
    for _ in range(500):
        words = ["".join(chance.choices('狗a1 "\\!:<-+*?~|()\n.', k=4)) for _ in range(2)]
        term = r'(狗+|"[狗a1]([狗a1 ]|1\.1|\.1)*")'
        assert re.fullmatch(f"({term} {term})?", snippets.query(words))


def test_wikipedia_is_the_default_and_needs_a_contact(search):
    """Making a search sends nothing."""
    with pytest.raises(InputError, match="YUNHAN_CONTACT"):
        search(Web().source)
    for source in (Web().source, "http://zh.wikipedia.org/wiki/狗"):
        named = search(source, contact="me@example.org").source.name
        assert named == "https://zh.wikipedia.org/w/api.php"
    assert Web().concurrency == 3


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("baidu", {}),
        ("", {}),
        ("ftp://127.0.0.1", {}),
        ("http://", {}),
        ("http://127.0.0.1:port", {}),
        ("http://127.0.0.1/api.php", {"concurrency": 4}),
        ("http://127.0.0.1", {"timeout": 0}),
        ("http://127.0.0.1", {"helpers": "意味着"}),
        ("http://127.0.0.1", {"helpers": [" "]}),
    ],
)
def test_bad_settings_are_refused(search, source, settings):
    with pytest.raises(InputError):
        search(source, **settings)
