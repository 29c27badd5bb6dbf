"""Turns what someone else's lexicon says into records, each once."""

import hashlib
from collections import Counter

from yunhan.kb.records import Fact, Node, Relation, Source, Synset, SynsetId
from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons.lexicon import Entry, Skipped

NO_LICENCE = "none from its makers; your own copy"
OUTSIDE = "a link to something outside the file"
REPEATED = "stated before"
OTHER_LANGUAGE = "in another language"
_CHINESE = {"zh", "zho", "chi", "cmn", "qcn"}


class Statements:
    """One reading of one source. It ranks a word's senses in the order they are stated."""

    def __init__(self, source: Source) -> None:
        self._source = source.name
        self._facts: set[tuple[Node, Relation, Node]] = set()
        self._senses: Counter[str] = Counter()

    def id(self, local: str) -> SynsetId:
        return SynsetId(f"{self._source}:{local}")

    def synset(
        self, line: int, id: SynsetId, pos: str = "", definition: str = "", note: str = ""
    ) -> Entry:
        return Entry(line, Synset(id.id, pos, definition, note, self._source))

    def sense(self, line: int, word: str, synset: SynsetId) -> Entry | Skipped:
        word = checked_word(word)
        entry = self.fact(line, word, Relation.SENSE, synset, self._senses[word] + 1)
        self._senses[word] += isinstance(entry, Entry)
        return entry

    def fact(
        self, line: int, head: Node, relation: Relation, tail: Node, rank: int = 0
    ) -> Entry | Skipped:
        """The ends are synsets, or words in their normal spelling."""
        if head == tail:
            return Skipped(line, "a self-loop")
        fact = Fact.of(head, relation, tail, self._source, rank)
        content = fact.head, relation, fact.tail
        if content in self._facts:
            return Skipped(line, REPEATED)
        self._facts.add(content)
        return Entry(line, fact)


def content_id(*parts: str) -> str:
    """An id for something that its file gives none, which stays the same when rows move."""
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:12]


def is_chinese(language: str | None) -> bool:
    """Whether a language tag is Mandarin's, in any script, or is absent."""
    return not language or language.lower().replace("_", "-").partition("-")[0] in _CHINESE
