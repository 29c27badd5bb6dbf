"""Pieces of a user's string, read as one, and the way back from them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from yunhan.engine.verdict import Mention, Verdict

Span: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Excerpt:
    original: str
    pieces: tuple[Span, ...]  # in the order in which they are read

    @cached_property
    def text(self) -> str:
        return "".join(self.original[start:end] for start, end in self.pieces)

    def mention(self, inner: Mention) -> Mention:
        """A mention in `text` as one in the original. Of several pieces, it keeps the longest."""
        found: list[Span] = []
        offset = 0
        for start, end in self.pieces:
            left = max(start, start + inner.span[0] - offset)
            right = min(end, start + inner.span[1] - offset)
            if left < right:
                found.append((found.pop()[0] if found and found[-1][1] == left else left, right))
            offset += end - start
        left, right = max(found, key=lambda span: span[1] - span[0], default=self.pieces[0])
        return Mention(self.original[left:right], (left, right))


def mapped_back(verdict: Verdict, text: Excerpt, hypothesis: Excerpt) -> Verdict:
    """A verdict on two excerpts, with its spans in the strings that they came from."""
    steps = (
        replace(
            s, hypothesis=hypothesis.mention(s.hypothesis), text=s.text and text.mention(s.text)
        )
        for s in verdict.steps
    )
    gaps = (
        replace(
            g, hypothesis=hypothesis.mention(g.hypothesis), text=g.text and text.mention(g.text)
        )
        for g in verdict.gaps
    )
    return replace(verdict, steps=tuple(steps), gaps=tuple(gaps))
