"""Places within places, and places that lie apart."""

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.meanings import Meanings, Tie
from yunhan.engine.lexical.names import is_place_name
from yunhan.engine.lexical.words import Word
from yunhan.kb.paths import Kinship
from yunhan.kb.records import Fact, Relation

_DIVISIONS = ("国家", "城市", "省", "省份", "大洲", "洲")


def within(meanings: Meanings, inner: Word, outer: Word) -> Tie | None:
    """Being in a place is being in the place that contains it. Other wholes do not substitute."""
    named = outer.pos is Pos.NAME or is_place_name(outer)
    tie = meanings.link(inner, outer, Kinship.WHOLE)
    if tie and (
        named
        or is_place_name(inner)
        or meanings.is_a(outer, "地方")
        or tie.path[0].source == "curated"
    ):
        return Tie(tie.relation, "place", tie.path)
    return None


def apart(meanings: Meanings, first: Word, second: Word) -> Tie | None:
    """Two countries, cities or administrative divisions of which neither contains the other."""
    if first.text == second.text or meanings.paths.blocked((), first.text, second.text):
        return None
    if meanings.paths.links(first.text, second.text) or meanings.same(first, second):
        return None
    if not (one := _division(meanings, first)) or not (other := _division(meanings, second)):
        return fellows(meanings, first, second)
    # The graph may simply lack the containment, unless it places both or they are of one kind.
    placed = all(meanings.paths.wholes(word.text) for word in (first, second))
    if placed or one.tail == other.tail:
        return Tie(Kinship.EXCLUDES, "place", (one, other))
    return None


def fellows(meanings: Meanings, first: Word, second: Word) -> Tie | None:
    """Two instances of one kind, such as two universities, are two things."""
    kinds = {
        f.tail: f
        for f in meanings.paths.graph.facts(first.text)
        if f.relation is Relation.INSTANCE_OF
    }
    for fact in meanings.paths.graph.facts(second.text):
        if (
            fact.relation is Relation.INSTANCE_OF
            and fact.tail in kinds
            and not meanings.paths.links(first.text, second.text)
        ):
            return Tie(Kinship.EXCLUDES, "name", (kinds[fact.tail], fact))
    return None


def _division(meanings: Meanings, word: Word) -> Fact | None:
    for fact in meanings.paths.graph.facts(word.text):
        if fact.relation is Relation.INSTANCE_OF and fact.tail in _DIVISIONS:
            return fact
        if fact.relation is Relation.SENSE and fact.source == "places" and fact.rank == 1:
            return fact
    return None
