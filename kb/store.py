"""What a store must do. Everything that reasons over the graph sits above this and is shared."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Protocol, TypeVar

from yunhan.kb.records import Fact, Node, Record, Source, Suppression, Synset

if TYPE_CHECKING:
    from yunhan.kb.history import Change

T = TypeVar("T")


class Reader(Protocol):
    """Questions about many words at once, each answered in one round trip and in any order.

    Suppressed facts are never part of an answer. A fact whose source has no record is curated.
    """

    def words_starting(self, prefixes: Collection[str]) -> set[str]:
        """The words that start with one of `prefixes` and are an end of a sense or a relation.

        A block alone does not make a word known.
        """

    def around(
        self, nodes: Collection[Node], senseless: Collection[str] = ()
    ) -> tuple[list[Fact], list[Synset]]:
        """The facts that lead away from `nodes`, and the synsets that those words have as senses.

        A fact leads away from its head. A sense or a symmetric fact also leads away from its tail.
        The facts of the `senseless` words come too, and their senses may be left out.
        """

    def below(self, nodes: Collection[Node], limit: int) -> list[Fact]:
        """The other facts that end at `nodes`, such as hyponyms and parts: `limit` at most."""

    def curated(self, words: Collection[str]) -> set[str]:
        """Those of `words` that are either end of a curated fact other than a block."""

    def synsets(self, ids: Collection[str]) -> list[Synset]: ...

    def sources(self) -> list[Source]: ...


class Archive(Reader, Protocol):
    """Also what curation needs to know: hidden facts, and the history."""

    def stated(self, contents: Collection[Suppression]) -> list[Fact | Suppression]:
        """The facts with these contents from every source, hidden or not, and the suppressions."""

    def changes(self, limit: int | None = None) -> list["Change"]:
        """The latest changes, newest first."""

    def page(self, key: str, number: int) -> bytes:
        """A page, from 0, of the deltas of the change with this key."""


class Transaction(Archive, Protocol):
    """A change in progress, whose reads see its own writes."""

    def put(self, records: Iterable[Record]) -> None:
        """Store records. One with the same identity is replaced.

        A source is identified by its name, a synset by its id, a fact by its content and source.
        """

    def delete(self, records: Iterable[Record]) -> None:
        """Drop those of `records` that are stored. Bundled facts are suppressed, not deleted."""

    def own_records(self) -> Iterator[Record]:
        """As `Store.own_records`. Read them all before the next `put` or `delete`."""

    def clear(self) -> None:
        """Drop the user's own records and history, and so leave the lexicon as it was shipped."""

    def put_change(self, change: "Change") -> None: ...

    def put_page(self, key: str, number: int, page: bytes) -> None: ...


class Store(Archive, Protocol):
    """A graph that threads may share. It pickles as its address."""

    @property
    def name(self) -> str:
        """The path or URL to show a user, without credentials."""

    def revision(self) -> str:
        """A token that differs after any change to the graph, by anyone."""

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one transaction, after any other writer. It may be run more than once."""

    def records(self) -> Iterator[Record]:
        """Everything stored, suppressed facts included: sources, synsets, facts, suppressions."""

    def own_records(self) -> Iterator[Record]:
        """The records that differ from the bundled lexicon's, in the same order.

        A bundled fact that was deleted on a server is listed as a suppression.
        """

    def close(self) -> None: ...


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    items = iter(items)
    while chunk := list(islice(items, size)):
        yield chunk


def identity(record: Record) -> Hashable:
    """What two records share if one replaces the other."""
    match record:
        case Fact(head, relation, tail, source):
            return head, relation, tail, source
        case Synset():
            return Synset, record.id
        case Source():
            return Source, record.name
    return record
