"""Places within places, and places that lie apart."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.names import is_place_name
from yunhan.engine.lexical.ties import Rule, Tie
from yunhan.engine.lexical.words import Word
from yunhan.kb.kinship import Kinship
from yunhan.kb.records import Fact, Relation

_DIVISIONS = wordlists.words("constructions", "divisions")


def within(meanings: Meanings, inner: Word, outer: Word) -> Tie | None:
    """Being in a place is being in the place that contains it. Other wholes do not substitute."""
    if not (tie := meanings.link(inner, outer, Kinship.WHOLE)):
        return None
    named = outer.pos is Pos.NAME or is_place_name(outer) or is_place_name(inner)
    if named or meanings.is_a(outer, "地方") or tie.path[0].source == "curated":
        return Tie(tie.relation, Rule.PLACE, tie.path)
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
        return Tie(Kinship.EXCLUDES, Rule.PLACE, (one, other))
    return None


def fellows(meanings: Meanings, first: Word, second: Word) -> Tie | None:
    """Two instances of one kind, such as two universities, are two things."""
    facts = meanings.paths.facts
    kinds = {f.tail: f for f in facts(first.text) if f.relation is Relation.INSTANCE_OF}
    for fact in facts(second.text):
        shared = fact.relation is Relation.INSTANCE_OF and fact.tail in kinds
        if shared and not meanings.paths.links(first.text, second.text):
            return Tie(Kinship.EXCLUDES, Rule.NAME, (kinds[fact.tail], fact))
    return None


def _division(meanings: Meanings, word: Word) -> Fact | None:
    for fact in meanings.paths.facts(word.text):
        if fact.relation is Relation.INSTANCE_OF and fact.tail in _DIVISIONS:
            return fact
        if fact.relation is Relation.SENSE and fact.source == "places" and fact.rank == 1:
            return fact
    return None
