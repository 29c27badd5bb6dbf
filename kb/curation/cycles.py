"""Cycles among stated hypernyms, of any length, in time linear in the facts that they reach."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from sys import intern

from yunhan.kb.records import Fact, Node, Relation

KINDS = frozenset({Relation.HYPERNYM, Relation.INSTANCE_OF})


class Taxonomy:
    """Only the ends of each fact are kept, so that a million fit in memory."""

    def __init__(self) -> None:
        self.above: dict[Node, tuple[Node, ...]] = {}

    def extend(self, facts: Iterable[Fact]) -> set[Node]:
        """Returns the tails of the hypernyms among these facts."""
        found: dict[Node, list[Node]] = {}
        for fact in facts:
            if fact.relation in KINDS:
                found.setdefault(_shared(fact.head), []).append(_shared(fact.tail))
        for head, tails in found.items():
            self.above[head] = (*self.above.get(head, ()), *tails)
        return {tail for tails in found.values() for tail in tails}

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


def _shared(node: Node) -> Node:
    return intern(node) if isinstance(node, str) else node
