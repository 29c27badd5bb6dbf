import shutil
import sqlite3
from contextlib import closing

import pytest

from yunhan import Engine, StoreError
from yunhan.kb import bundled
from yunhan.kb.embedded import EmbeddedStore


def test_reading_creates_no_file_and_sees_one_made_later(tmp_path):
    path = tmp_path / "我的 图?#.db"
    reader = Engine(store=path)
    assert not reader.relate("蕴涵甲", "蕴涵乙")
    assert list(tmp_path.iterdir()) == []
    Engine(store=path).kb.add("蕴涵甲", "synonym", "蕴涵乙")
    assert reader.relate("蕴涵甲", "蕴涵乙").relation == "synonym"


def test_the_users_facts_and_suppressions_survive_a_new_lexicon(tmp_path, monkeypatch):
    old = Engine(store=tmp_path / "graph.db")
    old.kb.add("蕴涵甲", "hypernym", "蕴涵乙")
    old.kb.remove("上升", "antonym", "下降")
    revision = old.kb.store.revision()

    data = tmp_path / "data"
    for folder in ("core/new", "lexicon"):
        (data / folder).mkdir(parents=True)
    shutil.copy(bundled.DATA / "sources.toml", data)
    for table in (bundled.DATA / "lexicon").glob("*.tsv"):
        (data / "lexicon" / table.name).write_text("header\n")
    (data / "core/suppressed.txt").touch()
    (data / "core/new/antonyms.txt").write_text("上升 下降\n", "utf-8")
    (data / "core/new/hypernyms.txt").write_text("蕴涵丙: 蕴涵乙\n", "utf-8")
    monkeypatch.setenv("YUNHAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(bundled, "DATA", data)
    monkeypatch.setattr(bundled, "digest", bundled.digest.__wrapped__)

    new = Engine(store=tmp_path / "graph.db")
    assert new.relate("蕴涵甲", "蕴涵丙").relation == "hypernym"
    assert not new.relate("上升", "下降")
    assert new.kb.store.revision() != revision


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "upgrade Yunhan"), ("PRAGMA application_id = 0", "not a Yunhan")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, statement, message):
    path = tmp_path / "graph.db"
    engine = Engine(store=path)
    engine.kb.add("蕴涵甲", "synonym", "蕴涵乙")
    engine.kb.store.close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        EmbeddedStore(path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (path := tmp_path / "pairs.csv").write_text("text,hypothesis\n" * 100)
    with pytest.raises(StoreError, match="not a database"):
        EmbeddedStore(path)
