"""One batch from strings to verdicts, and the settings that decide how."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from yunhan.engine.analysis.analyzers import load_analyzer
from yunhan.engine.analysis.sentences import analyse
from yunhan.engine.analysis.tokens import Analyzer
from yunhan.engine.model import Batch, Model
from yunhan.engine.verdict import Verdict
from yunhan.kb.graph import Graph
from yunhan.kb.store import Store

if TYPE_CHECKING:
    from yunhan.engine.search.evidence import Search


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
        batch, model = self.analyse(pairs), self.settings.model
        return [
            replace(
                verdict.two_way() if self.settings.two_way else verdict,
                model=model.name,
                analyzer=batch.analyzer.name,
                kb_revision=batch.graph.revision,
            )
            for verdict in model.judge(batch)
        ]
