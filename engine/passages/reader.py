"""Parsing on demand, so that only the sentences that matter are parsed, each once."""

from collections.abc import Collection

from yunhan.engine.analysis.sentences import Sentence, analyse
from yunhan.engine.analysis.tokens import Analyzer
from yunhan.kb.graph import View


class Reader:
    def __init__(self, analyzer: Analyzer, view: View) -> None:
        self.analyzer, self.view = analyzer, view
        self._read: dict[str, Sentence] = {}

    def prepare(self, strings: Collection[str]) -> None:
        """Parse these in one batch, which is faster than one by one."""
        if new := [string for string in strings if string not in self._read]:
            self._read |= analyse(new, self.analyzer, self.view)

    def __getitem__(self, string: str) -> Sentence:
        self.prepare([string])
        return self._read[string]
