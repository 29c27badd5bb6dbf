"""The paper's Syn structure: the word sets around each sense of a word."""

from functools import cache

from yunhan.kb.kinship import Kinship
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.paths import Link, Paths
from yunhan.kb.records import Fact, Layer, Node, Relation

_UNLISTED = (Relation.SENSE, Relation.BLOCKED)


class WordSets:
    """Unlike `Paths`, this trusts every sense of a word, as the paper does."""

    def __init__(self, graph: Neighbourhood, paths: Paths, depth: int) -> None:
        self._graph = graph
        self._paths = paths
        self._depth = depth
        self._meanings = cache(self._find_meanings)
        self._neighbours = cache(self._find_neighbours)

    def links(self, first: str, second: str) -> list[Link]:
        """How `second` stands in the word sets of `first`. A curated link silences the others."""
        mine, theirs = self._meanings(first), self._meanings(second)
        found = [
            (Kinship.SYNONYM, (*path, *theirs[node]))
            for node, path in mine.items()
            if node in theirs
        ]
        for node, path in theirs.items():
            found += ((kind, (*way, *path)) for kind, way in self._neighbours(first).get(node, ()))
        for node, path in mine.items():
            ways = self._neighbours(second).get(node, ())
            found += ((kind.reversed, (*path, *way[::-1])) for kind, way in ways)
        links = [
            Link(kinship, path, len(path), provable=False)
            for kinship, path in found
            if not self._paths.blocked(path, first, second)
        ]
        curated = [
            link for link in links if any(self._graph.layer(f) is Layer.CURATED for f in link.path)
        ]
        return curated or links

    def _find_meanings(self, word: str) -> dict[Node, tuple[Fact, ...]]:
        senses = [fact for fact in self._graph.facts(word) if fact.relation is Relation.SENSE]
        return {word: (), **{sense.tail: (sense,) for sense in senses}}

    def _find_neighbours(self, word: str) -> dict[Node, list[tuple[Kinship, tuple[Fact, ...]]]]:
        """Direct neighbours, and to a greater depth the hypernyms' hypernyms and so on."""
        found: dict[Node, list[tuple[Kinship, tuple[Fact, ...]]]] = {}
        level = dict(self._meanings(word))
        for depth in range(self._depth):
            reached: dict[Node, tuple[Fact, ...]] = {}
            for node, path in level.items():
                for fact in self._graph.facts(node):
                    if fact.relation in _UNLISTED:
                        continue
                    kinship = Kinship.of(fact.relation)
                    if not depth or kinship is Kinship.of(path[-1].relation):
                        found.setdefault(fact.other(node), []).append((kinship, (*path, fact)))
                        if kinship in (Kinship.HYPERNYM, Kinship.WHOLE, Kinship.ENTAILS):
                            reached.setdefault(fact.tail, (*path, fact))
            level = reached
        return found
