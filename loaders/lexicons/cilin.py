"""Tongyici Cilin, extended: `Aa01A02= 人类 生人 全人类`."""

import re
from collections import Counter

from yunhan.kb.records import Source
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import NO_LICENCE, Statements

_CREDIT = "Mei Jiaju and others, Tongyici Cilin, as extended by HIT-SCIR"
_LINE = re.compile(r"([A-L][a-z]\d\d[A-Z]\d\d)([=#@])\s*(\S.*)")
_WORD = re.compile(r'[^\s,，、;；"]+')
_HEADING = re.compile(r"[A-L]([a-z](\d\d[A-Z]?)?)?\s+\S.*")
_NOT_SYNONYMS = {"#": "related words that are not synonyms", "@": "a word with no synonym"}
# By top class: people, things, time and space, abstractions; features; actions and states.
_POS = dict.fromkeys("ABCD", "n") | {"E": "a"} | dict.fromkeys("FGHIJ", "v")


def read(file: LexiconFile) -> Lexicon:
    source = file.imported("cilin", NO_LICENCE, _CREDIT, provable=False)
    return Lexicon("cilin", (source,), lambda: _entries(file, source))


def _entries(file: LexiconFile, source: Source) -> Entries:
    statements = Statements(source)
    uses: Counter[str] = Counter()
    for number, line in file.lines():
        if match := _LINE.fullmatch(line):
            code, mark, words = match.groups()
        elif _HEADING.fullmatch(line):
            yield Skipped(number, "a heading")
            continue
        else:
            raise file.bad(number, "write a code, =, # or @, and words: Aa01A02= 人类 全人类")
        if mark in _NOT_SYNONYMS:
            yield Skipped(number, _NOT_SYNONYMS[mark])
            continue
        # A few codes head two different lines.
        uses[code] += 1
        id = statements.id(code if uses[code] == 1 else f"{code}-{uses[code]}")
        yield statements.synset(number, id, _POS.get(code[0], ""))
        with file.at(number):
            yield from (statements.sense(number, word, id) for word in _WORD.findall(words))
