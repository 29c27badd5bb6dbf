"""What a command needs of a verdict. A worker sends only that, which is cheaper than the whole."""

from collections.abc import Mapping
from dataclasses import replace

from yunhan.engine.verdict import Verdict
from yunhan.loaders.output import json_line


def whole(verdict: Verdict) -> Verdict:
    return verdict


def without_reasons(verdict: Verdict) -> Verdict:
    return replace(verdict, steps=(), gaps=())


def as_json(verdict: Verdict) -> str:
    return json_line(verdict.to_dict())


def as_cells(language: str, verdict: Verdict) -> Mapping[str, object]:
    return {
        "label": verdict.label.value,
        "proved": verdict.proved,
        "score": round(verdict.score, 4),
        "decided_by": verdict.decided_by.value,
        "why": " ".join(verdict.explain(language)),
        "kb_revision": verdict.kb_revision,
    }
