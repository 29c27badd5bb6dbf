"""One batch from strings to verdicts, and the settings that decide how."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from yunhan.engine import collector
from yunhan.engine.analysis.analyzers import load_analyzer
from yunhan.engine.analysis.sentences import analyse
from yunhan.engine.analysis.tokens import Analyzer
from yunhan.engine.model import Batch, Model
from yunhan.engine.passages.report import Report
from yunhan.engine.verdict import Verdict
from yunhan.kb.graph import Graph
from yunhan.kb.store import Store

if TYPE_CHECKING:
    from yunhan.engine.passages.document import Document
    from yunhan.engine.search.evidence import Search

LONG = 500
"""The most characters of a text that a model reads whole."""


@dataclass(frozen=True, slots=True)
class Settings:
    store: Store
    model: Model
    analyzer: str | Analyzer
    two_way: bool
    search: "Search | None" = None


class Pipeline:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.graph = Graph(settings.store)
        self._document: Document | None = None  # the last source, which often has several answers

    @property
    def analyzer(self) -> Analyzer:
        chosen = self.settings.analyzer
        return load_analyzer(chosen) if isinstance(chosen, str) else chosen

    def analyse(self, pairs: Sequence[tuple[str, str]]) -> Batch:
        view = self.graph.view()
        analyzer = self.analyzer
        sentences = analyse((string for pair in pairs for string in pair), analyzer, view)
        analysed = [(sentences[text], sentences[hypothesis]) for text, hypothesis in pairs]
        return Batch(analysed, view, analyzer, self.settings.search)

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """A text of more than `LONG` characters is a source, and its hypothesis an answer."""
        short = [(text, hypothesis) for text, hypothesis in pairs if len(text) <= LONG]
        with collector.paused():
            verdicts = iter(self._ask(self.analyse(short)) if short else ())
        return [
            self._shown(
                next(verdicts) if len(text) <= LONG else self._check(text, other).verdict(),
                (text, other),
            )
            for text, other in pairs
        ]

    def check(self, source: str, answer: str) -> Report:
        claims = self._check(source, answer).claims
        return Report(
            tuple(replace(c, verdict=self._shown(c.verdict, (source, answer))) for c in claims)
        )

    def _check(self, source: str, answer: str) -> Report:
        # On first use: numpy would slow the start of `yunhan lookup`.
        from yunhan.engine.passages import checking
        from yunhan.engine.passages.document import Document
        from yunhan.engine.passages.reader import Reader

        document = self._document
        if not document or document.text != source:
            document = self._document = Document(source)
        view, analyzer, settings = self.graph.view(), self.analyzer, self.settings
        return checking.check(
            document,
            answer,
            Reader(analyzer, view),
            settings.store,
            lambda pairs: self._ask(Batch(pairs, view, analyzer, settings.search)),
        )

    def _ask(self, batch: Batch) -> list[Verdict]:
        model, revision = self.settings.model, batch.graph.revision
        return [
            replace(verdict, model=model.name, analyzer=batch.analyzer.name, kb_revision=revision)
            for verdict in model.judge(batch)
        ]

    def _shown(self, verdict: Verdict, sentences: tuple[str, str]) -> Verdict:
        verdict = replace(verdict, sentences=sentences)
        return verdict.two_way() if self.settings.two_way else verdict
