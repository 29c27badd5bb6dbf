"""The few excerpts of a source against which a claim is judged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from yunhan.engine.passages.discourse import REACH, Claim, Discourse
from yunhan.engine.passages.document import LONGEST_UNIT, Document
from yunhan.engine.passages.excerpt import Excerpt, Span
from yunhan.engine.passages.selection import Ranking
from yunhan.kb.spelling import normalise

_CANDIDATES = 4
_WORTH_READING = 0.55  # of the best unit's score
_MOST_LOOKED_AT = 2000  # units, where a source repeats itself
_LONGEST_WINDOW = 2 * LONGEST_UNIT
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n")
_LONGEST_PARAGRAPH, _THEME = 1000, 30


@dataclass(frozen=True, slots=True)
class Premise:
    words: Excerpt
    evidence: tuple[Span, ...]  # the units that its words come from
    hedge: Span | None = None  # what keeps it from being the source's own assertion
    anchored: bool = True  # it is plain what it is about
    copied: bool = False  # the answer has this very sentence
    joined: bool = False  # it is several units

    @property
    def theme(self) -> str:
        """The opening of its paragraph, which tends to name what the paragraph is about."""
        source, start = self.words.original, self.evidence[-1][0]
        floor = max(0, start - _LONGEST_PARAGRAPH)
        breaks = [found.end() for found in _PARAGRAPH.finditer(source, floor, start)]
        opening = (
            breaks[-1] if breaks else max(floor, source.rfind("\n", floor, start) + 1) * bool(floor)
        )
        return normalise(source[opening : min(start, opening + _THEME)])


class Source:
    def __init__(self, document: Document, discourse: Discourse) -> None:
        self._document, self._discourse = document, discourse

    def candidates(self, ranking: Ranking) -> list[int]:
        """The likeliest units, without repeats, which would crowd out one that disagrees."""
        found: dict[tuple[str, str, bool], int] = {}
        document, floor = self._document, _WORTH_READING * ranking.scores.max()
        for unit in islice(ranking.best(), _MOST_LOOKED_AT):
            if len(found) == _CANDIDATES or (found and ranking.scores[unit] <= floor):
                break
            normal = document.normal(unit)
            context = document.normal(unit - 1) if unit and normal[:1] in "他她它其该" else ""
            found.setdefault((normal, context, bool(self._hedge(unit))), unit)
        return list(found.values())

    def bodies(self, units: list[int]) -> list[str]:
        """What reading these units will parse first."""
        document = self._document
        numbers = ((unit, document.sentence_of(unit)) for unit in units)
        whole = (n for unit, n in numbers if document.units[unit] == document.sentences[n])
        return list(filter(None, map(self._discourse.body, whole)))

    def premises(
        self, claim: Claim, sentence: str, ranking: Ranking, units: list[int]
    ) -> list[Premise]:
        """`sentence` is the answer's sentence that the claim is part of."""
        wanted = normalise(claim.words.text)
        copy = next(self._copies(wanted, normalise(sentence)), None)
        found = [copy] if copy else []
        for unit in units:
            whole, *parts = self._readings(unit)
            if not (copy and set(copy.evidence) >= set(whole.evidence)):
                found.append(whole)
                nearest = max(parts, key=lambda part: coverage(wanted, part), default=None)
                if nearest and coverage(wanted, nearest) >= 0.9 * coverage(wanted, whole) > 0.4:
                    found.append(nearest)
        if not copy and (window := self._window(ranking.around(units[0]))):
            found.append(window)
        return found

    def _copies(self, wanted: str, sentence: str) -> Iterator[Premise]:
        document, discourse = self._document, self._discourse
        units = document.holding(sentence)[:_MOST_LOOKED_AT].tolist()
        numbers = dict.fromkeys(map(document.sentence_of, units))
        same = (
            number
            for number in numbers
            if document.sentences[number][1] - document.sentences[number][0] < 4 * len(sentence) + 9
            and normalise(discourse.body(number)) == sentence
        )
        for number in islice(same, _CANDIDATES):
            hedge = discourse.hedge(number, document.sentences[number][0])
            for reach in (0, REACH):
                statement = discourse.statement(number, reach)
                for part in statement.claims if statement else ():
                    if statement and normalise(part.words.text) == wanted:
                        evidence = self._evidence(part.words)
                        yield Premise(part.words, evidence, hedge, statement.anchored, copied=True)

    def _readings(self, unit: int) -> list[Premise]:
        """The unit, and then each of its claims if it has several."""
        document = self._document
        span, number = document.units[unit], document.sentence_of(unit)
        raw = Premise(Excerpt(document.text, (span,)), (span,), self._hedge(unit), anchored=False)
        if span != document.sentences[number] or not (read := self._discourse.statement(number)):
            return [raw]
        return [
            replace(
                raw, words=part.words, evidence=self._evidence(part.words), anchored=read.anchored
            )
            for part in dict.fromkeys((read.whole, *read.claims))
        ]

    def _window(self, units: list[int]) -> Premise | None:
        """Neighbouring units as one text, each with its stop."""
        document = self._document
        first, last = document.units[units[0]][0], document.units[units[-1]][1]
        too_far = last - first > _LONGEST_WINDOW or _PARAGRAPH.search(document.text, first, last)
        if len(units) < 2 or too_far:
            return None
        pieces: list[Span] = []
        for unit in units:
            (start, end), words = document.units[unit], self._readings(unit)[0].words
            stop = end if unit == units[-1] else min(document.units[unit + 1][0], end + 1)
            pieces += (*words.pieces, (max(start, *(e for _, e in words.pieces)), stop))
            # A line break is no stop to the analyser, so lines without one are not run together.
            if unit != units[-1] and stop > end and document.text[end - 1].isalnum():
                return None
        words = Excerpt(document.text, tuple(piece for piece in pieces if piece[0] < piece[1]))
        hedge = next(filter(None, map(self._hedge, units)), None)
        return Premise(
            words,
            tuple(sorted({*self._evidence(words), *(document.units[u] for u in units)})),
            hedge,
            anchored=False,
            joined=True,
        )

    def _hedge(self, unit: int) -> Span | None:
        document = self._document
        return self._discourse.hedge(document.sentence_of(unit), document.units[unit][0])

    def _evidence(self, words: Excerpt) -> tuple[Span, ...]:
        at = self._document.unit_at
        units = {u for start, end in words.pieces for u in range(at(start), at(end - 1) + 1)}
        return tuple(self._document.units[unit] for unit in sorted(units))


def coverage(claim: str, premise: Premise) -> float:
    """The share of the claim's characters, and pairs of them, that the premise has."""
    text = normalise(premise.words.text)
    keys = {claim[i : i + size] for size in (1, 2) for i in range(len(claim))}
    return sum(key in text for key in keys) / len(keys)
