"""The ways up from a word, cheapest first, each keeping to one meaning."""

import heapq
from itertools import count
from typing import NamedTuple, TypeAlias

from yunhan.kb.kinship import Kinship
from yunhan.kb.neighbourhood import MAX_STEPS, UPWARD, Arrival, Neighbourhood, Step
from yunhan.kb.records import Fact, Layer, Node, Relation

MAX_SENSES = 4
"""How many of a word's senses, in order of rank, a path may start from."""
_RANK_COST = 1.0
_OTHER_POS_COST = 1.5
_SENSE_COST = 0.5
_WORD_FACT_COST = 0.4
_SYNSET_FACT_COST = 0.3
_CURATED_COST = 0.01

_CLIMBS = {relation: Kinship.of(relation) for relation in UPWARD}
_ACROSS = frozenset({Relation.ANTONYM, Relation.EXCLUDES, Relation.CONVERSE, Relation.ATTRIBUTE})
_LEADING_ON = UPWARD | _ACROSS


class Way(NamedTuple):
    cost: float
    kinship: Kinship  # SYNONYM until it climbs
    path: tuple[Fact, ...]
    arrival: Arrival
    provable: bool


class Ascent(NamedTuple):
    ways: dict[Node, list[Way]]
    across: dict[Node, list[tuple[Way, Fact]]]  # by the far end of an antonym or the like
    leads: set[Node]  # where another word's ways must pass for the two to be linked


_Onward: TypeAlias = tuple[Step, float, Kinship | None, bool]  # cost, what it climbs, provable
_Exits: TypeAlias = tuple[tuple[tuple[Node, Fact], ...], tuple[_Onward, ...]]  # across, onward


class Climber:
    """Words share most of their way up, so the exits of each node are worked out once."""

    def __init__(self, graph: Neighbourhood) -> None:
        self._graph = graph
        self._exits: dict[tuple[Node, Arrival, str], _Exits] = {}

    def ascend(self, word: str, pos: str) -> Ascent:
        """The word must be loaded."""
        reached, across, leads = ascent = Ascent({}, {}, set())
        order = count(1)
        queue: list[tuple[bool, float, int, Node, Kinship, tuple[Fact, ...], Arrival]]
        queue = [(False, 0.0, 0, word, Kinship.SYNONYM, (), Arrival.START)]
        while queue:
            doubtful, cost, _, node, kinship, path, arrival = heapq.heappop(queue)
            ways = reached.setdefault(node, [])
            if ways and any(way.kinship is kinship and way.arrival <= arrival for way in ways):
                continue
            ways.append(way := Way(cost, kinship, path, arrival, not doubtful))
            if kinship is Kinship.SYNONYM:
                leads.add(node)
            if len(path) == MAX_STEPS:
                continue
            crossings, onward = self._exits_of(node, arrival, pos, len(path) + 1 < MAX_STEPS)
            for far, fact in crossings:
                across.setdefault(far, []).append((way, fact))
            for (fact, far, how), more, climb, provable in onward:
                if further := (_extend(kinship, climb) if climb else kinship):
                    unsure = doubtful or not provable
                    entry = unsure, cost + more, next(order), far, further, (*path, fact), how
                    heapq.heappush(queue, entry)
        leads.update(across)
        return ascent

    def cost(self, fact: Fact) -> float:
        if self._graph.layer(fact) is Layer.CURATED:
            return _CURATED_COST
        if fact.relation is Relation.SENSE:
            return _SENSE_COST
        return _WORD_FACT_COST if isinstance(fact.head, str) else _SYNSET_FACT_COST

    def _exits_of(self, node: Node, arrival: Arrival, pos: str, may_go_on: bool) -> _Exits:
        chooses_senses = isinstance(node, str) and arrival is not Arrival.MEMBER
        key = node, arrival, pos if chooses_senses else ""
        if may_go_on and (known := self._exits.get(key)):
            return known
        facts = self._graph.facts(node)
        crossings = [(fact.other(node), fact) for fact in facts if fact.relation in _ACROSS]
        onward = [
            (step, cost, _CLIMBS.get(step.fact.relation), self._graph.provable(step.fact))
            for step, cost in self._onward(node, arrival, pos, may_go_on)
        ]
        exits = tuple(crossings), tuple(onward)
        if may_go_on:
            self._exits[key] = exits
        return exits

    def _onward(
        self, node: Node, arrival: Arrival, pos: str, may_go_on: bool
    ) -> list[tuple[Step, float]]:
        onward: list[tuple[Step, float]] = []
        senses: dict[bool, list[Step]] = {}
        for step in self._graph.steps(node, arrival):
            if step.arrival is Arrival.MEMBER:
                if may_go_on and self._leads_on(step.node):
                    onward.append((step, self.cost(step.fact)))
            elif step.fact.relation is Relation.SENSE:
                senses.setdefault(self._graph.provable(step.fact), []).append(step)
            else:
                onward.append((step, self.cost(step.fact)))
        # A noisy source's senses are ranked apart, so that they never crowd out the others.
        for steps in senses.values():
            onward += self._plausible(steps, pos, MAX_SENSES if arrival is Arrival.START else 1)
        return onward

    def _plausible(self, senses: list[Step], pos: str, limit: int) -> list[tuple[Step, float]]:
        """The top senses, those with a fitting part of speech first."""
        fitting = [s for s in senses if not pos or self._graph.pos(s.node) in ("", pos)]
        chosen = [(s, self.cost(s.fact) + _RANK_COST * i) for i, s in enumerate(fitting[:limit])]
        # The tagger often mistakes a part of speech, but a path must not change it midway.
        if limit > 1 and fitting[:1] != senses[:1]:
            chosen.append((senses[0], _SENSE_COST + _OTHER_POS_COST * bool(fitting)))
        return chosen

    def _leads_on(self, word: Node) -> bool:
        """Whether a synset's word has facts of its own, which hold for that sense."""
        return not _LEADING_ON.isdisjoint([fact.relation for fact in self._graph.facts(word)])


def _extend(kinship: Kinship, climb: Kinship) -> Kinship | None:
    """The kinship after one more climb. Parts chain with parts, and kinds with kinds."""
    if kinship is climb or kinship is Kinship.SYNONYM:
        return climb
    return None if Kinship.WHOLE in (kinship, climb) else Kinship.ENTAILS
