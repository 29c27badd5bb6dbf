"""A store behind a bounded cache that follows its revision."""

import threading
from collections.abc import Collection, Iterable

from yunhan.kb.neighbourhood import MAX_STEPS, Neighbourhood
from yunhan.kb.paths import Paths
from yunhan.kb.store import Store

_MAX_CACHED_NODES = 60_000  # about 100 MB with their paths, and what 6,000 varied pairs need


class View:
    """One revision of the graph, as a batch sees it. Threads may share it."""

    def __init__(self, store: Store, revision: str) -> None:
        self.revision = revision
        self.neighbourhood = Neighbourhood(store)
        self.paths = Paths(self.neighbourhood)
        self._store = store
        self._curated: dict[str, bool] = {}
        self._lock = threading.Lock()

    def completions(self, prefixes: Collection[str]) -> dict[str, tuple[str, ...]]:
        with self._lock:
            return self.neighbourhood.completions(prefixes)

    def added_by_user(self, words: Collection[str]) -> set[str]:
        """Those of the words that are either end of a curated fact."""
        with self._lock:
            if missing := {word for word in words if word not in self._curated}:
                curated = self._store.curated(missing)
                self._curated |= {word: word in curated for word in missing}
            return {word for word in words if self._curated[word]}

    def load(self, words: Iterable[str], steps: int = MAX_STEPS) -> None:
        with self._lock:
            self.neighbourhood.load(words, steps)


class Graph:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._view: View | None = None

    def view(self) -> View:
        """The current revision. The cache starts afresh when the graph changes or it is full."""
        revision, view = self.store.revision(), self._view
        if not view or view.revision != revision or len(view.neighbourhood) > _MAX_CACHED_NODES:
            view = self._view = View(self.store, revision)
        return view
