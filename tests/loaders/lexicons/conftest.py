from collections import Counter
from pathlib import Path

import pytest

from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.graph import Graph
from yunhan.kb.relating import relate
from yunhan.loaders.lexicons.formats import read_lexicon
from yunhan.loaders.lexicons.lexicon import Entry, Skipped


class Imported:
    """All that a file gives."""

    def __init__(self, path, **options):
        self.lexicon = read_lexicon(path, **options)
        self.entries = list(self.lexicon.entries())
        self.records = [each.record for each in self.entries if isinstance(each, Entry)]
        self.everything = [*self.lexicon.sources, *self.records]
        self.lines = [str(record) for record in self.records]
        self.skipped = Counter(each.reason for each in self.entries if isinstance(each, Skipped))


@pytest.fixture
def load():
    return Imported


@pytest.fixture
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.fixture
def related(tmp_path):
    """Puts files in a real store with no bundled lexicon, and tells how two words are related."""
    store = EmbeddedStore(tmp_path / "graph.db", lexicon=False)

    def after(*paths):
        records = [record for path in paths for record in Imported(path).everything]
        store.write(lambda change: change.put(records))
        return lambda first, second: relate(Graph(store).view(), first, second).relation

    yield after
    store.close()
