import os
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from diskcache.core import MODE_PICKLE, MODE_TEXT

from yunhan import YunhanError
from yunhan.engine.search import cache

HOME, DOG, NONE = PAIRS = [("家乡", "出生"), ("哈士奇", "狗"), ("猫", "鱼")]


def test_a_repeated_run_makes_no_request(server, search):
    def run():
        fresh = search(f"{server.url}/api.php")
        return fresh.cooccurrences(PAIRS * 2), fresh.relations([*PAIRS, DOG[::-1]])

    first = run()
    assert len({request.path for request in server.requests}) == len(server.requests) == 13
    assert run() == first
    assert len(server.requests) == 13
    assert [first[1][pair][0].kinship for pair in (DOG, DOG[::-1])] == ["hypernym", "hyponym"]


def test_sources_do_not_share_answers(server, search):
    search(server.url).cooccurrences([HOME])
    server.pages = []
    assert search(f"{server.url}/api.php").cooccurrences([HOME]) == {HOME: None}


def test_an_expired_answer_is_asked_again(server, search):
    assert search(server.url).cooccurrences([HOME])[HOME]
    server.pages = []
    assert search(server.url).cooccurrences([HOME])[HOME]
    assert search(server.url, expiry_days=0).cooccurrences([HOME]) == {HOME: None}


def test_offline_replays_even_old_answers_and_fails_on_the_rest(server, search):
    online = search(server.url).cooccurrences([HOME, NONE])
    server.requests.clear()
    replayed = search(server.url, offline=True, expiry_days=0).cooccurrences(PAIRS)
    assert "offline" in replayed.pop(DOG).reason
    assert replayed == online
    assert not server.requests


def test_a_full_cache_drops_the_oldest(search_cache):
    answers = cache.Answers(search_cache, 1)
    for number in range(1500):
        answers.put("source", [str(number)], [["字" * 500]])
    assert cache.contents(search_cache).bytes < 1.05 * 2**20
    assert answers.get("source", [("0",), ("1499",)], 0) == {("1499",): [["字" * 500]]}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_it(server, search, search_cache):
    search(server.url)
    assert {path.stat().st_mode & 0o777 for path in (search_cache, *search_cache.iterdir())} == {
        0o700
    }


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize(
    "change",
    [
        f"mode = {MODE_PICKLE}, value = :pickle",
        "raw = 0, key = :pickle",
        f"mode = {MODE_TEXT}, filename = :file",
        "value = '[1e99'",
    ],
)
def test_a_forged_row_is_a_miss_and_does_nothing(server, search, search_cache, tmp_path, change):
    honest = search(server.url).cooccurrences([HOME])
    (own := tmp_path / "own.txt").write_text('[1e99, [["forged", "x"]]]')
    forged = {"pickle": pickle.dumps(Trap(tmp_path / "sprung")), "file": str(own)}
    with closing(sqlite3.connect(search_cache / "answers" / "cache.db")) as database, database:
        database.execute(f"UPDATE Cache SET {change}", forged)
    cache.contents(search_cache)
    assert search(server.url).cooccurrences([HOME]) == honest
    cache.clear(search_cache)
    assert len(server.requests) == 2
    assert own.exists()
    assert not (tmp_path / "sprung").exists()


def test_a_damaged_cache_names_its_repair(server, search, search_cache):
    (search_cache / "answers").mkdir(parents=True)
    (search_cache / "answers" / "cache.db").write_bytes(b"rubbish" * 1000)
    with pytest.raises(YunhanError, match="web cache --clear"):
        search(server.url)
    cache.clear(search_cache)
    assert search(server.url).cooccurrences([HOME])[HOME]
