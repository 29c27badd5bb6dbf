"""Where a text's sentences begin and end."""

import re
from collections.abc import Iterator

from yunhan.kb.spelling import is_blank

_OPENERS = dict(zip("”’」』）)》〉】〕]\"'", "“‘「『（(《〈【〔[\"'", strict=True))
_QUOTES = "“‘「『\"'"
_LONGEST_QUOTATION = 300  # characters; a stray opening mark must not swallow a page

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_BRACKET = re.compile(f"[{re.escape(''.join({*_OPENERS, *_OPENERS.values()}))}]")
# A straight mark that opens nothing: inches and feet, or an apostrophe.
_IN_WORD = re.compile(r"""(?<=[0-9])["']|(?<=[A-Za-z])'""")
_STOPS = re.compile(r"""([。｡︒！？!?﹗﹖.．]+)\ufe0f?[”’」』）)】〕\]"']*""")
_CONTENT = re.compile(r"[^\s\ufeff\u200b](?:.*[^\s\ufeff\u200b])?")
_NUMBERING = re.compile(r"\s*(?:\d{1,3}(?:\.\d{1,2}){0,2}|[A-Za-z]|[一二三四五六七八九十]{1,3})")
_ABBREVIATION = re.compile(r"(?<![A-Za-z])(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|No|Fig|vs|e\.g|i\.e)\Z")
_GOES_ON = re.compile(r"\s{0,3}[，,、；;：:]")
_SPEAKER = re.compile(r"[^，,。！？!?：:“「\"]{1,12}[说說道问問答喊叫想][。.]")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The half-open span of each sentence, without the blanks around it.

    A line break always ends a sentence. A stop within quotation marks or brackets does not.
    """
    spans = []
    for line in _LINE.finditer(text):
        start = 0
        for end in (*_ends(line[0]), len(line[0])):
            content = _CONTENT.search(text, line.start() + start, line.start() + end)
            if content and not is_blank(content[0]):
                spans.append(content.span())
            start = end
    return spans


def _ends(line: str) -> Iterator[int]:
    enclosures = _enclosures(line)
    start = 0
    for stops in _STOPS.finditer(line):
        while enclosures and enclosures[-1][1] <= stops.start():
            enclosures.pop()
        end = stops.end()
        if enclosures and enclosures[-1][0] < stops.start():
            opening, closed = enclosures[-1]
            if closed > end or not _stands_alone(line, start, opening, stops):
                continue
        elif enclosures and enclosures[-1][0] < end:
            end = enclosures[-1][0]  # a straight quote that opens the next sentence
        if _is_stop(line, start, stops) and not _GOES_ON.match(line, end):
            yield (start := end)


def _enclosures(line: str) -> list[tuple[int, int]]:
    """The spans of the outermost quotations and brackets, last first."""
    waiting: dict[str, list[int]] = {opener: [] for opener in _OPENERS.values()}
    spans: list[tuple[int, int]] = []
    for mark in _BRACKET.finditer(line):
        if opened := waiting.get(_OPENERS.get(mark[0], "")):
            start = opened.pop()
            if mark.end() - start <= _LONGEST_QUOTATION:
                while spans and spans[-1][1] > start:
                    start = min(start, spans.pop()[0])
                spans.append((start, mark.end()))
        elif mark[0] in waiting and not _IN_WORD.match(line, mark.start()):
            waiting[mark[0]].append(mark.start())
    return spans[::-1]


def _stands_alone(line: str, start: int, opening: int, stops: re.Match[str]) -> bool:
    """Whether a stop before a closing mark also ends the sentence around it."""
    before = line[max(start, opening - 4) : opening].rstrip()
    if not before:
        return not _SPEAKER.match(line, stops.end())
    return line[opening] in _QUOTES and (before[-1] in "：:，," or stops[1] in "。.")


def _is_stop(line: str, start: int, stops: re.Match[str]) -> bool:
    """The narrow marks also occur in numbers, addresses and abbreviations."""
    if stops[1].strip("!?.．"):
        return True
    following = line[stops.end() : stops.end() + 1]
    preceding = line[stops.start() - 1 : stops.start()]
    if following.isdigit() and preceding.isdigit() and stops[1] in ".．":
        return False
    if following.isascii() and following.strip() and (preceding.isascii() or stops[1] == "."):
        return False
    if stops[1].strip(".．"):
        return True
    recent = max(start, stops.start() - 8)
    numbering = recent == start and _NUMBERING.fullmatch(line, start, stops.start())
    return len(stops[1]) == 1 and not (
        numbering or _ABBREVIATION.search(line, recent, stops.start())
    )
