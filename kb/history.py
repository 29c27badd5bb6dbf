"""What a store remembers of each change: who made it, and every record as it was before."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

from yunhan.kb.records import Fact, Record, Source, Synset
from yunhan.kb.rows import record_of, row_of


class Delta(NamedTuple):
    """One record on either side of a change. None is absence."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record
        return record

    def to_dict(self) -> dict[str, Any]:
        return {side: each and _record_dict(each) for side, each in self._asdict().items()}

    def __str__(self) -> str:
        sides = zip("-+", self, strict=True)
        return "\n".join(f"{sign} {described(record)}" for sign, record in sides if record)


@dataclass(frozen=True, slots=True)
class Change:
    """One transaction. Its deltas are stored apart, in pages."""

    number: int  # from 1, in this store
    key: str  # the same in every store that the change is copied to
    time: str  # ISO 8601, in UTC
    author: str
    note: str
    action: str  # add, remove, define, import or undo
    summary: str
    added: int
    removed: int
    altered: int
    pages: int
    undoes: int | None = None
    undone_by: int | None = None  # follows from later changes; see `with_undoing`

    def packed(self) -> str:
        return json.dumps(asdict(replace(self, undone_by=None)))

    @classmethod
    def unpacked(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_dict(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if name not in ("key", "pages")}

    def __str__(self) -> str:
        note = f" ({self.note})" if self.note else ""
        undone = f" [undone by {self.undone_by}]" if self.undone_by else ""
        return f"{self.number}  {self.time}  {self.author}  {self.summary}{note}{undone}"


def with_undoing(newest_first: Iterable[Change]) -> list[Change]:
    """The changes, each with the undo that reverts it, unless that was undone in its turn."""
    undoers: dict[int, int] = {}
    changes = []
    for change in newest_first:
        changes.append(replace(change, undone_by=undoers.get(change.number)))
        if change.undoes and change.number not in undoers:
            undoers[change.undoes] = change.number
    return changes


def pack(deltas: Sequence[Delta]) -> bytes:
    rows = [[record and row_of(record) for record in delta] for delta in deltas]
    return zlib.compress(json.dumps(rows, ensure_ascii=False).encode(), 1)


def unpack(page: bytes) -> list[Delta]:
    return [
        Delta(before and record_of(*before), after and record_of(*after))
        for before, after in json.loads(zlib.decompress(page))
    ]


def described(record: Record) -> str:
    if isinstance(record, Source):
        return f"source {record.name} ({'proofs' if record.provable else 'estimates only'})"
    if isinstance(record, Synset):
        fields = ("synset", record.id, record.pos, record.definition, record.note)
        return " ".join(filter(None, fields))
    if isinstance(record, Fact):
        return f"fact {record.cited()}"
    return f"suppression {record}"


def _record_dict(record: Record) -> dict[str, Any]:
    fields = asdict(record)
    for end in {"head", "tail"} & fields.keys():
        fields[end] = str(fields[end])
    return {"kind": type(record).__name__.lower(), **fields}
