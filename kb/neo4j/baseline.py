"""The server's copy of the bundled lexicon as it was loaded.

Cypher can change any bundled record in place. Only against this copy can a later release tell the
user's changes from its own.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence

from yunhan.kb.errors import StoreError
from yunhan.kb.neo4j.schema import Ask
from yunhan.kb.records import Fact, Layer, Record, Source, Suppression
from yunhan.kb.rows import record_of, row_of


def read(ask: Ask) -> list[Record]:
    packed = ask("MATCH (l:YunhanLexicon {name: 'bundled'}) RETURN l.records")
    try:
        rows = json.loads(zlib.decompress(packed)) if packed else []
    except (zlib.error, TypeError) as error:
        raise StoreError("the YunhanLexicon node is damaged; delete it and load again") from error
    return [record_of(table, values) for table, values in rows]


def write(ask: Ask, lexicon: Sequence[Record]) -> None:
    rows = json.dumps(list(map(row_of, lexicon)), ensure_ascii=False)
    packed = zlib.compress(rows.encode())
    ask("MERGE (l:YunhanLexicon {name: 'bundled'}) SET l.records = $packed", packed=packed)


def beyond(lexicon: Sequence[Record], stored: Iterable[Record]) -> Iterator[Record]:
    """What `stored` adds to the lexicon or alters, and a suppression for each fact it lacks."""
    bundled = set(lexicon)
    missing = dict.fromkeys(Suppression.of(fact) for fact in lexicon if isinstance(fact, Fact))
    uncurated = {source.name for source in lexicon if isinstance(source, Source)}
    for record in stored:
        if isinstance(record, Source) and record.layer is not Layer.CURATED:
            uncurated.add(record.name)
        elif isinstance(record, Fact) and record.source in uncurated:
            missing.pop(Suppression.of(record), None)
        elif isinstance(record, Suppression):
            missing.pop(record, None)
        if record not in bundled:
            yield record
    yield from missing
