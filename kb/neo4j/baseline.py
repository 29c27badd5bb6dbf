"""The server's copy of the bundled lexicon as it was loaded.

Cypher can change any bundled record in place. Only against this copy can a later release tell the
user's changes from its own.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from yunhan.kb.errors import StoreError
from yunhan.kb.neo4j.schema import Ask
from yunhan.kb.records import Fact, Layer, Record, Source, Suppression
from yunhan.kb.rows import record_of, row_of


def read(ask: Ask) -> list[Record]:
    return [record_of(table, values) for table, values in _rows(ask)]


def _rows(ask: Ask) -> list[tuple[str, list[Any]]]:
    packed = ask("MATCH (l:YunhanLexicon {name: 'bundled'}) RETURN l.records")
    try:
        return list(json.loads(zlib.decompress(packed))) if packed else []
    except (zlib.error, TypeError) as error:
        raise StoreError("the YunhanLexicon node is damaged; delete it and load again") from error


def write(ask: Ask, lexicon: Sequence[Record]) -> None:
    rows = json.dumps(list(map(row_of, lexicon)), ensure_ascii=False)
    packed = zlib.compress(rows.encode())
    ask("MERGE (l:YunhanLexicon {name: 'bundled'}) SET l.records = $packed", packed=packed)


def beyond(ask: Ask, stored: Iterable[Record]) -> Iterator[Record]:
    """What `stored` adds to the lexicon or alters, and a suppression for each fact it lacks."""
    # As flat rows, which are several times cheaper than records to build and to hash.
    unseen = dict.fromkeys((table, *values) for table, values in _rows(ask))
    uncurated = {row[1] for row in unseen if row[0] == "sources"}
    kept: set[tuple[object, ...]] = set()  # contents that a record still accounts for
    for record in stored:
        if isinstance(record, Source) and record.layer is not Layer.CURATED:
            uncurated.add(record.name)
        table, values = row_of(record)
        if isinstance(record, Suppression) or (
            isinstance(record, Fact) and record.source in uncurated
        ):
            kept.add(values[:3])
        if (row := (table, *values)) in unseen:
            del unseen[row]
        else:
            yield record
    lost = (row[1:4] for row in unseen if row[0] == "facts")
    yield from (record_of("suppressions", each) for each in dict.fromkeys(lost) if each not in kept)
