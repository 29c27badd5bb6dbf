"""Removes what the sources, taken together, would make contradictory or circular."""

from collections import defaultdict
from collections.abc import Iterable

from scripts.lexicon.ranking import Sense
from yunhan.kb.records import Fact, Node, Relation

UPWARD = frozenset({Relation.HYPERNYM, Relation.INSTANCE_OF, Relation.PART_OF})


def acyclic(facts: Iterable[Fact]) -> list[Fact]:
    """The facts, without repeats and without any that would close an upward cycle."""
    above: dict[Node, list[Node]] = defaultdict(list)
    kept: dict[tuple[Node, Relation, Node], Fact] = {}
    for fact in facts:
        content = (fact.head, fact.relation, fact.tail)
        if content in kept or fact.head == fact.tail:
            continue
        if fact.relation in UPWARD:
            if fact.head in reachable([fact.tail], above):
                continue
            above[fact.head].append(fact.tail)
        kept[content] = fact
    return list(kept.values())


def reachable(starts: Iterable[Node], edges: dict[Node, list[Node]]) -> set[Node]:
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        fresh = set(edges.get(waiting.pop(), ())) - seen
        seen |= fresh
        waiting += fresh
    return seen


def separate_opposites(senses: dict[str, list[Sense]], facts: list[Fact]) -> None:
    """Drop senses until no two words are both synonyms and antonyms: each time, the weakest."""
    members: dict[str, dict[str, Sense]] = defaultdict(dict)
    for word, own in senses.items():
        for sense in own:
            members[sense.synset][word] = sense
    for fact in facts:
        if fact.relation is not Relation.ANTONYM:
            continue
        heads, tails = members[str(fact.head)], members[str(fact.tail)]
        for left, right in [(left, right) for left in heads for right in tails]:
            while left in heads and right in tails:
                shared = [s.synset for s in senses[left] if right in members[s.synset]]
                if not shared:
                    break
                involved = [(left, heads[left]), (right, tails[right])]
                if left != right:
                    involved += [(word, members[shared[0]][word]) for word in (left, right)]
                word, weakest = min(involved, key=lambda pair: pair[1].score)
                senses[word].remove(weakest)
                del members[weakest.synset][word]


def unopposed(
    word_facts: Iterable[Fact], senses: dict[str, list[Sense]], synset_facts: list[Fact]
) -> list[Fact]:
    """The facts between words that neither repeat nor contradict what their synsets say."""
    stated = acyclic(word_facts)
    opposed = {
        frozenset((str(fact.head), str(fact.tail)))
        for fact in (*synset_facts, *stated)
        if fact.relation is Relation.ANTONYM
    }
    kept = []
    for fact in stated:
        words = (str(fact.head), str(fact.tail))
        left, right = ({sense.synset for sense in senses.get(word, [])} for word in words)
        ends = {frozenset(words), *(frozenset((a, b)) for a in left for b in right)}
        if not left & right and (fact.relation is Relation.ANTONYM or not ends & opposed):
            kept.append(fact)
    return kept
