"""How one word relates to another, and through which facts."""

import math
from collections.abc import Callable, Container
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from yunhan.kb.ascents import Ascent, Climber, Way
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.neighbourhood import Arrival, Neighbourhood
from yunhan.kb.records import Fact, Layer, Relation

_TIES = {kinship: place for place, kinship in enumerate(Kinship)}
_FAR_FETCHED = 3.6
"""The most that a link in a proof may cost: about two first senses and a chain of kinds."""
_UNSEEN = Ascent({}, {}, set())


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


class Paths:
    """Links between words that are loaded in a neighbourhood.

    Each word's ways upward are found once. Two words are linked where their ways meet, so the
    search never descends into the many hyponyms of a general word.
    """

    def __init__(self, neighbourhood: Neighbourhood) -> None:
        self.graph = neighbourhood
        self._climber = Climber(neighbourhood)
        self._ascents = lru_cache(maxsize=24_000)(self._climber.ascend)
        self._sees_facts: Callable[[str], bool] = neighbourhood.asked
        self._sees: Callable[[str], bool] = neighbourhood.loaded

    def within(self, words: Container[str]) -> Self:
        """The same paths, blind to all but these words, which must be loaded.

        What else happens to be loaded depends on the rest of a batch, and must not show.
        """
        narrowed = copy(self)
        narrowed._sees = narrowed._sees_facts = words.__contains__
        return narrowed

    def facts(self, word: str) -> tuple[Fact, ...]:
        return self.graph.facts(word) if self._sees_facts(word) else ()

    def knows(self, word: str) -> bool:
        return any(fact.relation is not Relation.BLOCKED for fact in self.facts(word))

    def siblings(self, first: str, second: str, most: float) -> bool:
        """Whether two nouns reach one kind at under this cost, and neither is the other's kind."""
        mine, theirs = self._ascent(first, "n").ways, self._ascent(second, "n").ways
        near = any(
            _cheapest(ways) < most and _cheapest(theirs[kind]) < most
            for kind, ways in mine.items()
            if kind in theirs
        )
        return near and _cheapest([*mine.get(second, ()), *theirs.get(first, ())]) == math.inf

    def cost_of_being(self, noun: str, kind: str) -> float:
        """What it costs to reach `kind` from the noun, or infinity."""
        ways = self._ascent(noun, "n").ways.get(kind)
        return _cheapest(ways) if ways else math.inf

    def wholes(self, word: str) -> bool:
        """Whether the word is known to be part of anything."""
        ways = self._ascent(word, "n").ways.values()
        return any(way.kinship is Kinship.WHOLE for each in ways for way in each)

    def links(
        self, first: str, second: str, first_pos: str = "", second_pos: str = ""
    ) -> list[Link]:
        """The best link of each kinship: curated ones first, then provable, then the cheapest."""
        if not (self._sees(first) and self._sees(second)):
            return []
        one, other = self._ascents(first, first_pos), self._ascents(second, second_pos)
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

    def _ascent(self, word: str, pos: str) -> Ascent:
        return self._ascents(word, pos) if self._sees(word) else _UNSEEN

    def _preference(self, link: Link) -> tuple[bool, bool, float, int, list[str]]:
        curated = any(self.graph.layer(fact) is Layer.CURATED for fact in link.path)
        facts = [f"{fact} {fact.source}" for fact in link.path]
        return not link.provable, not curated, round(link.cost, 3), _TIES[link.kinship], facts

    def _cross(self, up: Way, fact: Fact, down: Way, flipped: bool) -> Link | None:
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
            up.cost + self._climber.cost(fact) + down.cost,
            up.provable and down.provable and self.graph.provable(fact),
        )


def _cheapest(ways: list[Way]) -> float:
    """Of those that make a word a kind of something, rather than a part of it."""
    return min([way.cost for way in ways if way.kinship is not Kinship.WHOLE], default=math.inf)


def _meet(up: Way, down: Way) -> Link | None:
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
