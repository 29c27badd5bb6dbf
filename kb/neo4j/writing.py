"""Records into Neo4j, inside one transaction.

A suppressed fact is kept on its suppression's node instead of as a relationship, so that no query
meets it by accident and deleting the suppression brings it back.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import cached_property

from yunhan.kb.history import Change
from yunhan.kb.neo4j import baseline
from yunhan.kb.neo4j.reading import Reading
from yunhan.kb.neo4j.schema import (
    SOURCE_OF_R,
    SUPPRESSION,
    Ask,
    between,
    edge_pattern,
    grouped,
    node_pattern,
)
from yunhan.kb.records import Fact, Layer, Record, Source, Suppression, Synset
from yunhan.kb.rows import content_row
from yunhan.kb.store import chunks

CHUNK = 10_000

_ROWS = "UNWIND $rows AS row"
_PUT_SOURCES = f"""{_ROWS} MERGE (s:YunhanSource {{name: row[0]}})
    SET s.layer = row[1], s.licence = row[2], s.credit = row[3], s.provable = row[4]"""
_DELETE_SOURCES = f"{_ROWS} MATCH (s:YunhanSource {{name: row}}) DETACH DELETE s"
_PUT_SYNSETS = f"""{_ROWS} MERGE (s:Synset {{id: row[0]}})
    SET s.pos = row[1], s.definition = row[2], s.note = row[3], s.source = row[4]"""
_DELETE_SYNSETS = f"""{_ROWS} MATCH (s:Synset {{id: row}})
    REMOVE s.pos, s.definition, s.note, s.source"""
_PUT_SUPPRESSIONS = f"{_ROWS} MERGE {SUPPRESSION} SET s.sources = row[3], s.ranks = row[4]"
_DELETE_SUPPRESSIONS = f"{_ROWS} MATCH {SUPPRESSION} DETACH DELETE s"
_PUT_CHANGES = f"{_ROWS} CREATE (:YunhanChange {{number: row[0], entry: row[1]}})"
_PUT_PAGES = f"{_ROWS} CREATE (:YunhanPage {{change: row[0], number: row[1], deltas: row[2]}})"
# A node stays if anyone has given it a relationship, a property or a label of their own.
_DELETE_UNUSED = """CALL () {
        UNWIND $words AS text MATCH (n:Word {text: text}) RETURN n
        UNION
        UNWIND $ids AS id MATCH (n:Synset {id: id}) RETURN n
    }
    WITH n WHERE size(keys(n)) = 1 AND NOT EXISTS { (n)--() }
        AND all(label IN labels(n) WHERE label IN ['Word', 'Normalised', 'Synset'])
    DELETE n"""


class Writing(Reading):
    """The `Transaction` protocol, for a caller that holds the writers' lock."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.changed = False
        self._uncurated = self._uncurated_sources()

    def put(self, records: Iterable[Record]) -> None:
        for chunk in chunks(records, CHUNK):
            sources, synsets, facts, suppressions = _by_kind(chunk)
            self._run(_PUT_SOURCES, [astuple(source) for source in sources])
            self._run(
                _PUT_SYNSETS, [(s.id, s.pos, s.definition, s.note, s.source) for s in synsets]
            )
            self._link(facts)
            for suppression in suppressions:
                self._held.setdefault(suppression, {})
            self._settle({*suppressions, *self._suppressed(facts), *self._reclassified(sources)})

    def delete(self, records: Iterable[Record]) -> None:
        for chunk in chunks(records, CHUNK):
            sources, synsets, facts, suppressions = _by_kind(chunk)
            self._run(_DELETE_SOURCES, [source.name for source in sources])
            self._run(_DELETE_SYNSETS, [synset.id for synset in synsets])
            self._link(fact for each in suppressions for fact in self._held.pop(each, {}).values())
            self._run(_DELETE_SUPPRESSIONS, [content_row(each) for each in suppressions])
            self._unlink(facts)
            if synsets:
                self._ask(_DELETE_UNUSED, words=[], ids=[synset.id for synset in synsets])
            for fact in facts:
                self._held.get(Suppression.of(fact), {}).pop(fact.source, None)
            self._settle({*self._suppressed(facts), *self._reclassified(sources)})

    def clear(self) -> None:
        self.change(list(self.records()), baseline.read(self._ask))
        self._ask("MATCH (n:YunhanChange|YunhanPage) DETACH DELETE n")

    def put_change(self, change: Change) -> None:
        self._run(_PUT_CHANGES, [(change.number, change.packed())])

    def put_page(self, key: str, number: int, page: bytes) -> None:
        self._run(_PUT_PAGES, [(key, number, page)])

    def change(self, present: Sequence[Record], wanted: Sequence[Record]) -> None:
        """Write only the difference between two states of the graph."""
        had, kept = set(present), set(wanted)
        self.delete(record for record in present if record not in kept)
        self.put(record for record in wanted if record not in had)

    @cached_property
    def _held(self) -> dict[Suppression, dict[str, Fact]]:
        return self._hidden()

    def _uncurated_sources(self) -> set[str]:
        return {source.name for source in self.sources() if source.layer is not Layer.CURATED}

    def _suppressed(self, facts: Sequence[Fact]) -> set[Suppression]:
        if facts and self._held:
            return self._held.keys() & map(Suppression.of, facts)
        return set()

    def _reclassified(self, sources: Sequence[Source]) -> Iterable[Suppression]:
        """Every suppression, if it now hides other sources than before."""
        if not sources:
            return ()
        before, self._uncurated = self._uncurated, self._uncurated_sources()
        return self._held if before != self._uncurated else ()

    def _settle(self, suppressions: set[Suppression]) -> None:
        """Move facts between relationships and these suppressions, as their sources' layers say."""
        if not suppressions:
            return
        stated = self._facts_from({each.head for each in suppressions})
        hide = [
            f for f in stated if f.source in self._uncurated and Suppression.of(f) in suppressions
        ]
        for fact in hide:
            self._held[Suppression.of(fact)][fact.source] = fact
        show, rows = [], []
        for suppression in suppressions:
            held = self._held[suppression]
            show += [held.pop(source) for source in held.keys() - self._uncurated]
            rows.append(
                [*content_row(suppression), list(held), [fact.rank for fact in held.values()]]
            )
        self._unlink(hide)
        self._link(show)
        self._run(_PUT_SUPPRESSIONS, rows)

    def _link(self, facts: Iterable[Fact]) -> None:
        for group in grouped(facts):
            rows = [(str(f.head), str(f.tail), f.source, f.rank) for f in group]
            self._run(_merge(group[0]), rows)

    def _unlink(self, facts: Sequence[Fact]) -> None:
        for group in grouped(facts):
            statement = f"{between(group[0])} WHERE {SOURCE_OF_R} = row[2] WITH DISTINCT r DELETE r"
            self._run(statement, [(*ends, f.source) for f in group for ends in self._ends(f)])
        if ends := {end for fact in facts for end in (fact.head, fact.tail)}:
            self._ask(_DELETE_UNUSED, **self._asked(ends))

    def _run(self, statement: str, rows: Sequence[object]) -> None:
        if rows:
            self._ask(statement, rows=rows)
            self.changed = True


def _by_kind(
    records: list[Record],
) -> tuple[list[Source], list[Synset], list[Fact], list[Suppression]]:
    return (
        [record for record in records if isinstance(record, Source)],
        [record for record in records if isinstance(record, Synset)],
        [record for record in records if isinstance(record, Fact)],
        [record for record in records if isinstance(record, Suppression)],
    )


def _merge(fact: Fact) -> str:
    ends = (
        f"MERGE {node_pattern(name, node, column)}"
        + (f" ON CREATE SET {name}:Normalised" if isinstance(node, str) else "")
        for column, (name, node) in enumerate((("a", fact.head), ("b", fact.tail)))
    )
    edge = edge_pattern(fact, " {source: row[2]}")
    return f"{_ROWS} {' '.join(ends)} MERGE {edge} SET r.rank = nullIf(row[3], 0)"
