"""What the encoder reads of a pair that may be too long for it."""

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.hybrid.encoder import Encoder
from yunhan.engine.passages.selection import select
from yunhan.engine.verdict import Gap, GapKind
from yunhan.kb.graph import View
from yunhan.kb.spelling import normalise


def fit(
    encoder: Encoder, view: View, text: Sentence, hypothesis: Sentence
) -> tuple[str, tuple[Gap, ...]]:
    """The text or its likeliest passages, if any fit, and a gap that says so."""

    def fits(passages: str) -> bool:
        return encoder.length(normalise(passages), hypothesis.spelling.text) <= encoder.limit

    if fits(text.original):
        return text.spelling.text, ()
    chosen = select(text.original, hypothesis, view, fits).text
    whole = hypothesis.mention((0, len(hypothesis.original)))
    gap = Gap(GapKind.NOT_UNDERSTOOD, whole, "excerpt" if chosen else "too_long")
    return normalise(chosen), (gap,)
