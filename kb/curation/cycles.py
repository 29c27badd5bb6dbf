"""Cycles among stated hypernyms, of any length, in time linear in the facts that they reach."""

from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from sys import intern
from typing import Self

from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import Fact, Node, Relation
from yunhan.kb.store import Reader

KINDS = frozenset({Relation.HYPERNYM, Relation.INSTANCE_OF})
_CHUNK = 5000


def sweep(reader: Reader, starts: Iterable[Node], followed: Container[Relation]) -> Iterator[Fact]:
    """The provable facts of each node that the `followed` relations lead to, however far."""
    provable = Neighbourhood(reader).provable
    seen = set(map(interned, starts))
    waiting = list(seen)
    while waiting:
        asked, waiting[-_CHUNK:] = waiting[-_CHUNK:], []
        for fact in filter(provable, reader.around(asked)[0]):
            yield fact
            if fact.relation in followed:
                fresh = {interned(fact.head), interned(fact.tail)} - seen
                seen |= fresh
                waiting += fresh


class Taxonomy:
    """Only the ends of each hypernym are kept, so that a million fit in memory."""

    def __init__(self, edges: Iterable[tuple[Node, Node]]) -> None:
        self.above: dict[Node, list[Node]] = {}
        for low, high in edges:
            self.above.setdefault(interned(low), []).append(interned(high))

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> Self:
        return cls((fact.head, fact.tail) for fact in facts if fact.relation in KINDS)

    def tangle(self) -> dict[Node, list[Node]]:
        """The nodes that lie on a cycle or between two, each with those of them above it."""
        below: dict[Node, list[Node]] = {}
        for head in (rising := _past_a_cycle(self.above)):
            for tail in self.above[head]:
                if tail in rising:
                    below.setdefault(tail, []).append(head)
        tangled = _past_a_cycle(below)
        return {node: [up for up in self.above[node] if up in tangled] for node in tangled}


def way_up(above: Mapping[Node, Sequence[Node]], start: Node, end: Node) -> list[Node] | None:
    """The nodes of a shortest way, with both its ends."""
    previous, queue = {start: start}, deque([start])
    while queue and end not in previous:
        for up in above.get(node := queue.popleft(), ()):
            if up not in previous:
                previous[up] = node
                queue.append(up)
    if end not in previous:
        return None
    way = [end]
    while way[-1] != start:
        way.append(previous[way[-1]])
    return way[::-1]


def _past_a_cycle(edges: Mapping[Node, Sequence[Node]]) -> set[Node]:
    """What Kahn's topological sort cannot place."""
    arriving = Counter(end for ends in edges.values() for end in ends if end in edges)
    free = [node for node in edges if node not in arriving]
    while free:
        for end in edges[free.pop()]:
            if end in edges:
                arriving[end] -= 1
                if not arriving[end]:
                    free.append(end)
    return {node for node, count in arriving.items() if count}


def interned(node: Node) -> Node:
    """A store gives a new string each time that it names a word."""
    return intern(node) if isinstance(node, str) else node
