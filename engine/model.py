"""What a model is given, and what it must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Analyzer
from yunhan.engine.verdict import Verdict
from yunhan.kb.graph import View

if TYPE_CHECKING:
    from yunhan.engine.search.evidence import Search


@dataclass(frozen=True, slots=True)
class Batch:
    pairs: Sequence[tuple[Sentence, Sentence]]  # text, hypothesis
    graph: View
    analyzer: Analyzer
    search: "Search | None" = None  # None unless the user asked for it


class Model(Protocol):
    """A pure function of terms and evidence: no pair's verdict depends on the rest of its batch."""

    @property
    def name(self) -> str:
        """The model and any settings that differ from its defaults, as a verdict records them."""

    def judge(self, batch: Batch) -> list[Verdict]: ...
