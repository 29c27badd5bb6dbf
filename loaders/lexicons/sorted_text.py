"""Yunhan's own text format: one record a line, sorted, so that a change is a small diff."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED, Fact, Layer, Record, Source, Suppression, Synset
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entry, Lexicon
from yunhan.loaders.lexicons.notation import read_fact, write_node

HEADER = "# yunhan graph, format "
_VERSION = "1"
_FIELDS = {
    "source": "name layer use licence credit",
    "synset": "id pos definition note source",
    "fact": "head relation tail rank source",
    "suppress": "head relation tail",
}
_USES = ("estimates", "proofs")
_ESCAPES = {"\\": "\\", "\t": "t", "\n": "n"}
_UNESCAPES = {letter: char for char, letter in _ESCAPES.items()}
# Spaces at a field's ends are escaped too, because editors trim them.
_SPECIAL = re.compile(r"[\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|^\s|\s\Z")


def read(file: LexiconFile) -> Lexicon:
    if file.source:
        raise InputError(f"{file.path} names its own sources; leave out --source")
    sources = {each.name: each for _, each in _records(file, "source") if isinstance(each, Source)}
    sources = sources or {CURATED.name: CURATED}

    def entries() -> Iterator[Entry]:
        for line, record in _records(file):
            if isinstance(record, Fact | Synset) and record.source not in {*sources, CURATED.name}:
                raise file.bad(line, f"no line declares the source {record.source}; add one")
            if not isinstance(record, Source):
                yield Entry(line, record)

    return Lexicon("text", tuple(sources.values()), entries)


def write(path: Path, records: Iterable[Record]) -> int:
    lines: dict[str, set[str]] = {kind: set() for kind in _FIELDS}
    for record in records:
        fields = _fields(record)
        lines[fields[0]].add("\t".join(map(_escape, fields)).rstrip("\t") + "\n")
    with path.open("w", encoding="utf-8", newline="\n") as out:
        out.write(f"{HEADER}{_VERSION}\n")
        for group in lines.values():
            out.writelines(sorted(group))
    return 0


def _fields(record: Record) -> list[str]:
    if isinstance(record, Source):
        use = _USES[record.provable]
        return ["source", record.name, record.layer, use, record.licence, record.credit]
    source = "" if isinstance(record, Suppression) else record.source
    source = "" if source == CURATED.name else source
    if isinstance(record, Synset):
        return ["synset", record.id, record.pos, record.definition, record.note, source]
    content = [write_node(record.head), record.relation, write_node(record.tail)]
    if isinstance(record, Suppression):
        return ["suppress", *content]
    return ["fact", *content, str(record.rank or ""), source]


def _records(file: LexiconFile, prefix: str = "") -> Iterator[tuple[int, Record]]:
    for number, line in file.lines(comments=True):
        if line.startswith(HEADER) and line != HEADER + _VERSION:
            raise file.bad(number, "is in a newer format; upgrade Yunhan to read it")
        if not line.startswith("#") and line.startswith(prefix):
            with file.at(number):
                record = _record(*(_unescape(field.strip()) for field in line.split("\t")))
            yield number, record


def _record(kind: str, *given: str) -> Record:
    if kind not in _FIELDS:
        merging = kind.startswith(("<<<<<<<", "=======", ">>>>>>>"))
        raise InputError(
            "has a merge conflict; resolve it"
            if merging
            else f"a line starts with one of {', '.join(_FIELDS)}, and then a tab"
        )
    names = _FIELDS[kind].split()
    if not (1 if kind == "synset" else 3) <= len(given) <= len(names) or not given[0]:
        raise InputError(f"a {kind} line has these fields, between tabs: {', '.join(names)}")
    first, second, third, fourth, fifth = (*given, "", "", "", "")[:5]
    if kind == "source":
        if second not in list(Layer) or third not in _USES:
            raise InputError(
                f"a source's layer is one of {', '.join(Layer)}, and its use {' or '.join(_USES)}"
            )
        return Source(first, Layer(second), fourth, fifth, provable=third == "proofs")
    if kind == "synset":
        if second not in ("", *"nvar"):
            raise InputError(f"unknown part of speech {second!r}; use n, v, a, r or nothing")
        return Synset(first, second, third, fourth, fifth or CURATED.name)
    fact = read_fact(first, second, third, fifth or CURATED.name, fourth)
    return fact if kind == "fact" else Suppression.of(fact)


def _escape(field: str) -> str:
    return _SPECIAL.sub(lambda char: "\\" + _ESCAPES.get(char[0], f"u{ord(char[0]):04x}"), field)


def _unescape(field: str) -> str:
    return re.sub(
        r"\\([\\tn]|u[0-9a-f]{4})",
        lambda code: _UNESCAPES.get(code[1]) or chr(int(code[1][1:], 16)),
        field,
    )
