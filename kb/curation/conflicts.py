"""Facts that cannot stand with the rest: one that closes a cycle, or a synonym that is opposed.

The facts are checked once they are written, in their own transaction, so that the rows of a table
are also checked against each other.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise, product
from typing import Any, cast

from yunhan.kb.curation.commands import kb_command
from yunhan.kb.curation.cycles import KINDS, Taxonomy, sweep, way_up
from yunhan.kb.curation.journal import Journal
from yunhan.kb.curation.screening import ALIKE, OPPOSITES, Suspicion, entangled
from yunhan.kb.errors import InputError
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.neighbourhood import UPWARD, Neighbourhood
from yunhan.kb.paths import Link, Paths
from yunhan.kb.records import Fact, Layer, Node, Relation, Suppression
from yunhan.kb.store import Archive, chunks

TRACED_AT_ONCE = 20_000
"""Tracing holds its facts' neighbourhood in memory, so a larger change is screened and parted."""

_SHOWN = 12
_CHECKED = KINDS | OPPOSITES | ALIKE


@dataclass(frozen=True, slots=True)
class Conflict:
    fact: Fact
    path: tuple[Fact, ...]  # what the graph says against it
    remedy: Suppression  # what to remove so that the fact can stand

    @property
    def kind(self) -> str:
        return "cycle" if self.fact.relation in KINDS else "opposed"

    def to_dict(self) -> dict[str, Any]:
        remedy = self.remedy.head, self.remedy.relation, self.remedy.tail
        return {
            "kind": self.kind,
            "fact": self.fact.to_dict(),
            "path": [fact.to_dict() for fact in self.path],
            "remove": dict(zip(("head", "relation", "tail"), map(str, remedy), strict=True)),
        }

    def __str__(self) -> str:
        trouble = "closes a cycle with" if self.kind == "cycle" else "contradicts"
        return f"{self.fact} {trouble} {cited(self.path)}"


def cited(path: tuple[Fact, ...]) -> str:
    facts = [fact.cited() for fact in path]
    if len(facts) > _SHOWN:
        facts[_SHOWN - 1 : -1] = [f"{len(facts) - _SHOWN:,} more"]
    return ", ".join(facts)


class ConflictError(InputError):
    """A change was refused, and nothing was saved. `conflict` has the path."""

    def __init__(self, conflict: Conflict, store: str = "", place: str = "") -> None:
        super().__init__(conflict, store, place)
        self.conflict, self._store, self._place = conflict, store, place

    def __str__(self) -> str:
        remedy = self.conflict.remedy
        clear = kb_command("remove", remedy.head, remedy.relation, remedy.tail, store=self._store)
        return f"{self._place}{self.conflict}; to go ahead, first run `{clear}`"


def conflicts(archive: Archive, facts: Callable[[], Iterable[Fact]]) -> Iterator[Conflict]:
    """What stands against any of these stored facts. `facts` is called several times."""

    def checked() -> Iterator[Fact]:
        return (fact for fact in facts() if fact.relation in _CHECKED)

    suspects = list(islice(checked(), TRACED_AT_ONCE + 1))
    if len(suspects) > TRACED_AT_ONCE:
        suspects = list(entangled(archive, checked))
    for part in chunks(suspects, TRACED_AT_ONCE):
        yield from _traced(archive, part)
    yield from _cycles(archive, [fact for fact in suspects if fact.relation in KINDS])


def added_conflicts(journal: Journal) -> Iterator[Conflict]:
    """What stands against the curated facts that a change has added."""
    layer = Neighbourhood(journal.transaction).layer

    def added() -> Iterator[Fact]:
        facts = (new for old, new in journal.deltas() if not old and isinstance(new, Fact))
        return (fact for fact in facts if layer(fact) is Layer.CURATED)

    return conflicts(journal.transaction, added)


def curated_above(archive: Archive, nodes: Collection[Node]) -> list[Fact]:
    """The curated facts that a path from these nodes can meet."""
    graph = Neighbourhood(archive)
    graph.load(nodes)
    reach = Suspicion(graph).reach
    met = {f for start in nodes for node in reach(start, climb=True) for f in graph.facts(node)}
    return sorted((fact for fact in met if graph.layer(fact) is Layer.CURATED), key=str)


def _traced(archive: Archive, facts: list[Fact]) -> Iterator[Conflict]:
    graph = Neighbourhood(archive)
    graph.load({end for fact in facts for end in (fact.head, fact.tail)})
    suspect = Suspicion(graph)
    for fact in filter(suspect, facts):
        paths = Paths(_Without(graph, Suppression.of(fact)))
        ends = (fact.tail, fact.head) if fact.relation in KINDS else (fact.head, fact.tail)
        # Paths start from a synset as they do from a word.
        first, second = cast(tuple[str, str], ends)
        links = (
            link
            for one, other in product(("", *"nvar"), repeat=2)
            for link in paths.links(first, second, one, other)
            if _against(fact, link) and usable(graph, link)
        )
        if link := min(links, key=lambda link: link.cost, default=None):
            relation = Relation(link.kinship.value)
            yield Conflict(
                fact, link.path, _remedy(graph, Fact.of(first, relation, second), link.path)
            )


def usable(graph: Neighbourhood, link: Link) -> bool:
    """Whether a proof could rest on the link, which it does not through a word's rare senses."""
    curated = any(graph.layer(fact) is Layer.CURATED for fact in link.path)
    return link.provable and (curated or link.plausible)


def _against(fact: Fact, link: Link) -> bool:
    if fact.relation in KINDS:
        return link.kinship is Kinship.HYPERNYM
    if fact.relation in OPPOSITES:
        return link.kinship is Kinship.SYNONYM
    return link.kinship in OPPOSED and all(each.relation not in UPWARD for each in link.path)


def _remedy(graph: Neighbourhood, derived: Fact, path: tuple[Fact, ...]) -> Suppression:
    """A curated fact, if the path has one. Parting two words clears all their paths at once."""
    weakest = max(
        path, key=lambda f: (graph.layer(f) is Layer.CURATED, f.relation is not Relation.SENSE)
    )
    words = isinstance(derived.head, str) and isinstance(derived.tail, str)
    parted = words and len(path) > 1 and graph.layer(weakest) is not Layer.CURATED
    return Suppression.of(derived if parted else weakest)


class _Without(Neighbourhood):
    """A loaded neighbourhood as it would be without one fact."""

    def __init__(self, graph: Neighbourhood, content: Suppression) -> None:
        self.__dict__ = graph.__dict__.copy()
        self._content = content

    def facts(self, node: Node) -> tuple[Fact, ...]:
        facts, content = super().facts(node), self._content
        if node not in (content.head, content.tail):
            return facts
        return tuple(fact for fact in facts if Suppression.of(fact) != content)


def _cycles(archive: Archive, hypernyms: list[Fact]) -> Iterator[Conflict]:
    """Also those that are longer than any path that tracing follows."""
    graph = Neighbourhood(archive)
    tangle = Taxonomy.of(sweep(archive, (fact.tail for fact in hypernyms), KINDS)).tangle()
    for fact in hypernyms:
        if fact.head in tangle and (way := way_up(tangle, fact.tail, fact.head)):
            graph.fetch(way)
            path = tuple(
                next(f for f in graph.facts(low) if f.relation in KINDS and f.tail == high)
                for low, high in pairwise(way)
            )
            if path and not Paths(graph).blocked(path):
                yield Conflict(fact, path, _remedy(graph, path[-1], path[-1:]))
