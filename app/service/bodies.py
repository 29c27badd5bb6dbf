"""What requests hold. Each check is the engine's own, tied here to a field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from yunhan.engine.limits import MAX_HYPOTHESIS, MAX_TEXT, check_pair
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import checked_word
from yunhan.loaders.labels import Label

MAX_PAIRS = 10_000


def _text(text: str) -> str:
    check_pair(text, "-")
    return text


def _hypothesis(hypothesis: str) -> str:
    check_pair("-", hypothesis)
    return hypothesis


def _word(word: str) -> str:
    checked_word(word)
    return word


def _relation(name: str) -> str:
    relation_named(name)
    return name


Text = Annotated[str, AfterValidator(_text), Field(description=f"Up to {MAX_TEXT:,} characters.")]
Hypothesis = Annotated[
    str, AfterValidator(_hypothesis), Field(description=f"Up to {MAX_HYPOTHESIS:,} characters.")
]
Word = Annotated[str, AfterValidator(_word)]
Language = Literal["en", "zh"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Pair(Body):
    text: Text
    hypothesis: Hypothesis


class Pairs(Body):
    pairs: Annotated[list[Pair], Field(max_length=MAX_PAIRS, fail_fast=True)]


class LabelledPair(Pair):
    label: Label


class LabelledPairs(Body):
    pairs: Annotated[list[LabelledPair], Field(min_length=1, max_length=MAX_PAIRS, fail_fast=True)]

    def rows(self) -> list[tuple[str, str, str]]:
        return [(pair.text, pair.hypothesis, pair.label) for pair in self.pairs]


class Answer(Body):
    source: Text
    answer: Hypothesis
    accept_estimates: bool = False


class Statement(Body):
    """Reads "`head` has the `relation` `tail`". An end is a word, 狗#1, or a synset's id."""

    head: Word
    relation: Annotated[str, AfterValidator(_relation)]
    tail: Word


class Signed(Body):
    author: Annotated[str | None, Field(description="By default the server's own user.")] = None
    note: str = ""


class Edit(Signed, Statement):
    pass


class Undo(Signed):
    change: Annotated[int | None, Field(ge=1, description="By default the latest edit.")] = None


class Suggest(LabelledPairs):
    top: Annotated[int, Field(ge=1, le=200)] = 50


class Proposal(Statement):
    action: Literal["add", "remove"]


class DryRun(LabelledPairs):
    edits: Annotated[list[Proposal], Field(min_length=1, max_length=200)]


class FileOptions(Body):
    """As the command line's options of the same names."""

    text_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    label_order: str | None = None
    encoding: Annotated[str | None, Field(pattern=r"^[\w -]+$")] = None
    sheet: str | None = None


class Query(Body):
    query: Annotated[str, Field(min_length=1, max_length=10_000)]
