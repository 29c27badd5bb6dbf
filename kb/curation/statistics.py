"""How much each source gives the graph."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from yunhan.kb.records import CURATED, Fact, Layer, Relation, Source, Suppression, Synset
from yunhan.kb.store import Store


@dataclass(frozen=True, slots=True)
class SourceCounts:
    source: Source
    words: int
    synsets: int
    senses: int
    relations: int  # blocks included
    suppressed: int  # those of its senses and relations that are hidden

    def to_dict(self) -> dict[str, Any]:
        counts = asdict(self)
        return {**counts.pop("source"), **counts}


def statistics(store: Store) -> list[SourceCounts]:
    """Curated sources first, then bundled and imported ones."""
    sources: dict[str, Source] = {}
    words: defaultdict[str, set[str]] = defaultdict(set)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    suppressions = []
    for record in store.records():
        if isinstance(record, Fact):
            kind = "senses" if record.relation is Relation.SENSE else "relations"
            counts[record.source][kind] += 1
            words[record.source].update(e for e in (record.head, record.tail) if isinstance(e, str))
        elif isinstance(record, Synset):
            counts[record.source]["synsets"] += 1
        elif isinstance(record, Suppression):
            suppressions.append(record)
        else:
            sources[record.name] = record
    for name in counts.keys() - sources.keys():
        sources[name] = Source(name, Layer.CURATED, CURATED.licence)
    for fact in store.stated(suppressions):
        if isinstance(fact, Fact) and sources.get(fact.source, CURATED).layer is not Layer.CURATED:
            counts[fact.source]["suppressed"] += 1
    kinds = ("synsets", "senses", "relations", "suppressed")
    return [
        SourceCounts(source, len(words[source.name]), *(counts[source.name][k] for k in kinds))
        for source in sorted(sources.values(), key=lambda s: ([*Layer].index(s.layer), s.name))
    ]
