"""The words that a source might use where a claim has another."""

from yunhan.kb.ascents import MAX_SENSES
from yunhan.kb.graph import View
from yunhan.kb.neighbourhood import UPWARD
from yunhan.kb.records import Node, Relation
from yunhan.kb.store import Reader

_MOST_BELOW = 600  # facts followed down from one word


def related_words(word: str, view: View, store: Reader | None) -> set[str]:
    """Its synonyms and opposites and, given the store, the nearest words below it."""
    view.load([word], 2)
    graph = view.neighbourhood
    facts = graph.facts(word)
    senses = [fact.tail for fact in facts if fact.relation is Relation.SENSE][:MAX_SENSES]
    found: set[Node] = {word, *senses}
    found.update(fact.other(word) for fact in facts if fact.relation is not Relation.SENSE)
    found.update(
        fact.other(sense)
        for sense in senses
        for fact in graph.facts(sense)
        if fact.relation is Relation.SENSE
    )
    synonyms = (fact.other(word) for fact in facts if fact.relation is Relation.SYNONYM)
    level: set[Node] = {word, *senses, *synonyms}
    left = _MOST_BELOW
    while store and level and left > 0:
        below = [fact.head for fact in store.below(level, left) if fact.relation in UPWARD]
        left -= len(below)
        level = set(below) - found
        found |= level
        if synsets := [node for node in level if not isinstance(node, str)]:
            found.update(f.head for f in store.around(synsets)[0] if f.relation is Relation.SENSE)
    return {node for node in found if isinstance(node, str)} - {word}
