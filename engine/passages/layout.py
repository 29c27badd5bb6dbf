"""What the lines around a sentence do to it: list marks, lead-ins, quotations, retractions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.lexical.afterthoughts import is_correction
from yunhan.engine.passages.excerpt import Span
from yunhan.kb.spelling import normalise

_MARK = re.compile(
    r"(?:[-*+>]\s+|#{1,6}\s+|[•●▪]\s*|\d{1,2}(?:[.．](?!\d)|[)）]|、(?!\d))\s*|[(（]\d{1,2}[)）]\s*)"
)
_MARKUP = re.compile(r"(?<!\d)\*\*|\*\*(?!\d)|\[\^?\d{1,3}\](?![\dA-Za-z=])")
_QUOTATION = re.compile("“[^“”]{300,5000}”|「[^「」]{300,5000}」")
_SAYING = "(?<![小来学简全名俗别又亦也通统])[说說称稱][：:，,]"
_QUOTED_ON = re.compile("[“「][^“”「」。！？]*[。！？]([^“”「」]+)[”」]")
_POINTING = re.compile("[这這此该該]|上述|以上|辟谣")
_FINAL_STOPS = "。｡.．！!；; \t\u200b"
_LOOK_BACK = 2000


def body(text: str, sentence: Span) -> Span:
    """A sentence without its list mark and its final stop."""
    start, end = sentence
    if mark := _MARK.match(text, start, end):
        start = mark.end()
    return start, start + len(masked(text[start:end]).rstrip(_FINAL_STOPS))


def unmarked(text: str, span: Span) -> Iterator[Span]:
    """A span without Markdown's bold marks and references such as [1]."""
    start, end = span
    for mark in _MARKUP.finditer(text, start, end):
        yield start, mark.start()
        start = mark.end()
    yield start, end


def masked(text: str) -> str:
    """Those marks as invisible characters, which the analyser skips and which keep every span."""
    return _MARKUP.sub(lambda mark: "\u200b" * len(mark[0]), text)


def is_worded(text: str, sentence: Span) -> bool:
    """Whether a sentence has anything besides a list mark and punctuation."""
    return any(map(str.isalnum, masked(text[slice(*body(text, sentence))])))


def lead_ins(text: str, sentences: Sequence[Span]) -> dict[int, int]:
    """For each sentence under a line that ends in a colon, that line's last sentence.

    The colon covers a marked list, or else the lines up to one that ends in a full stop.
    After a blank line it covers one sentence.
    """
    found: dict[int, int] = {}
    lead, marked, detached = None, False, False
    for number, (start, end) in enumerate(sentences):
        if lead is not None:
            before = sentences[number - 1][1]
            breaks = text.count("\n", before, start)
            is_item = bool(_MARK.match(text, start, end))
            closed = breaks > 1 or text[before - 1] == "。"
            if number == lead + 1:
                marked, detached = is_item, breaks > 1 and not is_item
            elif detached or (breaks and (not is_item if marked else closed)):
                lead = None
        if lead is not None:
            found[number] = lead
        if text[max(start, end - 3) : end].rstrip("*").endswith((":", "：")) and not (
            lead is not None and marked
        ):
            lead = number
    return found


def long_quotations(text: str) -> list[Span]:
    """Those that the sentence splitter cuts up."""
    return [quotation.span() for quotation in _QUOTATION.finditer(text)]


def quoted_on(text: str, start: int, end: int) -> list[Span]:
    """Of each quotation in this stretch, the sentences after its first."""
    return [quotation.span(1) for quotation in _QUOTED_ON.finditer(text, start, end)]


def hedge_before(text: str, start: int, end: int) -> Span | None:
    """A word in this stretch after which nothing is stated as fact."""
    found = _hedges().search(text, max(start, end - _LOOK_BACK), end)
    return found.span() if found else None


def retraction(text: str, sentence: Span) -> Span | None:
    """The word by which a sentence takes back the one before, as in 这是谣言."""
    start, end = sentence[0], min(sentence[1], sentence[0] + 30)
    if is_correction(normalise(text[start:end])):
        return start, end
    found = _retractions().search(text, start, end)
    return found.span() if found and _POINTING.search(text, start, end) else None


@cache
def _hedges() -> re.Pattern[str]:
    listed = wordlists.words("connectives", "if", "suppose", "counterfactual")
    listed |= wordlists.words("modals", "reported") | wordlists.words("passages", "hearsay")
    return re.compile("|".join([*sorted(word for word in listed if len(word) > 1), _SAYING]))


@cache
def _retractions() -> re.Pattern[str]:
    return re.compile("|".join(sorted(wordlists.words("passages", "retraction"))))
