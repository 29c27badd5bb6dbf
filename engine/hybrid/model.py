"""The `hybrid` model: a proof where there is one, and otherwise a cross-encoder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, ClassVar

from yunhan.engine.deciding import decide
from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.hybrid.encoder import DEFAULT, Encoder, checked_name, open_encoder
from yunhan.engine.lexical.model import Assessment, LexicalModel
from yunhan.engine.model import Batch, Model
from yunhan.engine.verdict import Decider, Verdict
from yunhan.kb.errors import missing_extra

if TYPE_CHECKING:
    from yunhan.engine.hybrid.blend import Blend

_EXTRA = (
    "huggingface_hub",
    "onnx",
    "onnxruntime",
    "safetensors",
    "tokenizers",
    "torch",
    "transformers",
)
_OPENING = Lock()


@dataclass(frozen=True, slots=True)
class HybridModel:
    """Settings alone. Each process loads the encoder once, for the first pair without a proof."""

    encoder: str | None = None
    # The encoder fills the cores with threads. A process for each would take 1.4 GB apiece.
    threaded: ClassVar[bool] = True

    @property
    def name(self) -> str:
        return f"hybrid:{self.encoder}" if self.encoder else "hybrid"

    def judge(self, batch: Batch) -> list[Verdict]:
        from yunhan.engine.hybrid import blend, excerpts

        assessments = LexicalModel().assess(batch)
        verdicts = [assessment.verdict for assessment in assessments]
        unproved = [row for row, verdict in enumerate(verdicts) if not verdict.proved]
        if not unproved:
            return verdicts
        with _OPENING:
            encoder = _encoder(self.encoder)
        pairs = {}
        for row in unproved:
            text, hypothesis = batch.pairs[row]
            read, gaps = excerpts.fit(encoder, batch.graph, text, hypothesis)
            verdicts[row] = replace(verdicts[row], gaps=(*verdicts[row].gaps, *gaps))
            if read:
                pairs[row] = read, hypothesis.spelling.text
        for row, shares in zip(pairs, encoder.shares(list(pairs.values())).tolist(), strict=True):
            assessment = replace(assessments[row], verdict=verdicts[row])
            verdicts[row] = conclude(assessment, shares, blend.load())
        return verdicts


def load(encoder: str | None) -> Model:
    if not all(map(find_spec, _EXTRA)):
        raise missing_extra("the hybrid model", "neural")
    return HybridModel(None if encoder is None or encoder == DEFAULT else checked_name(encoder))


def conclude(assessment: Assessment, encoded: Sequence[float], weights: "Blend") -> Verdict:
    """The encoder's verdict on a pair without a proof. It keeps the alignment's steps and gaps."""
    from yunhan.engine.hybrid.blend import evidence

    shares = weights.shares(evidence(encoded, assessment)).tolist()
    return decide(
        replace(assessment.verdict, decided_by=Decider.ENCODER),
        dict(zip(THREE_WAY, shares, strict=True)),
        mismatch=assessment.mismatch,
    )


@lru_cache(maxsize=2)
def _encoder(name: str | None) -> Encoder:
    return open_encoder(name)
