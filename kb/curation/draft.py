"""A store as it would be after some edits, which are kept in memory and never saved."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator

from yunhan.kb.errors import StoreError
from yunhan.kb.history import Change
from yunhan.kb.records import (
    TWO_WAY,
    Fact,
    Layer,
    Node,
    Record,
    Relation,
    Source,
    Suppression,
    Synset,
)
from yunhan.kb.rows import content_row
from yunhan.kb.store import Store, T, Transaction, chunks, identity


class Draft:
    """Both a `Store` and its `Transaction`. It takes no lock, and one thread writes to it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sources = {source.name: source for source in store.sources()}
        self._synsets: dict[str, Synset | None] = {}
        # Once a content is touched, all that the store holds about it is answered from here.
        self._contents: dict[Suppression, dict[Hashable, Fact | Suppression]] = {}
        self._at: dict[Node, list[Suppression]] = {}
        self._changes: list[Change] = []
        self._pages: dict[tuple[str, int], bytes] = {}
        self._writes = 0

    @property
    def name(self) -> str:
        return self._store.name

    def revision(self) -> str:
        return f"{self._store.revision()}.draft{self._writes}"

    def write(self, work: Callable[[Transaction], T]) -> T:
        """A draft whose work fails is left half changed, and must be dropped."""
        self._writes += 1
        return work(self)

    def close(self) -> None:
        pass

    def put(self, records: Iterable[Record]) -> None:
        self._set(records, keep=True)

    def delete(self, records: Iterable[Record]) -> None:
        self._set(records, keep=False)

    def clear(self) -> None:
        raise StoreError("a dry run cannot replace a whole graph")

    def put_change(self, change: Change) -> None:
        self._changes.insert(0, change)

    def put_page(self, key: str, number: int, page: bytes) -> None:
        self._pages[key, number] = page

    def changes(self, limit: int | None = None) -> list[Change]:
        return [*self._changes, *self._store.changes(limit)][:limit]

    def page(self, key: str, number: int) -> bytes:
        return self._pages.get((key, number)) or self._store.page(key, number)

    def sources(self) -> list[Source]:
        return list(self._sources.values())

    def synsets(self, ids: Collection[str]) -> list[Synset]:
        stored = self._store.synsets([id for id in ids if id not in self._synsets])
        return stored + [synset for id in ids if (synset := self._synsets.get(id))]

    def stated(self, contents: Collection[Suppression]) -> list[Fact | Suppression]:
        stored = self._store.stated([each for each in contents if each not in self._contents])
        return stored + [r for each in contents for r in self._contents.get(each, {}).values()]

    def around(
        self, nodes: Collection[Node], senseless: Collection[str] = ()
    ) -> tuple[list[Fact], list[Synset]]:
        asked = {*nodes, *senseless}
        facts, synsets = self._store.around(asked)
        own = [f for f in self._own(asked) if f.head in asked or f.relation in TWO_WAY]
        facts = [*self._untouched(facts), *own]
        senses = {str(f.tail) for f in facts if f.relation is Relation.SENSE and f.head in asked}
        kept = [each for each in synsets if each.id in senses and each.id not in self._synsets]
        missing = senses - {synset.id for synset in kept}
        return facts, kept + (self.synsets(missing) if missing else [])

    def below(self, nodes: Collection[Node], limit: int) -> list[Fact]:
        asked = set(nodes)
        hidden = sum(len(self._at.get(node, ())) for node in asked) * (len(self._sources) + 1)
        own = [f for f in self._own(asked) if f.tail in asked and f.relation not in TWO_WAY]
        facts = [*self._untouched(self._store.below(asked, limit + hidden)), *own]
        return sorted(facts, key=lambda fact: (content_row(fact), fact.source))[:limit]

    def words_starting(self, prefixes: Collection[str]) -> set[str]:
        asked = set(prefixes)
        touched = {
            word
            for word in self._at
            if isinstance(word, str) and any(word[:end] in asked for end in range(len(word) + 1))
        }
        return (self._store.words_starting(asked) - touched) | self._ends(touched, lambda _: True)

    def curated(self, words: Collection[str]) -> set[str]:
        touched = {word for word in words if word in self._at}
        return (self._store.curated(words) - touched) | self._ends(touched, self._curated)

    def records(self) -> Iterator[Record]:
        return self._over(self._store.records())

    def own_records(self) -> Iterator[Record]:
        """Also the bundled records that the draft has touched."""
        return self._over(self._store.own_records())

    def _set(self, records: Iterable[Record], *, keep: bool) -> None:
        for chunk in chunks(records, 5000):
            edges = (record for record in chunk if isinstance(record, Fact | Suppression))
            fresh = {c for edge in edges if (c := Suppression.of(edge)) not in self._contents}
            for content in fresh:
                self._contents[content] = {}
                for end in (content.head, content.tail):
                    self._at.setdefault(end, []).append(content)
            for held in self._store.stated(fresh):
                self._contents[Suppression.of(held)][identity(held)] = held
            for record in chunk:
                if isinstance(record, Synset):
                    self._synsets[record.id] = record if keep else None
                elif isinstance(record, Source):
                    self._sources.pop(record.name, None)
                    self._sources |= {record.name: record} if keep else {}
                elif keep:
                    self._contents[Suppression.of(record)][identity(record)] = record
                else:
                    self._contents[Suppression.of(record)].pop(identity(record), None)

    def _curated(self, fact: Fact) -> bool:
        source = self._sources.get(fact.source)
        return not source or source.layer is Layer.CURATED

    def _own(self, nodes: Iterable[Node]) -> Iterator[Fact]:
        """The visible facts of the touched contents that have one of these nodes as an end."""
        for content in {each for node in nodes for each in self._at.get(node, ())}:
            held = self._contents[content]
            facts = (each for each in held.values() if isinstance(each, Fact))
            yield from filter(self._curated, facts) if content in held else facts

    def _untouched(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        return (
            f for f in facts if f.head not in self._at or Suppression.of(f) not in self._contents
        )

    def _ends(self, words: set[str], wanted: Callable[[Fact], bool]) -> set[str]:
        """Those of the words that are an end of a wanted fact other than a block."""
        if not words:
            return set()
        facts = [*self.around(words)[0], *self.below(words, 2**31)]
        facts = [f for f in facts if f.relation is not Relation.BLOCKED and wanted(f)]
        return words & {end for fact in facts for end in (fact.head, fact.tail)}

    def _over(self, stored: Iterable[Record]) -> Iterator[Record]:
        yield from self._sources.values()
        yield from filter(None, self._synsets.values())
        for record in stored:
            if isinstance(record, Synset) and record.id not in self._synsets:
                yield record
            if (
                isinstance(record, Fact | Suppression)
                and Suppression.of(record) not in self._contents
            ):
                yield record
        yield from (record for held in self._contents.values() for record in held.values())
