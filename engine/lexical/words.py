"""A word, as the lexical model reads it."""

from dataclasses import dataclass
from enum import IntEnum, auto

from yunhan.engine.analysis.tokens import Dependency, Entity, Pos
from yunhan.engine.lexical.amounts import Date, Quantity
from yunhan.engine.lexical.kinds import Kind


class Part(IntEnum):
    """What a word does in its clause. Those up to `ADVERB` are content, which needs support."""

    NOUN = auto()
    AMOUNT = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NEGATOR = auto()
    MODAL = auto()
    QUANTIFIER = auto()
    DEGREE = auto()
    PREPOSITION = auto()
    LOCALISER = auto()
    COORDINATOR = auto()
    CONNECTIVE = auto()
    QUESTION = auto()
    DE = auto()
    FILLER = auto()
    BREAK = auto()


PREDICATES = (Part.VERB, Part.ADJECTIVE)
_CONTENT = frozenset(part for part in Part if part <= Part.ADVERB)


@dataclass(slots=True, eq=False)
class Word:
    """One occurrence. Reading a sentence fills in the fields from `part` on."""

    text: str
    start: int  # in the normalised sentence
    pos: Pos
    dependency: Dependency = Dependency.OTHER
    entity: Entity | None = None
    amount: Quantity | Date | None = None
    person: bool = False
    plural: bool = False
    part: Part = Part.NOUN
    kind: Kind = Kind.NONE  # within the word list that gave it its part
    stem: str = ""  # the bare verb of 卖完 or 住在
    negated: bool = False  # for a modifier, as in 不合格的产品

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def content(self) -> bool:
        return self.part in _CONTENT

    @property
    def quantity(self) -> Quantity | None:
        return self.amount if isinstance(self.amount, Quantity) else None

    def moved(self, shift: int) -> "Word":
        """A copy from before reading, several times faster than `dataclasses.replace`."""
        return Word(
            self.text, self.start + shift, self.pos, self.dependency, self.entity, self.amount
        )

    def __repr__(self) -> str:
        return "¬" * self.negated + self.text
