"""From LTP's output to tokens, with trees of the shape that the default analyser gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from yunhan.engine.analysis.tokens import NOMINAL, Dependency, Entity, Pos, Role, Token

_POS = {
    tag: pos
    for pos, tags in {
        Pos.NOUN: "n nl j g x ws",
        Pos.NAME: "nh ni ns nz",
        Pos.TIME: "nt",
        Pos.PRONOUN: "r",
        Pos.VERB: "v i",
        Pos.ADJECTIVE: "a b z h",
        Pos.ADVERB: "d",
        Pos.NUMERAL: "m",
        Pos.MEASURE: "q",
        Pos.LOCALISER: "nd",
        Pos.PREPOSITION: "p",
        Pos.CONJUNCTION: "c",
        Pos.PUNCTUATION: "wp",
    }.items()
    for tag in tags.split()
}
_DEPENDENCIES = {
    label: dependency
    for dependency, labels in {
        Dependency.SUBJECT: "SBV",
        Dependency.OBJECT: "VOB IOB FOB DBL",
        Dependency.OBLIQUE: "POB",
        Dependency.ATTRIBUTE: "ATT",
        Dependency.ADVERBIAL: "ADV",
        Dependency.COMPLEMENT: "CMP",
        Dependency.COORDINATE: "COO",
        Dependency.MARKER: "LAD RAD WP",
    }.items()
    for label in labels.split()
}
_ROLES = {"0": Role.AGENT, "1": Role.PATIENT, "TMP": Role.TIME, "LOC": Role.PLACE}
_ENTITIES = {"Nh": Entity.PERSON, "Ns": Entity.PLACE, "Ni": Entity.ORGANISATION}
# LTP makes each of these the head of its phrase; the value is how the content word hangs on it.
_FUNCTION_HEADS = {
    Pos.MEASURE: Dependency.ATTRIBUTE,
    Pos.LOCALISER: Dependency.ATTRIBUTE,
    Pos.PREPOSITION: Dependency.OBLIQUE,
}
_PASSIVE = "被"


@dataclass(frozen=True, slots=True)
class Output:
    """LTP's answers for one sentence, under its own names. Spans of words include their end."""

    cws: Sequence[str]  # together the whole sentence, each with any space that follows it
    pos: Sequence[str]
    dep: Mapping[str, Sequence[Any]]  # `head`, counted from 1, and `label`
    ner: Sequence[tuple[str, str, int, int]] = ()
    srl: Sequence[Mapping[str, Any]] = ()


def to_tokens(output: Output, text: str, start: int = 0, before: int = 0) -> list[Token]:
    """The tokens of the sentence at `start` in `text`, which has `before` tokens ahead of it."""
    starts = list(accumulate(map(len, output.cws), initial=start))
    tokens = [
        Token(
            text[starts[index] : starts[index + 1]].rstrip(),
            starts[index],
            _POS.get(tag, Pos.PARTICLE),
            head - 1 if head else None,
            _DEPENDENCIES.get(label, Dependency.OTHER) if head else Dependency.ROOT,
        )
        for index, (tag, head, label) in enumerate(
            zip(output.pos, output.dep["head"], output.dep["label"], strict=True)
        )
    ]
    for tag, _, first, last in output.ner:
        for index in range(first, last + 1):
            tokens[index].entity = _ENTITIES.get(tag, Entity.OTHER)
            tokens[index].continues_entity = index > first
    _relabel(tokens, output.dep["label"])
    for pos, tie in _FUNCTION_HEADS.items():
        for index in (index for index, token in enumerate(tokens) if token.pos is pos):
            _demote(tokens, index, tie)
    _assign_roles(tokens, output.srl)
    for token in tokens:
        token.head = None if token.head is None else token.head + before
    return tokens


def _relabel(tokens: list[Token], labels: Sequence[str]) -> None:
    """Distinctions that LTP leaves to the tags and the neighbours."""
    passives = {token.head for token in tokens if token.word == _PASSIVE}
    for token, label in zip(tokens, labels, strict=True):
        if token.head is None:
            continue
        if label == "VOB" and token.pos in (Pos.VERB, Pos.ADJECTIVE):
            token.dependency = Dependency.COMPLEMENT
        elif label == "FOB" and token.head in passives:
            token.dependency = Dependency.SUBJECT
        elif (token.pos, label, tokens[token.head].pos) == (Pos.PRONOUN, "ATT", Pos.MEASURE):
            token.pos = Pos.DETERMINER


def _demote(tokens: list[Token], index: int, tie: Dependency) -> None:
    """Put a function word under the content word that hung on it, which takes its place."""
    function = tokens[index]
    children = [place for place, token in enumerate(tokens) if token.head == index]
    tied = [place for place in children if tokens[place].dependency is tie]
    preposition = function.pos is Pos.PREPOSITION
    if not tied:
        if preposition and function.head is not None:
            function.dependency = Dependency.MARKER
        return
    for place in children:
        tokens[place].head = tied[-1]
    content = tokens[tied[-1]]
    content.head = function.head
    if not preposition or function.dependency not in (Dependency.ADVERBIAL, Dependency.COMPLEMENT):
        content.dependency = function.dependency
    function.head, function.dependency = tied[-1], Dependency.MARKER


def _assign_roles(tokens: list[Token], frames: Sequence[Mapping[str, Any]]) -> None:
    """A phrase's role goes to its head. Of several, the one that its own verb gives it wins."""
    for frame in frames:
        for label, _, first, last in frame["arguments"]:
            # LTP's manual writes ARG0 and TMP, and its models A0 and ARGM-TMP.
            if not (role := _ROLES.get(label.lstrip("ARGM").lstrip("-"))):
                continue
            for token in tokens[first : last + 1]:
                heads_phrase = token.head is None or not first <= token.head <= last
                preferred = token.role is None or token.head == frame["index"]
                if heads_phrase and preferred and token.pos in NOMINAL:
                    token.role = role
