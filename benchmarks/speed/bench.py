"""What the parts of a run share: the data, the stores, the peer's rate and the report."""

import random
from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from benchmarks.scratch import neo4j_server
from benchmarks.speed import inputs
from benchmarks.speed.interfaces import Site
from benchmarks.speed.report import Report
from benchmarks.speed.targets import Target
from yunhan import StoreError
from yunhan.loaders.pairs import Pair


class Skipped(Exception):
    """This machine lacks something that a part needs."""


def require(*modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise Skipped(f"it needs {missing[0]}, of the extra `neural`")


class Bench(ExitStack):
    def __init__(self, data: Path, formats: Path, folder: Path, scale: float, neo4j: bool) -> None:
        super().__init__()
        self.data, self.formats, self.folder, self._scale = data, formats, folder, scale
        self.report = Report()
        self.reached = self.report.reached
        self.peer_rates: dict[str, float] = {}
        self._neo4j_wanted = neo4j

    def size(self, full: int) -> int:
        return max(1, round(full * self._scale))

    def sizes(self, small: int) -> tuple[int, int]:
        return self.size(small), 10 * self.size(small)

    def samples(self, seed: str, small: int) -> tuple[list[Pair], list[Pair]]:
        """A few pairs that were kept from tuning, and ten times as many others."""
        few, many = self.sizes(small)
        rows = random.Random(seed).sample(inputs.unseen(self.data), few + many)
        return rows[:few], rows[few:]

    def write(self, rows: Iterable[object]) -> Path:
        return inputs.write_lines(self.folder / "input.jsonl", rows)

    @cached_property
    def embedded(self) -> Site:
        site = self.enter_context(Site("embedded", store=str(self.folder / "graph.sqlite")))
        site.command("judge", "猫在睡觉", "狗在睡觉")  # fills the cache, on a new machine
        return site

    @cached_property
    def sites(self) -> list[Site]:
        """The embedded store, and a new Neo4j server if there is Java."""
        if not self._neo4j_wanted:
            return [self.embedded]
        try:
            server = self.enter_context(neo4j_server(self.folder))
        except StoreError as error:
            print(f"Neo4j is skipped: {error}\n")
            return [self.embedded]
        site = self.enter_context(Site("Neo4j", server.process(), store=server.uri))
        self.reached[Target.LOAD] = site.command("neo4j", "load").seconds
        return [self.embedded, site]

    def restart(self) -> None:
        """End the engines and services, so that no part inherits the memory or work of another."""
        for site in vars(self).get("sites") or filter(None, [vars(self).get("embedded")]):
            site.close()

    @property
    def neo4j(self) -> Site:
        if len(self.sites) < 2:
            raise Skipped("it needs Neo4j")
        return self.sites[1]
