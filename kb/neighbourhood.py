"""The part of the graph that a batch needs, and the steps that a path may take through it."""

from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from yunhan.kb.records import CURATED, TWO_WAY, Fact, Layer, Node, Relation, Synset
from yunhan.kb.store import Reader

MAX_STEPS = 12
"""The longest way up from a word, and so the most round trips that a batch can take."""

UPWARD = frozenset({Relation.HYPERNYM, Relation.INSTANCE_OF, Relation.ENTAILS, Relation.PART_OF})
_PRECEDENCE = {layer: place for place, layer in enumerate(Layer)}


class Arrival(IntEnum):
    """How a path came to a node, which decides how it may go on."""

    START = 0
    UP = 1
    SYNONYM = 2  # no second synonym: they are not transitive
    MEMBER = 3  # from a synset to its word, which must not go on to another of its senses


# Python 3.11 looks an enum's members up slowly, and `steps` is the hottest loop of a cold cache.
_SENSE, _UP, _MEMBER = Relation.SENSE, Arrival.UP, Arrival.MEMBER


class Step(NamedTuple):
    fact: Fact
    node: Node
    arrival: Arrival


class Neighbourhood:
    """Facts fetched from one revision of a store. It only grows, so readers need no lock."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.sources = {source.name: source for source in reader.sources()}
        self._precedence = {name: _PRECEDENCE[each.layer] for name, each in self.sources.items()}
        self.synsets: dict[str, Synset] = {}
        self._facts: dict[Node, tuple[Fact, ...]] = {}
        self._senseless: set[Node] = set()  # words whose senses have not been fetched
        self._steps_left: dict[tuple[Node, Arrival], int] = {}
        self._completions: dict[str, tuple[str, ...]] = {}

    def __len__(self) -> int:
        return len(self._facts) + len(self._completions) // 8

    def facts(self, node: Node) -> tuple[Fact, ...]:
        """The facts that lead away from a loaded node, the most trusted and top-ranked first."""
        return self._facts.get(node, ())

    def asked(self, word: str) -> bool:
        return (word, Arrival.START) in self._steps_left

    def loaded(self, word: str) -> bool:
        """Whether all that a path from it can reach has been fetched."""
        return self._steps_left.get((word, Arrival.START)) == MAX_STEPS

    def layer(self, fact: Fact) -> Layer:
        return self.sources.get(fact.source, CURATED).layer

    def provable(self, fact: Fact) -> bool:
        return self.sources.get(fact.source, CURATED).provable

    def pos(self, node: Node) -> str:
        synset = None if isinstance(node, str) else self.synsets.get(node.id)
        return synset.pos if synset else ""

    def steps(self, node: Node, arrival: Arrival) -> list[Step]:
        """Every step up or sideways that keeps to one meaning, whatever its part of speech."""
        steps = []
        for fact in self.facts(node):
            if (relation := fact.relation) is _SENSE:
                if fact.head != node:
                    if fact.rank <= 1:
                        steps.append(Step(fact, fact.head, _MEMBER))
                elif arrival is not _MEMBER:
                    steps.append(Step(fact, fact.tail, arrival or _UP))
            elif relation in UPWARD:
                steps.append(Step(fact, fact.tail, _UP))
            elif arrival <= _UP and relation is Relation.SYNONYM:
                steps.append(Step(fact, fact.other(node), Arrival.SYNONYM))
        return steps

    def completions(self, prefixes: Collection[str]) -> dict[str, tuple[str, ...]]:
        """The known words that start with each prefix. One round trip."""
        if missing := {prefix for prefix in prefixes if prefix not in self._completions}:
            found = dict.fromkeys(missing, tuple[str, ...]())
            for word in sorted(self._reader.words_starting(missing)):
                for end in range(1, len(word) + 1):
                    if word[:end] in found:
                        found[word[:end]] += (word,)
            self._completions |= found
        return {prefix: self._completions[prefix] for prefix in prefixes}

    def load(self, words: Iterable[Node], steps: int = MAX_STEPS) -> None:
        """Fetch all that a path from these words can reach, one level of the graph a round trip."""
        reached: dict[tuple[Node, Arrival], int] = {}
        level = {(word, Arrival.START) for word in words}
        for left in range(steps, 0, -1):
            level = {s for s in level if s not in reached and self._steps_left.get(s, 0) < left}
            if not level:
                break
            # A synset's word goes on by its own facts alone, and its senses are a fifth of all.
            members = [n for n, arrival in level if arrival is _MEMBER and isinstance(n, str)]
            self.fetch((node for node, arrival in level if arrival is not _MEMBER), members)
            reached |= dict.fromkeys(level, left)
            level = {(step.node, step.arrival) for state in level for step in self.steps(*state)}
        # Only now, so that a failed round trip leaves nothing marked as loaded.
        self._steps_left |= reached

    def fetch(self, nodes: Iterable[Node], senseless: Iterable[str] = ()) -> None:
        """Fetch the facts of these nodes alone, less the senses of some. One round trip."""
        whole = {node for node in nodes if node not in self._facts or node in self._senseless}
        partial = {word for word in senseless if word not in self._facts and word not in whole}
        if not whole and not partial:
            return
        facts, synsets = self._reader.around(whole, partial)
        self.synsets |= {synset.id: synset for synset in synsets}
        found: dict[Node, list[Fact]] = {node: [] for node in (*whole, *partial)}
        for fact in facts:
            if fact.head in (whole if fact.relation is _SENSE else found):
                found[fact.head].append(fact)
            if fact.relation in TWO_WAY and fact.tail in found and fact.tail != fact.head:
                found[fact.tail].append(fact)
        self._facts |= {
            node: tuple(sorted(own, key=self._order) if len(own) > 1 else own)
            for node, own in found.items()
        }
        self._senseless -= whole
        self._senseless |= partial

    def _order(self, fact: Fact) -> tuple[object, ...]:
        """Synsets come before words, and only ends of one type are compared."""
        head, tail, source = fact.head, fact.tail, fact.source
        trust = self._precedence.get(source, 0)
        return (
            trust,
            fact.rank,
            fact.relation,
            type(head) is str,
            head,
            type(tail) is str,
            tail,
            source,
        )
