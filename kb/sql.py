"""The embedded store's tables, and every statement on them.

A connection holds two databases of the same shape: `main` is the user's and `bundled` is the
compiled lexicon, which is never written.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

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
    node_key,
)
from yunhan.kb.rows import content_row, fact_of, record_of, row_of, source_of

APPLICATION_ID = 0x59554E48  # "YUNH"
FORMAT_VERSION = 1

_SCHEMA = f"""
CREATE TABLE sources (
    name TEXT PRIMARY KEY, layer TEXT, licence TEXT, credit TEXT, provable INTEGER
) WITHOUT ROWID;
CREATE TABLE synsets (
    id TEXT PRIMARY KEY, pos TEXT, definition TEXT, note TEXT, source TEXT
) WITHOUT ROWID;
CREATE TABLE facts (
    head TEXT, relation TEXT, tail TEXT, source TEXT, rank INTEGER,
    PRIMARY KEY (head, relation, tail, source)
) WITHOUT ROWID;
CREATE INDEX facts_by_tail ON facts (tail, relation, rank);
CREATE TABLE suppressions (
    head TEXT, relation TEXT, tail TEXT, PRIMARY KEY (head, relation, tail)
) WITHOUT ROWID;
CREATE TABLE changes (number INTEGER PRIMARY KEY, entry TEXT);
CREATE TABLE pages (change TEXT, number INTEGER, deltas BLOB, PRIMARY KEY (change, number));
CREATE TABLE revision (token TEXT);
INSERT INTO revision VALUES ('0');
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION}
"""

_TWO_WAY = ", ".join(f"'{relation}'" for relation in sorted(TWO_WAY))
_ONE_WAY = ", ".join(f"'{relation}'" for relation in Relation if f"'{relation}'" not in _TWO_WAY)
_CURATED = f"""coalesce((SELECT layer FROM main.sources WHERE name = f.source),
    (SELECT layer FROM bundled.sources WHERE name = f.source),
    '{Layer.CURATED}') = '{Layer.CURATED}'"""
_VISIBLE = f"""(
    NOT EXISTS (SELECT 1 FROM main.suppressions s
                WHERE s.head = f.head AND s.relation = f.relation AND s.tail = f.tail)
    OR {_CURATED})"""
_NOT_REPLACED = """NOT EXISTS (SELECT 1 FROM main.facts m WHERE m.head = f.head
    AND m.relation = f.relation AND m.tail = f.tail AND m.source = f.source)"""


def _select_facts(columns: str, *conditions: str) -> str:
    """Visible facts `f` of both databases, for each `asked.value` in the JSON array `:asked`."""
    return " UNION ALL ".join(
        f"SELECT {columns} FROM json_each(:asked) asked CROSS JOIN {database}.facts f"
        f" WHERE {condition} AND {_VISIBLE} AND {in_force}"
        for database, in_force in (("main", "1"), ("bundled", _NOT_REPLACED))
        for condition in conditions
    )


_ARRIVING = f"f.tail = asked.value AND f.relation IN ({_TWO_WAY})"
_AROUND = _select_facts("f.*", "f.head = asked.value", _ARRIVING)
_AROUND_BUT_SENSES = _select_facts(
    "f.*", f"f.head = asked.value AND f.relation != '{Relation.SENSE}'", _ARRIVING
)
_BELOW = _select_facts("f.*", f"f.tail = asked.value AND f.relation IN ({_ONE_WAY})")
_STARTING = " UNION ".join(
    _select_facts(
        f"f.{end}",
        f"f.{end} BETWEEN asked.value AND asked.value || char(1114111)"
        f" AND f.relation != '{Relation.BLOCKED}'",
    )
    for end in ("head", "tail")
)
_CURATED_WORDS = "SELECT value FROM json_each(:asked) asked WHERE " + " OR ".join(
    f"EXISTS (SELECT 1 FROM main.facts f WHERE f.{end} = asked.value"
    f" AND f.relation != '{Relation.BLOCKED}' AND {_CURATED})"
    for end in ("head", "tail")
)
_CONTENT = "f.head = ?1 AND f.relation = ?2 AND f.tail = ?3"
_STATED = f"""SELECT source, rank FROM main.facts f WHERE {_CONTENT}
    UNION ALL SELECT source, rank FROM bundled.facts f WHERE {_CONTENT} AND {_NOT_REPLACED}
    UNION ALL SELECT NULL, NULL FROM main.suppressions f WHERE {_CONTENT}"""
_IDENTITY = {
    "sources": ("name",),
    "synsets": ("id",),
    "facts": ("head", "relation", "tail", "source"),
    "suppressions": ("head", "relation", "tail"),
}
_OTHER_COLUMNS = {
    "sources": ("layer", "licence", "credit", "provable"),
    "synsets": ("pos", "definition", "note", "source"),
    "facts": ("rank",),
}


class Tables:
    """Records in and out of one connection."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def create(self) -> None:
        self.connection.executescript(_SCHEMA)

    def prepare_to_write(self) -> None:
        """A copy of a bundled record is not kept: it would hide a later release's version."""
        self.connection.execute("PRAGMA main.cache_size = -64000")
        for table, others in _OTHER_COLUMNS.items():
            same, equal = (
                " AND ".join(f"{column} = new.{column}" for column in columns)
                for columns in (_IDENTITY[table], others)
            )
            self.connection.execute(
                f"CREATE TEMP TRIGGER only_own_{table} AFTER INSERT ON main.{table}"
                f" WHEN EXISTS (SELECT 1 FROM bundled.{table} WHERE {same} AND {equal})"
                f" BEGIN DELETE FROM {table} WHERE {same}; END"
            )

    def stamp(self) -> tuple[int, int]:
        """The file's application id and format version."""
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        application, version = self.connection.execute(query).fetchone()
        return application, version

    def revision(self) -> str:
        return str(self.connection.execute("SELECT token FROM main.revision").fetchone()[0])

    def revise(self) -> None:
        self.connection.execute("UPDATE main.revision SET token = lower(hex(randomblob(6)))")

    def words_starting(self, prefixes: Collection[str]) -> set[str]:
        return {key[2:] for (key,) in self.connection.execute(_STARTING, _asked(prefixes))}

    def around(
        self, nodes: Collection[Node], senseless: Collection[str] = ()
    ) -> tuple[list[Fact], list[Synset]]:
        rows = set(self.connection.execute(_AROUND, _asked(nodes)))
        rows.update(self.connection.execute(_AROUND_BUT_SENSES, _asked(senseless)))
        facts = [fact_of(*row) for row in rows]
        asked = set(nodes)
        senses = {str(f.tail) for f in facts if f.relation is Relation.SENSE and f.head in asked}
        return facts, self.synsets(senses)

    def below(self, nodes: Collection[Node], limit: int) -> list[Fact]:
        query = f"{_BELOW} ORDER BY 1, 2, 3, 4 LIMIT :limit"
        rows = self.connection.execute(query, _asked(nodes) | {"limit": limit})
        return [fact_of(*row) for row in rows]

    def curated(self, words: Collection[str]) -> set[str]:
        return {key[2:] for (key,) in self.connection.execute(_CURATED_WORDS, _asked(words))}

    def stated(self, contents: Collection[Suppression]) -> list[Fact | Suppression]:
        return [
            each if source is None else Fact(each.head, each.relation, each.tail, source, rank)
            for each in contents
            for source, rank in self.connection.execute(_STATED, content_row(each))
        ]

    def changes(self, limit: int | None = None) -> list[Change]:
        query = "SELECT entry FROM main.changes ORDER BY number DESC LIMIT coalesce(?, -1)"
        return [Change.unpacked(entry) for (entry,) in self.connection.execute(query, (limit,))]

    def page(self, key: str, number: int) -> bytes:
        query = "SELECT deltas FROM main.pages WHERE change = ? AND number = ?"
        return bytes(self.connection.execute(query, (key, number)).fetchone()[0])

    def put_change(self, change: Change) -> None:
        row = change.number, change.packed()
        self.connection.execute("INSERT INTO main.changes VALUES (?, ?)", row)

    def put_page(self, key: str, number: int, page: bytes) -> None:
        self.connection.execute("INSERT INTO main.pages VALUES (?, ?, ?)", (key, number, page))

    def synsets(self, ids: Collection[str]) -> list[Synset]:
        rows = self._overlay(
            "synsets", "id IN (SELECT value FROM json_each(?1))", json.dumps([*ids])
        )
        return [Synset(*row) for row in rows]

    def sources(self) -> list[Source]:
        return [source_of(*row) for row in self._overlay("sources")]

    def records(self) -> Iterator[Record]:
        yield from self.sources()
        yield from (Synset(*row) for row in self._overlay("synsets"))
        facts = (
            f"SELECT * FROM bundled.facts f WHERE {_NOT_REPLACED}"
            " UNION ALL SELECT * FROM main.facts"
        )
        yield from (fact_of(*row) for row in self.connection.execute(facts))
        yield from self._own("suppressions")

    def own_records(self) -> Iterator[Record]:
        return (record for table in _IDENTITY for record in self._own(table))

    def clear(self) -> None:
        for table in (*_IDENTITY, "changes", "pages"):
            self.connection.execute(f"DELETE FROM main.{table}")

    def put(self, records: Iterable[Record]) -> None:
        for (table, width), rows in groupby(map(row_of, records), lambda r: (r[0], len(r[1]))):
            statement = f"INSERT OR REPLACE INTO main.{table} VALUES ({', '.join('?' * width)})"
            self.connection.executemany(statement, (values for _, values in rows))

    def delete(self, records: Iterable[Record]) -> None:
        for table, rows in groupby(map(row_of, records), lambda r: r[0]):
            identity = _IDENTITY[table]
            match = " AND ".join(f"{column} = ?" for column in identity)
            self.connection.executemany(
                f"DELETE FROM main.{table} WHERE {match}",
                (values[: len(identity)] for _, values in rows),
            )

    def _own(self, table: str) -> Iterator[Record]:
        rows = self.connection.execute(f"SELECT * FROM main.{table}")
        return (record_of(table, row) for row in rows)

    def _overlay(self, table: str, condition: str = "1", *values: str) -> sqlite3.Cursor:
        """The user's rows, and the bundled rows that they do not replace."""
        (key,) = _IDENTITY[table]
        return self.connection.execute(
            f"SELECT * FROM main.{table} WHERE {condition} UNION ALL SELECT * FROM bundled.{table}"
            f" WHERE {condition} AND {key} NOT IN (SELECT {key} FROM main.{table})",
            values,
        )


def _asked(nodes: Iterable[Node]) -> dict[str, object]:
    return {"asked": json.dumps(sorted(map(node_key, nodes)), ensure_ascii=False)}
