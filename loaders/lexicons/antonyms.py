"""A list of antonyms, one pair a line: `冷@热`."""

import re

from yunhan.kb.records import Relation, Source
from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import Statements
from yunhan.loaders.rows import fold_name

# Strongest first, because a proverb holds commas and a Latin word may hold a hyphen or a space.
_SEPARATORS = [
    re.compile(mark) for mark in ("[@＠]", r"\t+", "[—―─－]+|--+", "[,，:：;；]", "-", r"\s+")
]
_HEADER = re.compile(r"(word|词|词语)[1a]? (antonyms?|反义词?|(word|词|词语)[2b])")


def read(file: LexiconFile) -> Lexicon:
    source = file.imported(file.name_after("antonyms"), provable=False)
    return Lexicon("antonyms", (source,), lambda: _entries(file, source))


def _entries(file: LexiconFile, source: Source) -> Entries:
    statements = Statements(source)
    for number, written in file.lines():
        line = written.rstrip(",;")  # a spreadsheet's empty rows and columns
        if not line:
            continue
        pair = next((mark.split(line) for mark in _SEPARATORS if mark.search(line)), [line])
        words = [word.strip().strip('"') for word in pair]
        if len(words) != 2:
            raise file.bad(number, "write two words with @ between them, as in 冷@热")
        if _HEADER.fullmatch(" ".join(map(fold_name, words))):
            yield Skipped(number, "a heading")
            continue
        if not all(word[:1].isalnum() and word[-1:].isalnum() for word in words):
            yield Skipped(number, "a missing or garbled word")
            continue
        with file.at(number):
            first, second = map(checked_word, words)
        yield statements.fact(number, first, Relation.ANTONYM, second)
