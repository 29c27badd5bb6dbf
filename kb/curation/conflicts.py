"""Facts that cannot stand with the rest: one that closes a cycle, or a synonym that is opposed.

The facts are checked once they are written, in their own transaction, so that the rows of a table
are also checked against each other.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise, product
from typing import Any, cast

from yunhan.kb.curation.commands import kb_command
from yunhan.kb.curation.cycles import KINDS, Taxonomy, way_up
from yunhan.kb.curation.journal import Journal
from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import MAX_STEPS, UPWARD, Arrival, Neighbourhood, Step
from yunhan.kb.paths import OPPOSED, Kinship, Link, Paths
from yunhan.kb.records import Fact, Layer, Node, Relation, Suppression
from yunhan.kb.store import Archive, chunks

MAX_TRACED = 20_000
"""The most facts in one change whose conflicts are also traced through synonyms and senses."""

_CHUNK = 5000
_SHOWN = 12
OPPOSITES = (Relation.ANTONYM, Relation.EXCLUDES)
_RIVALS = {Relation.SYNONYM: OPPOSITES} | dict.fromkeys(OPPOSITES, (Relation.SYNONYM,))
_ALIKE = (Relation.SYNONYM, Relation.SENSE)
_CHECKED = {*KINDS, *OPPOSITES, *_ALIKE}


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

    few = list(islice(checked(), MAX_TRACED + 1))
    if len(few) <= MAX_TRACED:
        yield from _traced(archive, few)
        yield from _cycles(archive, few.copy)
    else:
        yield from _stated_opposites(archive, checked())
        yield from _cycles(archive, checked)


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
    reach = _Suspicion(graph).reach
    met = {f for start in nodes for node in reach(start, climb=True) for f in graph.facts(node)}
    return sorted((fact for fact in met if graph.layer(fact) is Layer.CURATED), key=str)


def _traced(archive: Archive, facts: list[Fact]) -> Iterator[Conflict]:
    graph = Neighbourhood(archive)
    graph.load({end for fact in facts for end in (fact.head, fact.tail)})
    suspect = _Suspicion(graph)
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


class _Suspicion:
    """A quick test that is true of every fact with a conflict, and of few others."""

    def __init__(self, graph: Neighbourhood) -> None:
        self._graph = graph
        self._steps = cache(lambda node, arrival: list[Step](graph.steps(node, arrival)))
        self._opposites = cache(self._opposed_to)

    def __call__(self, fact: Fact) -> bool:
        if fact.relation in KINDS:
            return not self.reach(fact.tail, climb=True).isdisjoint(self.reach(fact.head))
        if fact.relation in OPPOSITES:
            return not self.reach(fact.head).isdisjoint(self.reach(fact.tail))
        few, many = sorted((fact.head, fact.tail), key=lambda end: len(self._graph.facts(end)))
        opposites = {far for near in self.reach(few) for far in self._opposites(near)}
        return bool(opposites) and not opposites.isdisjoint(self.reach(many))

    def _opposed_to(self, node: Node) -> list[Node]:
        return [f.other(node) for f in self._graph.facts(node) if f.relation in OPPOSITES]

    def reach(self, start: Node, *, climb: bool = False) -> set[Node]:
        level = {(start, Arrival.START)}
        seen = set(level)
        for _ in range(MAX_STEPS):
            steps = (step for state in level for step in self._steps(*state))
            level = {(s.node, s.arrival) for s in steps if climb or s.fact.relation not in UPWARD}
            if not (level := level - seen):
                break
            seen |= level
        return {node for node, _ in seen}


def _stated_opposites(archive: Archive, facts: Iterable[Fact]) -> Iterator[Conflict]:
    graph = Neighbourhood(archive)
    for chunk in chunks(facts, _CHUNK):
        rivals = {
            Suppression(fact.head, rival, fact.tail): fact
            for fact in chunk
            for rival in _RIVALS.get(fact.relation, ())
        }
        for rival in _in_force(graph, archive.stated(rivals)):
            yield Conflict(rivals[content := Suppression.of(rival)], (rival,), content)


def _cycles(archive: Archive, facts: Callable[[], Iterable[Fact]]) -> Iterator[Conflict]:
    graph, taxonomy = Neighbourhood(archive), Taxonomy()
    seen = {fact.tail for fact in facts() if fact.relation in KINDS}
    level = list(seen)
    while level:
        tails: set[Node] = set()
        for chunk in chunks(level, _CHUNK):
            tails |= taxonomy.extend(filter(graph.provable, archive.around(chunk)[0]))
        level = list(tails - seen)
        seen.update(level)
    tangle = taxonomy.tangle()
    for fact in facts() if tangle else ():
        if fact.relation in KINDS and fact.head in tangle:
            if not (way := way_up(tangle, fact.tail, fact.head)):
                continue
            graph.fetch(way)
            path = tuple(
                next(f for f in graph.facts(low) if f.relation in KINDS and f.tail == high)
                for low, high in pairwise(way)
            )
            if path and not Paths(graph).blocked(path):
                yield Conflict(fact, path, _remedy(graph, path[-1], path[-1:]))


def _in_force(graph: Neighbourhood, held: list[Fact | Suppression]) -> Iterator[Fact]:
    suppressed = {each for each in held if isinstance(each, Suppression)}
    for fact in held:
        if not isinstance(fact, Fact) or not graph.provable(fact):
            continue
        if graph.layer(fact) is Layer.CURATED or Suppression.of(fact) not in suppressed:
            yield fact
