"""A batch of strings, analysed."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from yunhan.engine.analysis.merging import merge
from yunhan.engine.analysis.terms import Term, to_terms
from yunhan.engine.analysis.tokens import Analyzer, Parse
from yunhan.engine.verdict import Mention
from yunhan.kb.graph import View
from yunhan.kb.spelling import Spelling, respell


@dataclass(frozen=True)
class Sentence:
    original: str
    spelling: Spelling
    tokens: Parse  # one for each term

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return to_terms(self.tokens, self.spelling)

    def mention(self, span: tuple[int, int]) -> Mention:
        return Mention(self.original[span[0] : span[1]], span)


def analyse(originals: Iterable[str], analyzer: Analyzer, view: View) -> dict[str, Sentence]:
    """Each string's sentence. Strings with one normal spelling are parsed once."""
    spellings = {original: respell(original) for original in dict.fromkeys(originals)}
    texts = list(dict.fromkeys(spelling.text for spelling in spellings.values()))
    parses = dict(zip(texts, merge(texts, analyzer.parse(texts), view), strict=True))
    return {
        original: Sentence(original, spelling, parses[spelling.text])
        for original, spelling in spellings.items()
    }
