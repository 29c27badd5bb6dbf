"""The node that says whether the graph is whole, and on which writers queue."""

from dataclasses import dataclass

from yunhan.kb.errors import StoreError
from yunhan.kb.neo4j.schema import FORMAT_VERSION, Ask

BARE = "bare"

_NODE = "(g:YunhanGraph {name: 'yunhan'})"
STATEMENT = f"""
    CALL () {{ MATCH (:Word) RETURN count(*) AS words }}
    CALL () {{ MATCH (:YunhanLexicon) RETURN count(*) AS copies }}
    OPTIONAL MATCH {_NODE}
    RETURN [g.format, g.lexicon, coalesce(g.writes, 0), words, copies] AS header"""


@dataclass(frozen=True, slots=True)
class Header:
    begun: bool
    lexicon: str | None  # the digest of the bundled lexicon, once all of it is there
    writes: int  # how many changes Yunhan has made


def read(ask: Ask) -> Header:
    return of(*ask(STATEMENT))


def of(version: int | None, lexicon: str | None, writes: int, words: int, copies: int) -> Header:
    if version and version > FORMAT_VERSION:
        raise StoreError(
            f"the server's graph has format {version}, and this Yunhan reads {FORMAT_VERSION};"
            " upgrade Yunhan"
        )
    whole = copies and (words or lexicon == BARE)
    return Header(bool(version), lexicon if whole else None, writes)


def lock(ask: Ask) -> None:
    """Wait for other writers. A property that is set and removed again changes nothing."""
    ask(f"MERGE {_NODE} SET g.lock = true REMOVE g.lock")


def count_write(ask: Ask) -> None:
    ask(f"MATCH {_NODE} SET g.writes = coalesce(g.writes, 0) + 1")


def stamp(ask: Ask, lexicon: str | None) -> None:
    statement = f"MATCH {_NODE} SET g.format = $format, g.lexicon = $lexicon"
    ask(statement, format=FORMAT_VERSION, lexicon=lexicon)
