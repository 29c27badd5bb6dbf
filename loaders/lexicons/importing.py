"""A lexicon file into a store, as one change that can be repeated."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from yunhan.kb.curation import editing
from yunhan.kb.curation.journal import PAGE, Journal, present
from yunhan.kb.errors import InputError
from yunhan.kb.history import Delta
from yunhan.kb.records import CURATED, Fact, Layer, Record, Source, Suppression, Synset, SynsetId
from yunhan.kb.store import Archive, chunks, identity
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entry, Lexicon, Skipped

PRESENT = "already in the graph"
REMOVED = "removed from this store; `kb add` restores one"
ABSENT = "a removal of what the graph does not hold"
OTHERS_SYNSET = "a synset that a curator or another source has defined"


class Importer:
    """One run through a file. A table's rows are edits; any other file replaces its own sources."""

    def __init__(self, journal: Journal, file: LexiconFile, lexicon: Lexicon) -> None:
        self._journal, self._file, self._lexicon = journal, file, lexicon
        self._archive: Archive = journal.transaction
        self._sources = {source.name: source for source in self._archive.sources()}
        self._removed_here: set[Suppression] = set()
        self.skipped: Counter[str] = Counter()

    def run(self, entries: Iterable[Entry | Skipped], proofs: bool | None) -> None:
        again = {s.name for s in self._lexicon.sources if s.layer is Layer.IMPORTED}
        again &= self._sources.keys()
        sources = [self._settled(source, proofs) for source in self._lexicon.sources]
        self._journal.put(source for source in sources if source != CURATED)
        self._sources |= {source.name: source for source in sources}
        if self._lexicon.edits:
            self._edit(self._kept(entries))
        else:
            self._replace((entry.record for entry in self._kept(entries)), again)

    def _settled(self, source: Source, proofs: bool | None) -> Source:
        stored = self._sources.get(source.name, CURATED if source.name == CURATED.name else source)
        if stored.layer is not source.layer:
            raise InputError(
                f"{source.name} is a {stored.layer} source here, and {source.layer} in"
                f" {self._file.path}; give it another name"
            )
        if proofs is not None and source.layer is Layer.IMPORTED:
            return replace(source, provable=proofs)
        if proofs is not None and self._lexicon.edits:
            raise InputError("a curator's table is always used in proofs; leave out that option")
        # Only Yunhan's own text states this setting for sure, so the user's last choice stands.
        return (
            source if self._lexicon.format == "text" else replace(source, provable=stored.provable)
        )

    def _kept(self, entries: Iterable[Entry | Skipped]) -> Iterator[Entry]:
        for entry in entries:
            if isinstance(entry, Skipped):
                self.skipped[entry.reason] += 1
            else:
                yield entry

    def _edit(self, entries: Iterable[Entry]) -> None:
        for adding, run in groupby(entries, lambda entry: isinstance(entry.record, Fact)):
            for chunk in chunks(run, PAGE):
                if adding:
                    self._add(chunk)
                else:
                    self._remove(entry.record for entry in chunk)

    def _add(self, entries: list[Entry]) -> None:
        facts = {e.record: e.line for e in reversed(entries) if isinstance(e.record, Fact)}
        self._require_synsets(facts)
        held = present(self._archive, facts)
        deltas: dict[Hashable, Delta] = {}
        for fact in (entry.record for entry in entries if isinstance(entry.record, Fact)):
            content = Suppression.of(fact)
            if held.get(key := identity(fact)) == fact or deltas.get(key) == (held.get(key), fact):
                self.skipped[PRESENT] += 1
            elif content in held and content not in self._removed_here:
                self.skipped[REMOVED] += 1
            else:
                deltas[key] = Delta(held.get(key), fact)
                if content in held:
                    deltas[content] = Delta(content, None)
        self._journal.apply(deltas.values())

    def _require_synsets(self, lines: dict[Fact, int]) -> None:
        ends = ((end, line) for fact, line in lines.items() for end in (fact.head, fact.tail))
        named = {end.id: line for end, line in ends if isinstance(end, SynsetId)}
        known = {synset.id for synset in self._archive.synsets(named)} if named else set()
        for id in sorted(named.keys() - known, key=named.__getitem__):
            # A table cannot define a synset, but its sense rows may make a curated one.
            if (
                not id.startswith(f"{CURATED.name}:")
                and not self._archive.around([SynsetId(id)])[0]
            ):
                problem = f"the graph has no synset {id}; correct it, or import its source first"
                raise self._file.bad(named[id], problem)

    def _remove(self, contents: Iterable[Record]) -> None:
        for content in contents:
            if isinstance(content, Suppression):
                self._removed_here.add(content)
                if not editing.remove(self._journal, content):
                    self.skipped[ABSENT] += 1

    def _replace(self, records: Iterable[Record], again: set[str]) -> None:
        stated: set[Hashable] = set()
        suppressions: list[Suppression] = []
        for chunk in chunks(records, PAGE):
            held = present(self._archive, chunk)
            deltas: dict[Hashable, Delta] = {}
            for record in chunk:
                old = held.get(key := identity(record))
                if isinstance(record, Fact | Synset) and (again or self._curated(record)):
                    stated.add(key)
                if reason := self._objection(record, old, held):
                    self.skipped[reason] += 1
                elif isinstance(record, Suppression):
                    suppressions.append(record)
                else:
                    deltas[key] = Delta(old, record)
            self._journal.apply(deltas.values())
        # A colleague's removal also takes away this store's own statement of the fact.
        self._journal.delete(
            fact
            for fact in self._archive.stated(suppressions)
            if isinstance(fact, Fact) and self._curated(fact) and identity(fact) not in stated
        )
        self._journal.put(suppressions)
        own = self._journal.transaction.own_records() if again else ()
        mine = (r for r in own if isinstance(r, Fact | Synset) and r.source in again)
        self._journal.delete([record for record in mine if identity(record) not in stated])

    def _objection(self, new: Record, old: Record | None, held: dict[Hashable, Record]) -> str:
        if new == old:
            return PRESENT
        if isinstance(new, Fact) and self._curated(new) and Suppression.of(new) in held:
            return REMOVED
        if isinstance(new, Synset) and isinstance(old, Synset) and old.source != new.source:
            return "" if self._curated(new) else OTHERS_SYNSET
        return ""

    def _curated(self, record: Fact | Synset) -> bool:
        return self._sources.get(record.source, CURATED).layer is Layer.CURATED
