"""Answers kept on disk, for all of a user's processes."""

import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import diskcache  # type: ignore[import-untyped]
from diskcache.core import DBNAME, MODE_RAW  # type: ignore[import-untyped]

from yunhan.kb import folders
from yunhan.kb.errors import YunhanError

Question: TypeAlias = tuple[str, ...]  # its kind, then its words
Answer: TypeAlias = Sequence[Sequence[str]]

DAY = 86_400
_STORED = f"""SELECT Cache.key, Cache.value FROM json_each(?) asked CROSS JOIN Cache
    WHERE Cache.key = asked.value AND raw = 1 AND mode = {MODE_RAW}"""


class _PlainDisk(diskcache.Disk):  # type: ignore[misc]
    """Strings and numbers, in the database itself.

    diskcache would unpickle a row that says it is a pickle (CVE-2025-69872), and read or delete
    whatever file a row names.
    """

    def get(self, key: object, raw: bool) -> str:
        return key if raw and isinstance(key, str) else ""

    def store(self, value: str | float, read: bool, key: object = None) -> tuple[object, ...]:
        return 0, MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: object, read: bool) -> object:
        return value if mode == MODE_RAW else None

    def remove(self, file_path: str) -> None:
        pass


@dataclass(frozen=True, slots=True)
class Contents:
    folder: str
    bytes: int
    limit_bytes: int
    answers: dict[str, int]  # by source


def cache_folder() -> Path:
    return folders.cache() / "search"


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, diskcache.Timeout) as error:
        raise YunhanError(
            f"cannot use the search cache in {folder} ({error}); run `yunhan web cache --clear`"
        ) from error


def open_table(folder: Path, name: str, **settings: object) -> Any:
    """A diskcache that only its owner can read, since it holds the user's words."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / name).mkdir(mode=0o700, exist_ok=True)
    with reporting_damage(folder):
        return diskcache.Cache(folder / name, disk=_PlainDisk, **settings)


class Answers:
    """When full, it drops the oldest. An expired answer stays until then, for offline replay."""

    def __init__(self, folder: Path, megabytes: int) -> None:
        self._table = open_table(folder, "answers", size_limit=megabytes << 20)

    def get(
        self, source: str, questions: Iterable[Question], since: float
    ) -> dict[Question, Answer]:
        """The answers that were stored after `since`."""
        keys = {"\t".join((source, *question)): question for question in questions}
        found: dict[Question, Answer] = {}
        # diskcache reads one key at a time, which would take a fifth of `paper`'s time.
        for key, value in self._table._sql(_STORED, (json.dumps(list(keys)),)).fetchall():
            try:
                stored, answer = json.loads(value)
                if stored > since:
                    found[keys[key]] = list(answer)
            except (ValueError, TypeError):
                continue
        return found

    def put(self, source: str, question: Question, answer: Answer) -> None:
        value = json.dumps([time.time(), answer], ensure_ascii=False)
        self._table.set("\t".join((source, *question)), value.encode(errors="replace").decode())


def contents(folder: Path) -> Contents:
    with open_table(folder, "answers") as table, reporting_damage(folder):
        sources = Counter(key.partition("\t")[0] for key in table)
        return Contents(str(folder), table.volume(), table.size_limit, dict(sources))


def clear(folder: Path) -> None:
    """Forget every answer. A damaged database is removed, and a sound one may stay in use."""
    for name in ("answers", "limits"):
        try:
            with open_table(folder, name) as table, reporting_damage(folder):
                if name == "answers":
                    table.clear(retry=True)
        except YunhanError:
            for file in (folder / name).glob(f"{DBNAME}*"):
                file.unlink()
