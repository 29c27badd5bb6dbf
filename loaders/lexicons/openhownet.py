"""OpenHowNet's text records: lines such as `NO.=…`, `W_C=医生`, `G_C=noun […]` and `DEF={…}`."""

import re
from collections.abc import Iterator

from yunhan.kb.spelling import checked_word, is_blank
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.kdml import parse_nested
from yunhan.loaders.lexicons.lexicon import Lexicon, Skipped
from yunhan.loaders.lexicons.sememes import OPEN_CREDIT, Sense, links, sense_entries
from yunhan.loaders.lexicons.statements import OTHER_LANGUAGE

_FIELD = re.compile(r"([A-Z][A-Z_.]*)=(.*)")

_Fields = dict[str, tuple[int, str]]


def read(file: LexiconFile) -> Lexicon:
    source = file.imported("openhownet", "see OpenHowNet's terms", OPEN_CREDIT, provable=False)
    return Lexicon(
        "openhownet",
        (source,),
        lambda: sense_entries(source, (_sense(file, fields) for fields in _records(file))),
    )


def _records(file: LexiconFile) -> Iterator[_Fields]:
    fields: _Fields = {}
    for number, line in file.lines():
        match = _FIELD.fullmatch(line)
        if not match:
            raise file.bad(number, "write a field as NAME=value on one line, such as W_C=医生")
        if match[1] == "NO." and fields:
            yield fields
            fields = {}
        if match[1] in fields or not (fields or match[1] == "NO."):
            raise file.bad(number, f"this {match[1]}= is in no record; start each with NO.=")
        fields[match[1]] = number, match[2].strip()
    if fields:
        yield fields


def _sense(file: LexiconFile, fields: _Fields) -> Sense | Skipped:
    start, _ = fields["NO."]
    for name in ("W_C", "DEF"):
        if name not in fields:
            raise file.bad(start, f"the record has no {name}= line; is the file cut short?")
    (_, word), (line, definition) = fields["W_C"], fields["DEF"]
    if is_blank(word):
        return Skipped(start, OTHER_LANGUAGE)
    _, grammar = fields.get("G_C", (0, ""))
    pos = re.split(r"[\s\[]", grammar)[0]
    # A remark may follow on the same line.
    definition = definition.partition("RMK=")[0].strip()
    with file.at(line):
        found = tuple(link for concept in parse_nested(definition) for link in links(concept))
    with file.at(start):
        return Sense(start, checked_word(word), pos, definition, found)
