"""What an analyser says about a sentence, in terms that every analyser can be mapped to."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeAlias


class Pos(StrEnum):
    NOUN = "noun"
    NAME = "name"
    TIME = "time"
    PRONOUN = "pronoun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"
    NUMERAL = "numeral"
    MEASURE = "measure"
    DETERMINER = "determiner"
    LOCALISER = "localiser"
    PREPOSITION = "preposition"
    CONJUNCTION = "conjunction"
    PARTICLE = "particle"
    PUNCTUATION = "punctuation"


NOMINAL = frozenset({Pos.NOUN, Pos.NAME, Pos.TIME, Pos.PRONOUN})
GRAPH_POS = {
    Pos.NOUN: "n",
    Pos.NAME: "n",
    Pos.TIME: "n",
    Pos.VERB: "v",
    Pos.ADJECTIVE: "a",
    Pos.ADVERB: "r",
}
"""The part of speech of the synsets that fit."""


class Dependency(StrEnum):
    """A token's tie to its head."""

    ROOT = "root"
    SUBJECT = "subject"
    OBJECT = "object"
    OBLIQUE = "oblique"  # the noun of a prepositional phrase
    ATTRIBUTE = "attribute"
    ADVERBIAL = "adverbial"
    COMPLEMENT = "complement"
    COORDINATE = "coordinate"
    MARKER = "marker"
    OTHER = "other"


class Role(StrEnum):
    AGENT = "agent"
    PATIENT = "patient"
    TIME = "time"
    PLACE = "place"


class Entity(StrEnum):
    PERSON = "person"
    PLACE = "place"
    ORGANISATION = "organisation"
    OTHER = "other"


@dataclass(slots=True)
class Token:
    """Not frozen, which would triple the cost of making one. Only its analyser changes it."""

    word: str
    start: int  # in the normalised text
    pos: Pos
    head: int | None  # the index of a token; None for a root
    dependency: Dependency
    role: Role | None = None
    entity: Entity | None = None
    continues_entity: bool = False  # whether it belongs to the same name as the token before
    parts: tuple["Token", ...] = ()  # the tokens that it was merged from

    @property
    def end(self) -> int:
        return self.start + len(self.word)


Parse: TypeAlias = Sequence[Token]


class Analyzer(Protocol):
    """Segments, tags and parses normalised text. Threads may share one."""

    @property
    def name(self) -> str:
        """The analyser and its version, as a verdict records it."""

    def parse(self, texts: Sequence[str]) -> list[Parse]: ...

    def segment(self, text: str) -> list[str]: ...
