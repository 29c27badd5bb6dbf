"""The ways in which one word can stand to another."""

from enum import StrEnum

from yunhan.kb.records import Relation


class Kinship(StrEnum):
    """What the second word is to the first. Ties go to the earlier member."""

    SYNONYM = "synonym"
    ANTONYM = "antonym"
    CONVERSE = "converse"
    HYPERNYM = "hypernym"
    HYPONYM = "hyponym"
    ENTAILS = "entails"
    ENTAILED_BY = "entailed_by"
    EXCLUDES = "excludes"
    WHOLE = "whole"
    PART = "part"
    ATTRIBUTE = "attribute"
    VALUE = "value"

    @classmethod
    def of(cls, relation: Relation) -> "Kinship":
        return cls.HYPERNYM if relation is Relation.INSTANCE_OF else cls(relation.value)

    @property
    def reversed(self) -> "Kinship":
        """What the first word is to the second."""
        return _REVERSED.get(self, self)


OPPOSED = frozenset({Kinship.ANTONYM, Kinship.EXCLUDES})
_REVERSED = {
    Kinship.HYPERNYM: Kinship.HYPONYM,
    Kinship.ENTAILS: Kinship.ENTAILED_BY,
    Kinship.WHOLE: Kinship.PART,
    Kinship.ATTRIBUTE: Kinship.VALUE,
}
_REVERSED |= {backward: forward for forward, backward in _REVERSED.items()}
