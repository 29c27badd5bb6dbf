"""What replies hold, for the OpenAPI description. The engine's `to_dict` methods write them."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from yunhan.engine.verdict import Decider, GapKind
from yunhan.loaders.labels import Label

Span = Annotated[tuple[int, int], Field(description="Half-open, in code points.")]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Error(Shape):
    error: str
    field: Annotated[str | None, Field(description="A header, or a path such as pairs[3].text.")]


class Mention(Shape):
    word: str
    span: Span


class MissingFact(Shape):
    head: str
    relation: str
    tail: str


class Fact(MissingFact):
    source: str


class Citation(Shape):
    snippet: str
    address: str


class Step(Shape):
    hypothesis: Mention
    text: Mention | None
    relation: str
    rule: str
    value: float
    path: list[Fact]
    citation: Citation | None


class Gap(Mention):
    kind: GapKind
    reason: str
    text: Mention | None
    missing_fact: MissingFact | None


class Verdict(Shape):
    label: Label
    proved: bool
    score: float
    decided_by: Decider
    probabilities: dict[Label, float] | None
    steps: list[Step]
    gaps: list[Gap]
    model: str
    analyzer: str
    kb_revision: str


class Verdicts(Shape):
    verdicts: list[Verdict]


class Claim(Verdict):
    claim: str
    span: Span
    evidence: list[Span]
    quotes: list[str]
    conflict: bool


class Report(Shape):
    passed: bool
    claims: list[Claim]


class WordRelation(Shape):
    first: str
    second: str
    relation: str
    path: list[Fact]
    unknown: list[str]


class Health(Shape):
    status: str
    kb_revision: str
    waiting_pairs: int
