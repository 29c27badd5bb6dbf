"""The user's own documents, in one SQLite file with an FTS5 index."""

import hashlib
import re
import sqlite3
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from yunhan.engine.search.source import RESULTS, Page, Unavailable
from yunhan.kb.errors import InputError
from yunhan.kb.folders import replacing
from yunhan.kb.spelling import normalise
from yunhan.loaders.documents import Document

_APPLICATION = 0x59486978
_FORMAT = 1
# The trigram tokenizer misses two-character words, so each character is a token. Punctuation is
# one too, which keeps 家乡 from matching 国家，乡村.
_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {_FORMAT};
CREATE TABLE about (digest TEXT NOT NULL);
CREATE TABLE passages (id INTEGER PRIMARY KEY, title TEXT, text TEXT, address TEXT);
CREATE TABLE openings (title TEXT PRIMARY KEY, passage INTEGER) WITHOUT ROWID;
CREATE VIRTUAL TABLE tokens USING fts5(
    title, text, content = '', tokenize = "unicode61 categories 'L* N* Co P* S*'"
);
"""
_TOKEN = re.compile(r"[A-Za-z0-9]+|\S")
# About a search engine's snippet: whole sentences where they fit, or else whole clauses.
_PASSAGE = re.compile(r"(?s).{1,300}(?:\Z|(?<=[。！？!?\n]))|.{1,300}(?<=[，,；; ])|.{1,300}")
_TITLE = 200  # characters


class DocumentIndex:
    """A result is a passage, with its document's title."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        if _format(path) != _FORMAT:
            raise InputError(f"{path} is not a search index; make one with `yunhan web index`")
        self._database = _read_only(path)
        [(digest,)] = self._rows("SELECT digest FROM about")
        self.name = f"{path.name} ({digest[:16]})"

    def search(self, words: Sequence[str]) -> list[Page]:
        rows = self._rows(
            "SELECT title, text, address FROM passages JOIN"
            " (SELECT rowid AS id, rank FROM tokens(?) ORDER BY rank LIMIT ?) USING (id)"
            " ORDER BY rank, id",
            _phrases(words),
            RESULTS,
        )
        return [Page(*row) for row in rows]

    def article(self, title: str) -> Page | None:
        rows = self._rows(
            "SELECT passages.title, text, address FROM openings JOIN passages ON id = passage"
            " WHERE openings.title = ?",
            title,
        )
        return Page(*rows[0]) if rows else None

    def count(self, *words: str) -> int:
        """How many passages hold all the words."""
        if not words:
            return int(self._rows("SELECT count(*) FROM passages")[0][0])
        return int(self._rows("SELECT count(*) FROM tokens(?)", _phrases(words))[0][0])

    def _rows(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise Unavailable(f"{self._path} is damaged ({error}); index again") from error


def build_index(documents: Iterable[Document], path: Path) -> int:
    """Index the documents and count them. An earlier index stays until the new one is whole."""
    if path.exists() and _format(path) is None and (path.is_dir() or path.stat().st_size):
        raise InputError(f"{path} exists and is not a search index; choose another --out")
    try:
        with replacing(path) as partial, closing(sqlite3.connect(partial)) as database:
            database.executescript(_SCHEMA)
            with database:
                if not (count := _fill(database, documents)):
                    raise InputError("found no document with any text to index")
    except sqlite3.Error as error:
        raise InputError(f"cannot write {path} ({error}); check its folder and disk") from error
    return count


def _fill(database: sqlite3.Connection, documents: Iterable[Document]) -> int:
    digest, count, passage = hashlib.sha256(), 0, 0
    for document in documents:
        count += 1
        title = document.title[:_TITLE]
        opening = (normalise(title), passage + 1)
        database.execute("INSERT OR IGNORE INTO openings VALUES (?, ?)", opening)
        title_tokens = _tokens(title)
        for match in _PASSAGE.finditer(document.text):
            passage += 1
            row = (passage, title, match[0], document.address)
            digest.update("\0".join(map(str, row)).encode())
            database.execute("INSERT INTO passages VALUES (?, ?, ?, ?)", row)
            database.execute(
                "INSERT INTO tokens (rowid, title, text) VALUES (?, ?, ?)",
                (passage, title_tokens, _tokens(match[0])),
            )
    database.execute("INSERT INTO tokens (tokens) VALUES ('optimize')")
    database.execute("INSERT INTO about VALUES (?)", (digest.hexdigest(),))
    return count


def _tokens(text: str) -> str:
    return " ".join(_TOKEN.findall(normalise(text.replace("\n", "¶"))))


def _phrases(words: Iterable[str]) -> str:
    """Inside quotes FTS5 has no operators."""
    return " ".join('"' + _tokens(word).replace('"', '""') + '"' for word in words)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def _format(path: Path) -> int | None:
    """The format version of an index, and None for any other file."""
    try:
        with closing(_read_only(path)) as database:
            marks = "SELECT * FROM pragma_application_id, pragma_user_version"
            application, version = database.execute(marks).fetchone()
    except sqlite3.Error:
        return None
    return int(version) if application == _APPLICATION else None
