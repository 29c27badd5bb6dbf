"""How one word relates to another, and through which facts."""

import heapq
import math
from collections.abc import Callable, Container
from copy import copy
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Self

from yunhan.kb.neighbourhood import MAX_STEPS, UPWARD, Arrival, Neighbourhood, Step
from yunhan.kb.records import Fact, Layer, Node, Relation


class Kinship(StrEnum):
    """What the second word is to the first. Ties go to the earlier member."""

    SYNONYM = "synonym"
    ANTONYM = "antonym"
    CONVERSE = "converse"
    HYPERNYM = "hypernym"
    HYPONYM = "hyponym"
    ENTAILS = "entails"
    ENTAILED_BY = "entailed_by"
    EXCLUDES = "excludes"
    WHOLE = "whole"
    PART = "part"
    ATTRIBUTE = "attribute"
    VALUE = "value"

    @classmethod
    def of(cls, relation: Relation) -> "Kinship":
        return cls.HYPERNYM if relation is Relation.INSTANCE_OF else cls(relation.value)

    @property
    def reversed(self) -> "Kinship":
        """What the first word is to the second."""
        return _REVERSED.get(self, self)


OPPOSED = frozenset({Kinship.ANTONYM, Kinship.EXCLUDES})


@dataclass(frozen=True, slots=True)
class Link:
    kinship: Kinship
    path: tuple[Fact, ...]
    cost: float  # how far-fetched: grows with length and with the rank of the senses used
    provable: bool  # whether every source on the path is allowed in proofs

    @property
    def plausible(self) -> bool:
        """Whether it is near enough for a proof, and keeps clear of its words' rare senses."""
        senses = sum(fact.relation is Relation.SENSE for fact in self.path)
        return self.cost <= _FAR_FETCHED and senses <= 2


class _Way(NamedTuple):
    """A path up from a word."""

    cost: float
    kinship: Kinship  # SYNONYM until it climbs
    path: tuple[Fact, ...]
    arrival: Arrival
    provable: bool


_CLIMBS = {relation: Kinship.of(relation) for relation in UPWARD}
_ACROSS = frozenset({Relation.ANTONYM, Relation.EXCLUDES, Relation.CONVERSE, Relation.ATTRIBUTE})
_REVERSED = {
    Kinship.HYPERNYM: Kinship.HYPONYM,
    Kinship.ENTAILS: Kinship.ENTAILED_BY,
    Kinship.WHOLE: Kinship.PART,
    Kinship.ATTRIBUTE: Kinship.VALUE,
}
_REVERSED |= {backward: forward for forward, backward in _REVERSED.items()}
_TIES = {kinship: place for place, kinship in enumerate(Kinship)}

MAX_SENSES = 4
"""How many of a word's senses, in order of rank, a path may start from."""
_RANK_COST = 1.0
_OTHER_POS_COST = 1.5
_SENSE_COST = 0.5
_WORD_FACT_COST = 0.4
_SYNSET_FACT_COST = 0.3
_CURATED_COST = 0.01
_FAR_FETCHED = 3.6
"""The most that a link in a proof may cost: about two first senses and a chain of kinds."""


class _Ascent(NamedTuple):
    ways: dict[Node, list[_Way]]
    across: dict[Node, list[tuple[_Way, Fact]]]  # by the far end of an antonym or the like
    leads: set[Node]  # where another word's ways must pass for the two to be linked


_UNSEEN = _Ascent({}, {}, set())


class Paths:
    """Links between words that are loaded in a neighbourhood.

    Each word's ways upward are found once. Two words are linked where their ways meet, so the
    search never descends into the many hyponyms of a general word.
    """

    def __init__(self, neighbourhood: Neighbourhood) -> None:
        self.graph = neighbourhood
        # Through a copy: a cycle would keep a replaced view's whole cache until a full collection.
        self._ascents = lru_cache(maxsize=20_000)(copy(self)._ascend)
        self._sees: Callable[[str], bool] = neighbourhood.loaded

    def within(self, words: Container[str]) -> Self:
        """The same paths, blind to all but these words, which must be loaded.

        What else happens to be loaded depends on the rest of a batch, and must not show.
        """
        narrowed = copy(self)
        narrowed._sees = words.__contains__
        return narrowed

    def facts(self, word: str) -> tuple[Fact, ...]:
        return self.graph.facts(word) if self._sees(word) else ()

    def knows(self, word: str) -> bool:
        return any(fact.relation is not Relation.BLOCKED for fact in self.facts(word))

    def above(self, word: str, pos: str = "") -> dict[Node, float]:
        """Whatever the word is, or is a kind of, with the cost of getting there."""
        return {
            node: min(costs)
            for node, ways in self._ascent(word, pos).ways.items()
            if (costs := [way.cost for way in ways if way.kinship is not Kinship.WHOLE])
        }

    def cost_of_being(self, noun: str, kind: str) -> float:
        """What it costs to reach `kind` from the noun, or infinity."""
        ways = self._ascent(noun, "n").ways.get(kind, ())
        return min((way.cost for way in ways if way.kinship is not Kinship.WHOLE), default=math.inf)

    def wholes(self, word: str) -> bool:
        """Whether the word is known to be part of anything."""
        ways = self._ascent(word, "n").ways.values()
        return any(way.kinship is Kinship.WHOLE for each in ways for way in each)

    def links(
        self, first: str, second: str, first_pos: str = "", second_pos: str = ""
    ) -> list[Link]:
        """The best link of each kinship: curated ones first, then provable, then the cheapest."""
        one, other = self._ascent(first, first_pos), self._ascent(second, second_pos)
        if one.leads.isdisjoint(other.ways) and other.leads.isdisjoint(one.ways):
            return []
        found: list[Link] = []
        for node in one.ways.keys() & other.ways.keys():
            for up in one.ways[node]:
                found += (link for down in other.ways[node] if (link := _meet(up, down)))
        for near, far, flipped in ((one, other, False), (other, one, True)):
            for node in near.across.keys() & far.ways.keys():
                for up, fact in near.across[node]:
                    crossings = (self._cross(up, fact, down, flipped) for down in far.ways[node])
                    found += filter(None, crossings)
        best: dict[Kinship, Link] = {}
        for link in sorted(found, key=self._preference):
            if link.kinship not in best and not self.blocked(link.path, first, second):
                best[link.kinship] = link
        return list(best.values())

    def best(self, first: str, second: str) -> Link | None:
        """The likeliest link between two words whose parts of speech are not known."""
        return min(self.any_pos(first, second), key=self._preference, default=None)

    def any_pos(self, first: str, second: str) -> list[Link]:
        return [link for pos in ("", *"nvar") for link in self.links(first, second, pos, pos)]

    def blocked(self, path: tuple[Fact, ...], *ends: str) -> bool:
        """Whether a block lies between two words on the path that no curated fact on it joins.

        A bundled block yields to any curated fact on the path.
        """
        words = {*ends, *(n for fact in path for n in (fact.head, fact.tail) if isinstance(n, str))}
        stated = [{f.head, f.tail} for f in path if self.graph.layer(f) is Layer.CURATED]
        return any(
            fact.relation is Relation.BLOCKED
            and fact.other(word) in words
            and {fact.head, fact.tail} not in stated
            and not (stated and self.graph.layer(fact) is Layer.BUNDLED)
            for word in words
            for fact in self.graph.facts(word)
        )

    def _ascent(self, word: str, pos: str) -> _Ascent:
        return self._ascents(word, pos) if self._sees(word) else _UNSEEN

    def _preference(self, link: Link) -> tuple[bool, bool, float, int, list[str]]:
        curated = any(self.graph.layer(fact) is Layer.CURATED for fact in link.path)
        facts = [f"{fact} {fact.source}" for fact in link.path]
        return not link.provable, not curated, round(link.cost, 3), _TIES[link.kinship], facts

    def _cross(self, up: _Way, fact: Fact, down: _Way, flipped: bool) -> Link | None:
        """Two ways joined by an antonym or the like. Only opposition passes down to hyponyms."""
        kinship = Kinship.of(fact.relation)
        climbed = {up.kinship, down.kinship} - {Kinship.SYNONYM}
        if Kinship.WHOLE in climbed:
            return None
        if climbed:
            if kinship not in OPPOSED:
                return None
            kinship = Kinship.EXCLUDES
        path = (*up.path, fact, *reversed(down.path))
        return Link(
            kinship.reversed if flipped else kinship,
            path[::-1] if flipped else path,
            up.cost + self._cost(fact) + down.cost,
            up.provable and down.provable and self.graph.provable(fact),
        )

    def _ascend(self, word: str, pos: str) -> _Ascent:
        ascent = _Ascent({}, {}, set())
        order = count()
        start = _Way(0.0, Kinship.SYNONYM, (), Arrival.START, True)
        queue: list[tuple[bool, float, int, Node, _Way]] = [(False, 0.0, next(order), word, start)]
        while queue:
            *_, node, way = heapq.heappop(queue)
            ways = ascent.ways.setdefault(node, [])
            if any(seen.kinship is way.kinship and seen.arrival <= way.arrival for seen in ways):
                continue
            ways.append(way)
            if way.kinship is Kinship.SYNONYM:
                ascent.leads.add(node)
            if len(way.path) == MAX_STEPS:
                continue
            for fact in self.graph.facts(node):
                if fact.relation in _ACROSS:
                    ascent.across.setdefault(fact.other(node), []).append((way, fact))
            for step, cost in self._onward(node, way, pos):
                if kinship := _extend(way.kinship, step.fact.relation):
                    provable = way.provable and self.graph.provable(step.fact)
                    path = (*way.path, step.fact)
                    further = _Way(way.cost + cost, kinship, path, step.arrival, provable)
                    entry = (not provable, further.cost, next(order), step.node, further)
                    heapq.heappush(queue, entry)
        ascent.leads.update(ascent.across)
        return ascent

    def _onward(self, node: Node, way: _Way, pos: str) -> list[tuple[Step, float]]:
        onward: list[tuple[Step, float]] = []
        senses: dict[bool, list[Step]] = {}
        for step in self.graph.steps(node, way.arrival):
            if step.fact.relation is Relation.SENSE and step.arrival is not Arrival.MEMBER:
                senses.setdefault(self.graph.provable(step.fact), []).append(step)
            elif step.arrival is not Arrival.MEMBER or self._leads_on(step.node):
                onward.append((step, self._cost(step.fact)))
        # A noisy source's senses are ranked apart, so that they never crowd out the others.
        for steps in senses.values():
            onward += self._plausible(steps, pos, MAX_SENSES if not way.path else 1)
        return onward

    def _plausible(self, senses: list[Step], pos: str, limit: int) -> list[tuple[Step, float]]:
        """The top senses, those with a fitting part of speech first."""
        fitting = [s for s in senses if not pos or self.graph.pos(s.node) in ("", pos)]
        chosen = [(s, self._cost(s.fact) + _RANK_COST * i) for i, s in enumerate(fitting[:limit])]
        # The tagger often mistakes a part of speech, but a path must not change it midway.
        if limit > 1 and senses[0] not in fitting:
            chosen.append((senses[0], _SENSE_COST + _OTHER_POS_COST * bool(fitting)))
        return chosen

    def _leads_on(self, word: Node) -> bool:
        """Whether a synset's word has facts of its own, which hold for that sense."""
        return any(
            fact.relation in UPWARD or fact.relation in _ACROSS for fact in self.graph.facts(word)
        )

    def _cost(self, fact: Fact) -> float:
        if self.graph.layer(fact) is Layer.CURATED:
            return _CURATED_COST
        if fact.relation is Relation.SENSE:
            return _SENSE_COST
        return _WORD_FACT_COST if isinstance(fact.head, str) else _SYNSET_FACT_COST


def _extend(kinship: Kinship, relation: Relation) -> Kinship | None:
    """The kinship after one more fact. Parts chain with parts, and kinds with kinds."""
    climb = _CLIMBS.get(relation, kinship)
    if kinship in (climb, Kinship.SYNONYM):
        return climb
    return None if Kinship.WHOLE in (kinship, climb) else Kinship.ENTAILS


def _meet(up: _Way, down: _Way) -> Link | None:
    """Two ways that end at one node. Siblings, which both climb, are not linked."""
    if Kinship.SYNONYM not in (up.kinship, down.kinship) or not (up.path or down.path):
        return None
    if up.arrival is down.arrival is Arrival.SYNONYM:
        return None
    # Meeting at a synset's word would let the other side arrive from any sense of that word.
    if up.arrival is down.arrival is Arrival.MEMBER:
        return None
    kinship = up.kinship if down.kinship is Kinship.SYNONYM else down.kinship.reversed
    path = (*up.path, *reversed(down.path))
    return Link(kinship, path, up.cost + down.cost, up.provable and down.provable)
