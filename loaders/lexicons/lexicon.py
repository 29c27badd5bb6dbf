"""What every lexicon reader gives, and every writer reports."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from yunhan.kb.records import Record, Source


@dataclass(frozen=True, slots=True)
class Entry:
    """A synset, fact or suppression, and the line that states it. RDF has no lines, and gives 0."""

    line: int
    record: Record


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that the graph has no use for. Reasons repeat, so that they can be counted."""

    line: int
    reason: str


Entries = Iterator[Entry | Skipped]


@dataclass(frozen=True, slots=True)
class Lexicon:
    """A file to import.

    Each call of `entries` reads it from the start, and raises `InputError` at a bad row. The
    sources are not among the entries. A fact may come before a synset that it names.
    """

    format: str
    sources: tuple[Source, ...]
    entries: Callable[[], Entries]
    # True for a curator's table, whose rows are edits in order, and whose suppressions ask for what
    # `kb remove` does. Any other file's suppression is a record, to be stored as it is.
    edits: bool = False


@dataclass(frozen=True, slots=True)
class Written:
    format: str
    records: int  # synsets, facts and suppressions that were given
    left_out: int  # those of them that the format cannot hold
