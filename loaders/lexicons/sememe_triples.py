"""OpenHowNet's relations between sememes: `upper|上 antonym beneath|下`."""

import re

from yunhan.kb.records import Source
from yunhan.kb.relation_names import relation_named
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.sememes import OPEN_CREDIT, sememe
from yunhan.loaders.lexicons.statements import Statements

_LINE = re.compile(r"([^|]+\|\S+)\s+(\w+)\s([^|]+\|\S+)")
_USED = ("hypernym", "hyponym", "antonym", "converse")


def read(file: LexiconFile) -> Lexicon:
    source = file.imported("hownet-triples", "MIT", OPEN_CREDIT, provable=False)
    return Lexicon("hownet-triples", (source,), lambda: _entries(file, source))


def _entries(file: LexiconFile, source: Source) -> Entries:
    statements = Statements(source)
    for number, line in file.lines():
        match = _LINE.fullmatch(line)
        if not match:
            raise file.bad(number, "write two sememes and a relation: upper|上 antonym beneath|下")
        if (name := match[2].lower()) not in _USED:
            yield Skipped(number, f"the relation {name}")
            continue
        relation, backward = relation_named(name)
        with file.at(number):
            head, tail = sememe(match[3 if backward else 1]), sememe(match[1 if backward else 3])
        yield statements.fact(number, head, relation, tail)
