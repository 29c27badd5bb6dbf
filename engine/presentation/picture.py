"""The alignment picture: two sentences, with a labelled line between each pair of aligned words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from yunhan.engine.presentation.escaping import escaped
from yunhan.engine.presentation.wording import relation_name, wording
from yunhan.engine.verdict import Mention, Step, Verdict

Span = tuple[int, int]

_EM, _LABEL_EM, _PADDING, _MARGIN = 22, 12, 7, 12
_CHIP, _TOP, _BOTTOM, _HEIGHT = 38, 24, 182, 246
_CONTEXT = 24  # characters kept at each end of a long stretch that nothing is aligned to
_STOPS = "。！？!?\n"
_TONES = {
    "same": "same",
    "none": "open",
    **dict.fromkeys(("synonym", "equal", "converse"), "equal"),
    **dict.fromkeys(("antonym", "excludes", "negates"), "opposed"),
}


@dataclass(frozen=True, slots=True)
class _Piece:
    span: Span
    shown: str
    left: float
    right: float


@dataclass(frozen=True, slots=True)
class _Row:
    pieces: tuple[_Piece, ...]
    width: float

    def extent(self, span: Span) -> tuple[float, float]:
        inside = [p for p in self.pieces if span[0] <= p.span[0] < span[1]]
        return inside[0].left, inside[-1].right


def tone(step: Step) -> str:
    """The class that gives a step its colour."""
    return _TONES.get(step.relation, "opposed" if step.value < 0 else "implied")


def draw(verdict: Verdict, language: str) -> str:
    """SVG. Of a verdict without its sentences, it shows only the words that are mentioned."""
    steps = list(enumerate(verdict.steps))
    # Later entries win, so a word that is both aligned and a gap is drawn as a gap.
    given = {s.text: tone(s) for _, s in steps if s.text}
    wanted = {s.hypothesis: tone(s) for _, s in steps}
    wanted |= {g.hypothesis: "open" for g in verdict.gaps}
    given, wanted = ({m: t for m, t in row.items() if _worded(m)} for row in (given, wanted))
    text, hypothesis = verdict.sentences or (None, None)
    upper, lower = _lay_out(text, given), _lay_out(hypothesis, wanted)
    width = max(upper.width, lower.width, 160) + 2 * _MARGIN
    upper_left, lower_left = (width - upper.width) / 2, (width - lower.width) / 2
    captions = wording(language)["captions"]
    parts = [
        f'<text class="caption" x="{width / 2:.0f}" y="13">{captions["text"]}</text>',
        f'<text class="caption" x="{width / 2:.0f}" y="{_HEIGHT - 6}">'
        f"{captions['hypothesis']}</text>",
    ]
    lines = [
        (
            lower_left + sum(lower.extent(step.hypothesis.span)) / 2,
            upper_left + sum(upper.extent(step.text.span)) / 2,
            number,
        )
        for number, step in steps
        if step.text in given and step.text and step.hypothesis in wanted
    ]
    taken: list[tuple[float, float, float]] = []
    # The lines that matter come last, and so lie on top.
    for end, start, number in sorted(lines, key=lambda line: tone(steps[line[2]][1]) != "same"):
        parts.append(_line(number, verdict.steps[number], start, end, language, taken))
    parts += _sentence(upper, given, upper_left, _TOP)
    parts += _sentence(lower, wanted, lower_left, _BOTTOM)
    size = "narrow" if width < 520 else "wide" if width < 900 else "wider" if width < 1700 else ""
    return (
        f'<svg class="{size}" role="img" aria-label="{captions["picture"]}" width="{width:.0f}"'
        f' height="{_HEIGHT}" viewBox="0 0 {width:.0f} {_HEIGHT}">{"".join(parts)}</svg>'
    )


def _worded(mention: Mention) -> bool:
    return mention.span[0] < mention.span[1]


def _lay_out(sentence: str | None, mentions: Iterable[Mention]) -> _Row:
    known = {m.span[0] + at: char for m in mentions for at, char in enumerate(m.word)}
    ends = {end for mention in mentions for end in mention.span}
    cuts = sorted({0, *ends, *([len(sentence)] if sentence else [])})
    pieces, left = [], 0.0
    for start, end in pairwise(cuts):
        if start in known:
            shown = "".join(known.get(at, "") for at in range(start, end))
            width = _width(shown, _EM) + 2 * _PADDING
        else:
            stretch = sentence[start:end] if sentence else "…"
            shown = _shortened(stretch, start in ends, end in ends)
            width = _width(shown, _EM)
        pieces.append(_Piece((start, end), shown, left, left + width))
        left += width + 4
    return _Row(tuple(pieces), left)


def _shortened(stretch: str, follows_word: bool, precedes_word: bool) -> str:
    """Of a stretch between aligned words, the ends that share a sentence with those words."""
    if not (follows_word or precedes_word):
        head, tail = stretch[: 2 * _CONTEXT], ""
    else:
        head = re.split(f"(?<=[{_STOPS}])", stretch[:_CONTEXT])[0] if follows_word else ""
        tail = re.split(f"[{_STOPS}]", stretch[-_CONTEXT:])[-1] if precedes_word else ""
    whole = len(head) + len(tail) >= len(stretch.rstrip())
    return " ".join((stretch if whole else f"{head}…{tail}").split())


def _width(text: str, em: float) -> float:
    return em * sum(1 if unicodedata.east_asian_width(char) in "WFA" else 0.6 for char in text)


def _sentence(row: _Row, tones: dict[Mention, str], left: float, top: float) -> Iterator[str]:
    for mention, name in sorted(tones.items(), key=lambda each: -len(each[0].word)):
        start, end = row.extent(mention.span)
        yield (
            f'<rect class="word {name}" x="{left + start:.0f}" y="{top}" rx="8"'
            f' width="{end - start:.0f}" height="{_CHIP}"/>'
        )
    for piece in row.pieces:
        middle = left + (piece.left + piece.right) / 2
        yield f'<text x="{middle:.0f}" y="{top + 27}">{escaped(piece.shown)}</text>'


def _line(
    number: int,
    step: Step,
    start: float,
    end: float,
    language: str,
    taken: list[tuple[float, float, float]],
) -> str:
    """A curve, with its label at the first point along it that no other label covers."""
    top, bottom = _TOP + _CHIP, _BOTTOM
    middle = (top + bottom) / 2
    name = relation_name(step.relation, language)
    width = _width(name, _LABEL_EM) + 14
    points = [
        (
            start + (end - start) * t * t * (3 - 2 * t),
            top * (1 - t) ** 3 + 3 * middle * t * (1 - t) + bottom * t**3,
        )
        for t in (0.5, 0.76, 0.24, 0.92, 0.08)
    ]

    def overlaps(point: tuple[float, float]) -> int:
        x, y = point
        return sum(2 * abs(x - a) < width + w and abs(y - b) < 21 for a, b, w in taken)

    x, y = min(points, key=overlaps)
    taken.append((x, y, width))
    curve = f"M{start:.0f} {top}C{start:.0f} {middle} {end:.0f} {middle} {end:.0f} {bottom}"
    return (
        f'<g class="line {tone(step)}" data-step="{number}"><path d="{curve}"/>'
        f'<rect x="{x - width / 2:.0f}" y="{y - 10:.0f}" width="{width:.0f}" height="20" rx="10"/>'
        f'<text x="{x:.0f}" y="{y + 4:.0f}">{escaped(name)}</text></g>'
    )
