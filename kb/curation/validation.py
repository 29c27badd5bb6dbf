"""Checks on a whole graph. Their codes are stable, so that scripts can rely on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from yunhan.kb.curation.conflicts import cited, conflicts
from yunhan.kb.curation.cycles import KINDS, Taxonomy, way_up
from yunhan.kb.curation.screening import OPPOSITES
from yunhan.kb.records import (
    CURATED,
    Fact,
    Layer,
    Node,
    Relation,
    Source,
    Suppression,
    Synset,
    SynsetId,
    node_key,
)
from yunhan.kb.spelling import normalise
from yunhan.kb.store import Store

SELF_LOOP = "E101"
CYCLE = "E102"
OPPOSED = "E103"
NO_SYNSET = "E104"
SPELLING = "W201"
NOISY = "W202"
NO_LICENCE = "W203"


@dataclass(frozen=True, slots=True)
class Problem:
    """An error, whose code starts with E, can make a proof wrong. A warning cannot."""

    code: str
    message: str
    facts: tuple[Fact, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.code.startswith("E")

    def to_dict(self) -> dict[str, Any]:
        facts = [fact.to_dict() for fact in self.facts]
        return {"code": self.code, "message": self.message, "facts": facts}

    def __str__(self) -> str:
        return f"{self.code} {self.message}"


def validate(store: Store) -> list[Problem]:
    """The graph is read into memory."""
    records = list(store.records())
    sources = {record.name: record for record in records if isinstance(record, Source)}
    suppressed = {record for record in records if isinstance(record, Suppression)}
    synsets = {record.id for record in records if isinstance(record, Synset)}

    def layer(fact: Fact) -> Layer:
        return sources.get(fact.source, CURATED).layer

    def provable(fact: Fact) -> bool:
        return sources.get(fact.source, CURATED).provable

    facts = [
        fact
        for fact in records
        if isinstance(fact, Fact)
        if not suppressed or layer(fact) is Layer.CURATED or Suppression.of(fact) not in suppressed
    ]
    # A noisy source never hides a provable statement of the same fact.
    facts.sort(key=provable)
    own = [fact for fact in facts if layer(fact) is not Layer.BUNDLED]
    curated = [fact for fact in own if layer(fact) is Layer.CURATED]
    problems = [*_malformed(facts, own, synsets)]
    found = [*_cycles(list(filter(provable, facts))), *_cycles(facts), *_opposed(facts)]
    found += (
        (CYCLE if each.kind == "cycle" else OPPOSED, (each.fact, *each.path))
        for each in conflicts(store, curated.copy)
    )
    for (code, _), path in {(code, frozenset(path)): path for code, path in found}.items():
        trouble = "a hypernym cycle" if code == CYCLE else "both alike and opposed"
        message = f"{trouble}: {cited(path)}"
        problems.append(Problem(code if all(map(provable, path)) else NOISY, message, path))
    problems += (
        Problem(NO_LICENCE, f"the source {source.name} states no licence")
        for source in sources.values()
        if not source.licence
    )
    return sorted(problems, key=str)


def _malformed(facts: list[Fact], own: list[Fact], synsets: set[str]) -> Iterator[Problem]:
    known = synsets | {str(fact.tail) for fact in facts if fact.relation is Relation.SENSE}
    for fact in facts:
        if fact.head == fact.tail:
            yield Problem(SELF_LOOP, f"a self-loop: {cited((fact,))}", (fact,))
    for fact in own:
        for end in (fact.head, fact.tail):
            if isinstance(end, SynsetId) and end.id not in known:
                yield Problem(NO_SYNSET, f"no synset {end}: {cited((fact,))}", (fact,))
    for word in {end for fact in own for end in (fact.head, fact.tail) if isinstance(end, str)}:
        if normalise(word) != word:
            yield Problem(SPELLING, f"no text can match {word}, which reads as {normalise(word)}")


def _cycles(facts: list[Fact]) -> Iterator[tuple[str, tuple[Fact, ...]]]:
    """Enough cycles to show every node that lies on one."""
    tangle = Taxonomy.of(fact for fact in facts if fact.head != fact.tail).tangle()
    edges = {(f.head, f.tail): f for f in facts if f.relation in KINDS and f.head in tangle}
    shown: set[Node] = set()
    for head in sorted(tangle, key=node_key):
        for tail in sorted(tangle[head], key=node_key):
            if head not in shown and (way := way_up(tangle, tail, head)):
                shown.update(way)
                yield CYCLE, tuple(edges[step] for step in pairwise([head, *way]))


def _opposed(facts: list[Fact]) -> Iterator[tuple[str, tuple[Fact, ...]]]:
    opposites = {(f.head, f.tail): f for f in facts if f.relation in OPPOSITES}
    for fact in facts:
        if fact.relation is Relation.SYNONYM and (rival := opposites.get((fact.head, fact.tail))):
            yield OPPOSED, (fact, rival)
