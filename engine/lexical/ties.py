"""How a word of the hypothesis is tied to one of the text."""

from dataclasses import dataclass
from enum import StrEnum

from yunhan.kb.kinship import Kinship
from yunhan.kb.records import Fact


class Bond(StrEnum):
    """What one word is to another, where that is no kinship of the graph."""

    SAME = "same"
    EQUAL = "equal"
    WITHIN = "within"
    CONTAINS = "contains"
    FOLLOWS = "follows"
    NARROWS = "narrows"
    NEGATES = "negates"


class Rule(StrEnum):
    """How we know. explanations.toml has the wording."""

    IDENTITY = "identity"
    GRAPH = "graph"
    COMPOUND = "compound"
    NAME = "name"
    ANYTHING = "anything"
    CONSTRUCTION = "construction"
    CONVERSE = "converse"
    DOWNWARD = "downward"
    PLACE = "place"
    QUANTITY = "quantity"
    QUANTIFIER = "quantifier"
    COUNTING = "counting"
    ONLY = "only"
    OR = "or"
    DEGREE = "degree"
    COMPARISON = "comparison"
    NEGATION = "negation"
    MODALITY = "modality"
    ROLES = "roles"
    CONDITION = "condition"
    ASSUMED = "assumed"
    SOMEONE = "someone"
    ADDRESSEE = "addressee"


@dataclass(frozen=True, slots=True)
class Tie:
    """What the second of two words is to the first, and how we know."""

    relation: Bond | Kinship
    rule: Rule
    path: tuple[Fact, ...] = ()

    @property
    def synonymous(self) -> bool:
        return self.relation in (Bond.SAME, Kinship.SYNONYM)

    @property
    def equivalent(self) -> bool:
        return self.relation in (Bond.SAME, Bond.EQUAL, Kinship.SYNONYM)


SAME = Tie(Bond.SAME, Rule.IDENTITY)
EQUAL = Tie(Bond.EQUAL, Rule.QUANTITY)
WITHIN = Tie(Bond.WITHIN, Rule.QUANTITY)
APART = Tie(Kinship.EXCLUDES, Rule.QUANTITY)
FREE = Tie(Bond.NARROWS, Rule.DOWNWARD)
REWORDED = Tie(Kinship.SYNONYM, Rule.CONSTRUCTION)
QUANTIFIED = Tie(Bond.FOLLOWS, Rule.QUANTIFIER)
