"""The glossary of HowNet 2000: `车轮/N/part|部件,%LandVehicle|车,leg|腿`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.kdml import parse_flat
from yunhan.loaders.lexicons.lexicon import Lexicon, Skipped
from yunhan.loaders.lexicons.sememes import CREDIT, Links, Sense, links, sense_entries
from yunhan.loaders.lexicons.statements import NO_LICENCE

# Copies in circulation separate the three fields with slashes or with blanks.
_LINE = re.compile(r"(.{1,400}?)(?:/ *([A-Z]+) */|\s([A-Z]+)\s+(?=[^\s/]*[|{]))(.+)")


def read(file: LexiconFile) -> Lexicon:
    source = file.imported("hownet", NO_LICENCE, CREDIT, provable=False)
    return Lexicon("hownet", (source,), lambda: sense_entries(source, _senses(file)))


def _senses(file: LexiconFile) -> Iterator[Sense | Skipped]:
    for number, line in file.lines():
        if not line.strip("/"):
            yield Skipped(number, "an empty entry")
        elif match := _LINE.fullmatch(line):
            word, pos, definition = match[1], match[2] or match[3], match[4].strip()
            with file.at(number):
                yield Sense(number, checked_word(word), pos, definition, _links(definition))
        else:
            raise file.bad(number, "write a sense as word/POS/DEF, such as 人/N/human|人")


@lru_cache(maxsize=4096)
def _links(definition: str) -> Links:
    return links(parse_flat(definition))
