"""The engine, as users call it."""

from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from pathlib import Path

from yunhan.curating import Curator
from yunhan.engine import limits
from yunhan.engine.analysis.analyzers import check_analyzer
from yunhan.engine.analysis.tokens import Analyzer
from yunhan.engine.batching import batches
from yunhan.engine.distribution import judge_batches
from yunhan.engine.model import Model
from yunhan.engine.models import choose_model
from yunhan.engine.passages.report import Report
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.renderings import whole
from yunhan.engine.search.settings import Web
from yunhan.engine.verdict import Verdict
from yunhan.kb.address import open_store
from yunhan.kb.entries import Entry, look_up
from yunhan.kb.relating import WordRelation, relate
from yunhan.kb.store import Store


class Engine:
    """Judges pairs against one graph. Threads may share it, and it pickles as its settings."""

    def __init__(
        self,
        *,
        store: str | Path | Store | None = None,
        model: str | Model | None = None,
        analyzer: str | Path | Analyzer = "spacy",
        web: str | Path | Web | None = None,
        strict: bool = False,
        two_way: bool = False,
    ) -> None:
        chosen = choose_model(model, strict=strict)
        if isinstance(analyzer, str | Path):
            check_analyzer(analyzer := str(analyzer))
        search = None
        if web is not None:
            from yunhan.engine.search.evidence import Search

            search = Search(web if isinstance(web, Web) else Web(web))
        if store is None or isinstance(store, str | Path):
            store = open_store(store)
        self.__setstate__(Settings(store, chosen, analyzer, two_way, search))

    def __getstate__(self) -> Settings:
        return self._pipeline.settings

    def __setstate__(self, settings: Settings) -> None:
        self.settings = settings
        self._pipeline = Pipeline(settings)
        self.kb = Curator(settings)

    def judge(self, text: str, hypothesis: str) -> Verdict:
        """A text of more than 500 characters is searched for its evidence, as in `check`."""
        limits.check_pair(text, hypothesis)
        return self._pipeline.judge([(text, hypothesis)])[0]

    def judge_many(
        self, pairs: Iterable[tuple[str, str]], *, jobs: int = 1, executor: Executor | None = None
    ) -> Generator[Verdict, None, None]:
        """A verdict for each `(text, hypothesis)`, lazily and in order.

        `jobs` is the number of processes to start. With an `executor`, its workers judge instead.
        """
        for _, reply in judge_batches(self._pipeline, batches(pairs), list, whole, jobs, executor):
            yield from reply.results

    def check(self, source: str, answer: str) -> Report:
        """A verdict on each claim of the answer, with its evidence in the source."""
        limits.check_answer(source, answer)
        return self._pipeline.check(source, answer)

    def relate(self, first: str, second: str) -> WordRelation:
        """What the second word is to the first, and the facts that say so."""
        return relate(self._pipeline.graph.view(), first, second)

    def lookup(self, word: str) -> Entry:
        """A word's senses and direct relations."""
        return look_up(self.kb.store, word)
