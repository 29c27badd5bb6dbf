"""Editing a store, with checks and a history, and the other things done with a whole store."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from yunhan.kb.address import as_server, default_address
from yunhan.kb.curation import editing, undoing
from yunhan.kb.curation.conflicts import Conflict, ConflictError, added_conflicts
from yunhan.kb.curation.copying import Copy, copy_to
from yunhan.kb.curation.journal import Journal, pages
from yunhan.kb.curation.outcome import Done, Edit
from yunhan.kb.curation.statistics import SourceCounts, statistics
from yunhan.kb.curation.validation import Problem, validate
from yunhan.kb.errors import InputError
from yunhan.kb.history import Change, Delta, with_undoing
from yunhan.kb.naming import fact_named, node_named
from yunhan.kb.neo4j.answer import CypherAnswer
from yunhan.kb.records import Suppression
from yunhan.kb.relation_names import pos_named, prose_named
from yunhan.kb.spelling import checked_word
from yunhan.kb.store import Store, Transaction

CYPHER_SECONDS = 30.0
CYPHER_ROWS = 100_000
_DELTAS_SHOWN = 20


class KnowledgeBase:
    """A store as a curator sees it. Each edit is one transaction, with an author and a note.

    The author is `YUNHAN_AUTHOR`, or else the user's login name, unless one is given.
    """

    def __init__(self, store: Store) -> None:
        self.store = store

    def add(
        self, head: str, relation: str, tail: str, *, author: str | None = None, note: str = ""
    ) -> Edit:
        """State that `head` has the `relation` `tail`, as in `add("哈士奇", "hypernym", "狗")`.

        Each end is a word, a sense such as `狗#1`, or a synset's id. The relations `definition`
        and `note` take a text. A fact that the graph contradicts raises `ConflictError`.
        """
        if field := prose_named(relation):
            return self._describe(head, field, tail, author, note)

        def work(journal: Journal) -> Done:
            fact = fact_named(journal.transaction, head, relation, tail)
            editing.add(journal, [editing.ranked(journal.transaction, fact)])
            self._refuse(added_conflicts(journal))
            return Done("add", f"added {fact}")

        return self._edit(work, author, note)

    def remove(
        self, head: str, relation: str, tail: str = "", *, author: str | None = None, note: str = ""
    ) -> Edit:
        """Make the relation stop holding, whether it is stored or follows from other facts."""
        if field := prose_named(relation):
            return self._describe(head, field, "", author, note)

        def work(journal: Journal) -> Done:
            content = Suppression.of(fact_named(journal.transaction, head, relation, tail))
            how = editing.remove(journal, content)
            if not how and content not in journal.transaction.stated([content]):
                raise editing.not_held(content)
            return Done("remove", f"{how or 'removed'} {content}")

        return self._edit(work, author, note)

    def add_synset(
        self,
        words: Sequence[str],
        *,
        pos: str = "",
        definition: str | None = None,
        author: str | None = None,
        note: str = "",
    ) -> Edit:
        """Make a new sense that these words share. It comes before their other sources' senses."""
        given = [words] if isinstance(words, str) else words
        members = list(dict.fromkeys(map(checked_word, given)))

        def work(journal: Journal) -> Done:
            synset = editing.add_synset(journal, members, pos_named(pos))
            editing.describe(journal, synset, definition, None)
            self._refuse(added_conflicts(journal))
            return Done("add", f"added the synset {synset.id} of {' '.join(members)}")

        return self._edit(work, author, note)

    def remove_synset(self, synset: str, *, author: str | None = None, note: str = "") -> Edit:
        """Remove a synset's senses and relations."""

        def work(journal: Journal) -> Done:
            reader = journal.transaction
            if not (meant := editing.synset_meant(reader, node_named(reader, synset))):
                raise InputError(f"{synset} has no synset; see `yunhan lookup`")
            editing.remove_synset(journal, meant)
            return Done("remove", f"removed the synset {meant.id}")

        return self._edit(work, author, note)

    def log(self, limit: int | None = None) -> list[Change]:
        """The latest changes, newest first."""
        if limit is not None and limit < 1:
            raise InputError("the limit must be at least 1")
        return with_undoing(self.store.changes(limit))

    def change(self, number: int) -> Change:
        return undoing.numbered(self.log(), number)

    def deltas(self, number: int) -> Iterator[Delta]:
        """Each record of a change, as it was before and after."""
        return (delta for page in pages(self.store, self.change(number)) for delta in page)

    def undo(self, number: int | None = None, *, author: str | None = None, note: str = "") -> Edit:
        """Revert one change, by default the latest edit that stands. An undo can be undone too."""

        def work(journal: Journal) -> Done:
            change = undoing.revert(journal, number)
            place = f"change {change.number} cannot be undone, because "
            self._refuse(undoing.revived_conflicts(journal), lambda _: place)
            what = "" if change.undoes else f" ({change.summary})"
            return Done("undo", f"undid change {change.number}{what}", change.number)

        return self._edit(work, author, note)

    def validate(self) -> list[Problem]:
        return validate(self.store)

    def stats(self) -> list[SourceCounts]:
        return statistics(self.store)

    def copy(self, to: str | Path, *, replace: bool = False) -> Copy:
        """Give another store this whole graph. An empty server is loaded first.

        The target keeps the records that only it has, unless `replace` is set.
        """
        return copy_to(self.store, str(to), replace=replace)

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, object] | None = None,
        *,
        write: bool = False,
        timeout: float = CYPHER_SECONDS,
        max_rows: int = CYPHER_ROWS,
    ) -> CypherAnswer:
        """Run a query on a Neo4j store, in a transaction that is read-only without `write`."""
        from yunhan.kb.neo4j import cypher

        connection = as_server(self.store).connection
        return cypher.run(
            connection, query, parameters or {}, write=write, timeout=timeout, max_rows=max_rows
        )

    def guarded_cypher(self, query: str, *, timeout: float, max_rows: int) -> CypherAnswer:
        """For a stranger's query, which may read the graph but no file, URL or procedure."""
        from yunhan.kb.neo4j import guarded

        connection = as_server(self.store).connection
        return guarded.run(connection, query, timeout=timeout, max_rows=max_rows)

    def _describe(self, name: str, field: str, text: str, author: str | None, note: str) -> Edit:
        def work(journal: Journal) -> Done:
            node = node_named(journal.transaction, name)
            synset = editing.synset_meant(journal.transaction, node)
            if not synset and not text:
                raise InputError(f"{node} has no {field}; see `yunhan lookup`")
            synset = synset or editing.add_synset(journal, [str(node)], "")
            editing.describe(journal, synset, *((None, text) if field == "note" else (text, None)))
            return Done("define", f"{'set' if text else 'removed'} the {field} of {synset.id}")

        return self._edit(work, author, note)

    def _edit(self, work: Callable[[Journal], Done], author: str | None, note: str) -> Edit:
        author, note = author and editing.checked_prose(author), editing.checked_prose(note)

        def run(transaction: Transaction) -> Edit:
            done = work(journal := Journal(transaction))
            first = tuple(islice(journal.deltas(), _DELTAS_SHOWN))
            change = journal.close(done.action, done.summary, author, note, done.undoes)
            return Edit(done.summary, self.store.name, change, first, done.skipped)

        return self.store.write(run)

    def _refuse(
        self, conflicts: Iterator[Conflict], place: Callable[[Conflict], str] = lambda _: ""
    ) -> None:
        if conflict := next(conflicts, None):
            named = "" if self.store.name == default_address() else self.store.name
            raise ConflictError(conflict, named, place(conflict))
