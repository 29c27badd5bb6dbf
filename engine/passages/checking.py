"""An answer against its source: split it, find each claim's evidence, judge, and weigh."""

from collections.abc import Callable, Sequence
from itertools import islice

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.splitting import split_sentences
from yunhan.engine.passages.discourse import Claim, Discourse
from yunhan.engine.passages.document import Document
from yunhan.engine.passages.excerpt import Excerpt
from yunhan.engine.passages.layout import is_worded
from yunhan.engine.passages.premises import Source
from yunhan.engine.passages.reader import Reader
from yunhan.engine.passages.report import CheckedClaim, Report
from yunhan.engine.passages.selection import Ranking
from yunhan.engine.passages.weighing import weigh
from yunhan.engine.verdict import Mention, Verdict
from yunhan.kb.store import Store

_CLAIMS_AT_ONCE = 20

Judge = Callable[[Sequence[tuple[Sentence, Sentence]]], list[Verdict]]


def check(document: Document, answer: str, reader: Reader, store: Store, judge: Judge) -> Report:
    """An answer in which no claim is found is checked whole."""
    discourse = Discourse(document.text, document.sentences, reader)
    source = Source(document, discourse)
    said = Discourse(answer, split_sentences(answer), reader)
    claims = _claims(said, reader)
    checked = []
    for start in range(0, len(claims), _CLAIMS_AT_ONCE):
        chosen = claims[start : start + _CLAIMS_AT_ONCE]
        reader.prepare([claim.words.text for claim, _ in chosen])
        rankings = [Ranking(document, reader[c.words.text], reader.view, store) for c, _ in chosen]
        candidates = [source.candidates(ranking) for ranking in rankings]
        reader.prepare([body for units in candidates for body in source.bodies(units)])
        tried = [
            source.premises(claim, said.body(number) or answer, ranking, units)
            for (claim, number), ranking, units in zip(chosen, rankings, candidates, strict=True)
        ]
        pairs = [
            (premise.words.text, claim.words.text)
            for (claim, _), premises in zip(chosen, tried, strict=True)
            for premise in premises
        ]
        reader.prepare([text for text, _ in pairs])
        verdicts = iter(judge([(reader[text], reader[claim]) for text, claim in pairs]))
        for (claim, number), premises in zip(chosen, tried, strict=True):
            judged = list(zip(premises, islice(verdicts, len(premises)), strict=True))
            hedged = bool(said.hedge(number, claim.span[1]))
            found = weigh(claim, judged, reader, hedged=hedged)
            quotes = tuple(Mention(document.text[slice(*span)], span) for span in found.evidence)
            checked.append(CheckedClaim(claim.words.text, claim.span, found.verdict, quotes))
    return Report(tuple(checked))


def _claims(said: Discourse, reader: Reader) -> list[tuple[Claim, int]]:
    """Each claim, with the number of its sentence."""
    numbers = [n for n, span in enumerate(said.sentences) if is_worded(said.text, span)]
    reader.prepare([said.body(number) for number in numbers])
    claims = [
        (claim, number)
        for number in numbers
        if not said.only_leads_in(number) and (statement := said.statement(number))
        for claim in statement.claims
    ]
    whole = 0, len(said.text)
    return claims or [(Claim(Excerpt(said.text, (whole,)), whole), 0)]
