"""Quick tests that are true of every fact with a conflict, and of few others."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from yunhan.kb.curation.cycles import KINDS, Taxonomy, interned, sweep
from yunhan.kb.neighbourhood import MAX_STEPS, UPWARD, Arrival, Neighbourhood
from yunhan.kb.records import Fact, Node, Relation
from yunhan.kb.store import Reader

OPPOSITES = frozenset({Relation.ANTONYM, Relation.EXCLUDES})
ALIKE = frozenset({Relation.SYNONYM, Relation.SENSE})


def entangled(reader: Reader, facts: Callable[[], Iterable[Fact]]) -> Iterator[Fact]:
    """For very many stored facts at once, in time linear in all that they reach.

    Whatever any chain of synonyms and senses joins is taken for one meaning. A fact can then
    conflict only if its meaning lies on a cycle of kinds, or is its own opposite.
    """
    meanings, kinds, opposites = _Meanings(), [], []
    starts = (fact.tail for fact in facts())
    for fact in sweep(reader, starts, KINDS | ALIKE):
        ends = interned(fact.head), interned(fact.tail)
        if fact.relation in ALIKE:
            meanings.join(*ends)
        elif fact.relation in KINDS:
            kinds.append(ends)
        elif fact.relation in OPPOSITES:
            opposites.append(ends)
    tangle = Taxonomy((meanings.of(low), meanings.of(high)) for low, high in kinds).tangle()
    torn = {meanings.of(one) for one, other in opposites if meanings.of(one) == meanings.of(other)}
    for fact in facts():
        among = tangle if fact.relation in KINDS else torn
        if meanings.of(fact.head) in among and meanings.of(fact.tail) in among:
            yield fact


class _Meanings:
    """Disjoint sets of nodes, each known by one of its members."""

    def __init__(self) -> None:
        self._parents: dict[Node, Node] = {}

    def of(self, node: Node) -> Node:
        while (parent := self._parents.get(node, node)) != node:
            grandparent = self._parents[node] = self._parents.get(parent, parent)
            node = grandparent
        return node

    def join(self, one: Node, other: Node) -> None:
        self._parents[self.of(one)] = self.of(other)


class Suspicion:
    """For one fact at a time, in a loaded neighbourhood, by the steps that a path may take."""

    def __init__(self, graph: Neighbourhood) -> None:
        self._graph = graph
        self._steps = cache(graph.steps)
        self._opposites = cache(self._opposed_to)
        # Many rows of a table may name one word, which then reaches them all.
        self.reach = lru_cache(maxsize=256)(self._reach)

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

    def _reach(self, start: Node, *, climb: bool = False) -> set[Node]:
        level = {(start, Arrival.START)}
        seen = set(level)
        for _ in range(MAX_STEPS):
            steps = (step for state in level for step in self._steps(*state))
            level = {(s.node, s.arrival) for s in steps if climb or s.fact.relation not in UPWARD}
            if not (level := level - seen):
                break
            seen |= level
        return {node for node, _ in seen}
