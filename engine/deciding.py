"""From probabilities to a label."""

from collections.abc import Mapping
from dataclasses import replace

from yunhan.engine.verdict import Verdict
from yunhan.loaders.labels import Label


def decide(verdict: Verdict, shares: Mapping[Label, float], *, mismatch: bool) -> Verdict:
    """The verdict with the likeliest label, which over a mismatch is never entailment."""
    shares = dict(shares)
    rival = max((Label.NEUTRAL, Label.CONTRADICTION), key=shares.__getitem__)
    if mismatch and (excess := shares[Label.ENTAILMENT] - shares[rival]) >= 0:
        shares[Label.ENTAILMENT] -= excess / 2 + 0.005
        shares[rival] += excess / 2 + 0.005
    shares = rounded(shares)
    score = round(shares[Label.ENTAILMENT] - shares[Label.CONTRADICTION], 6)
    return replace(
        verdict, label=max(shares, key=shares.__getitem__), score=score, probabilities=shares
    )


def rounded(shares: Mapping[Label, float]) -> dict[Label, float]:
    """To six places, still summing to one."""
    kept = {label: round(share, 6) for label, share in shares.items()}
    top = max(kept, key=kept.__getitem__)
    return kept | {top: round(kept[top] + 1 - sum(kept.values()), 6)}
