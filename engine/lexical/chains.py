"""What a chain of orderings settles: A 比 B 高 and B 比 C 高 put A above C."""

from collections import deque
from dataclasses import dataclass

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.comparatives import RESPECTS, Ordering, Party
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import SAME, Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship

_WORSE = wordlists.words("constructions", "worse")
_MORE = wordlists.words("constructions", "more")
_LESS = wordlists.words("constructions", "less")
_BETTER = wordlists.words("constructions", "better")
_BEFORE_ACTIONS = wordlists.words("constructions", "before_actions")
_IMPLIED = wordlists.words("scales", "implied")
_ROSE = wordlists.words("comparatives", "rose")
_CHANGES = wordlists.words("comparatives", "rose", "fell")


@dataclass(frozen=True, slots=True)
class _Edge:
    """A step down from one party to another."""

    lower: str
    ordering: Ordering
    strict: bool
    tie: Tie  # of its scale to the claim's


def settle(
    meanings: Meanings, given: list[Ordering], claim: Ordering
) -> tuple[Attempt, bool] | None:
    """A chain of the text's orderings that settles the claim, and whether the claim holds."""
    edges = _edges(meanings, given, claim)
    upper, lower = letters(claim.upper), letters(claim.lower)
    down, up = _chain(edges, upper, lower), _chain(edges, lower, upper)
    if (holds := _holds(claim, down, up)) is None:
        return None
    chain = down if holds or (claim.equal and _strict(down)) else up
    if holds and claim.margin:
        margin = chain[0].ordering.margin
        if len(chain) > 1 or not margin or not meanings.entails(margin, claim.margin):
            return None
    attempt = _proof(meanings, chain, claim, holds)
    return (attempt, holds) if attempt else None


def _edges(meanings: Meanings, given: list[Ordering], claim: Ordering) -> dict[str, list[_Edge]]:
    edges: dict[str, list[_Edge]] = {}
    for ordering in given:
        scale = same_scale(meanings, ordering.scale, claim.scale)
        if not scale or not _comparable(meanings, ordering, claim):
            continue
        tie, opposite = scale
        upper, lower = (
            _name(meanings, ordering, p, claim) for p in (ordering.upper, ordering.lower)
        )
        if opposite:
            upper, lower = lower, upper
        strict = not (ordering.equal or ordering.weak)
        edges.setdefault(upper, []).append(_Edge(lower, ordering, strict, tie))
        if ordering.equal:
            edges.setdefault(lower, []).append(_Edge(upper, ordering, False, tie))
    return edges


def _comparable(meanings: Meanings, ordering: Ordering, claim: Ordering) -> bool:
    """年纪大 is 大, but 面积大 is not 人口大."""
    if (
        any(word.part is Part.VERB for word in ordering.topic)
        and ordering.scale
        and ordering.scale.text in _BEFORE_ACTIONS
        and not claim.topic
    ):
        return False  # 比我少吃一碗 is not 比我少
    ours, theirs = ([w for w in each.topic if w.text in RESPECTS] for each in (ordering, claim))
    if not theirs:
        return all(word.text in _IMPLIED for word in ours)
    return all(meanings.same(one, other) for one in ours for other in theirs)


def _strict(chain: list[_Edge]) -> bool:
    return any(edge.strict for edge in chain)


def _holds(claim: Ordering, down: list[_Edge], up: list[_Edge]) -> bool | None:
    if claim.equal:
        if _strict(down) or _strict(up):
            return False
        return True if down and up else None
    if down and (_strict(down) or claim.weak):
        return True
    return False if up and (_strict(up) or not claim.weak) else None


def _proof(meanings: Meanings, chain: list[_Edge], claim: Ordering, holds: bool) -> Attempt:
    pool = [w for e in chain for w in (*e.ordering.upper, *e.ordering.lower, *e.ordering.topic)]
    attempt = Attempt()
    for word in (*claim.upper, *claim.lower, *claim.topic):
        twin, tie = next(((w, t) for w in pool if (t := meanings.same(w, word))), (None, None))
        if not tie and word in claim.topic and word.text not in _IMPLIED:
            return attempt.fail(Flaw.WORD, word)
        attempt.match(twin, word, tie or SAME)
    relation = Bond.FOLLOWS if holds else Kinship.EXCLUDES
    for edge in chain:
        attempt.match(
            edge.ordering.marker, claim.marker, Tie(relation, Rule.COMPARISON, edge.tie.path)
        )
    if claim.scale and claim.scale.start != claim.marker.start:
        attempt.match(chain[0].ordering.scale, claim.scale, chain[0].tie)
    if claim.margin:
        attempt.match(chain[0].ordering.margin, claim.margin, Tie(Bond.FOLLOWS, Rule.COMPARISON))
    return attempt


def same_scale(
    meanings: Meanings, given: Word | None, wanted: Word | None
) -> tuple[Tie, bool] | None:
    """How two scales are one, and whether they run opposite ways. 不如 alone is about 好."""
    if not given or not wanted:
        other = given or wanted
        if not other or other.text in _BETTER | _MORE:
            return SAME, False
        return (SAME, True) if other.text in _WORSE | _LESS else None
    if tie := meanings.same(given, wanted):
        return tie, False
    if given.text in _CHANGES and wanted.text in _MORE | _LESS:
        return Tie(Bond.FOLLOWS, Rule.COMPARISON), (given.text in _ROSE) != (wanted.text in _MORE)
    tie = meanings.link(given, wanted, Kinship.ANTONYM)
    return (tie, True) if tie else None


def letters(party: Party) -> str:
    return "".join(word.text for word in party)


def _name(meanings: Meanings, ordering: Ordering, party: Party, claim: Ordering) -> str:
    """The claim's name for this party, if it is one of the claim's two.

    What the parties share is often said once: 南校区的学生比北校区多.
    """
    own = letters(party)
    claimed = own in (letters(claim.upper), letters(claim.lower))
    if not _same_respect(meanings, ordering, claim):
        # A name that the claim cannot have keeps another respect out of its chain.
        return f"{own} " if claimed and _shares_both(ordering, claim) else own
    if claimed:
        return own
    other = ordering.lower if party is ordering.upper else ordering.upper
    for wanted, rival in ((claim.upper, claim.lower), (claim.lower, claim.upper)):
        straight = _overlap(meanings, party, wanted) + _overlap(meanings, other, rival)
        crossed = _overlap(meanings, party, rival) + _overlap(meanings, other, wanted)
        shortened = len(party) == 1 or len(wanted) == 1
        if straight > crossed and (shortened or meanings.same(party[0], wanted[0])):
            return letters(wanted)
    return own


def _shares_both(ordering: Ordering, claim: Ordering) -> bool:
    """Whether the orderings are of the same two parties, so that only the respect can differ."""
    starts = [{party[0].text for party in (each.upper, each.lower)} for each in (ordering, claim)]
    return starts[0] == starts[1]


def _overlap(meanings: Meanings, first: Party, second: Party) -> float:
    shared = sum(any(meanings.same(one, other) for one in first) for other in second)
    return shared + 0.5 * bool(meanings.same(first[0], second[0]))


def _same_respect(meanings: Meanings, ordering: Ordering, claim: Ordering) -> bool:
    """Whether the two comparisons are made of the same words, wherever each puts them."""
    ours, theirs = (*ordering.upper, *ordering.lower), (*claim.upper, *claim.lower)
    return all(
        any(meanings.same(one, other) for one in (*ours, *ordering.topic)) for other in theirs
    ) and all(any(meanings.same(one, other) for other in (*theirs, *claim.topic)) for one in ours)


def _chain(edges: dict[str, list[_Edge]], start: str, goal: str) -> list[_Edge]:
    """A way down from one party to another, with a strict step in it if any way has one."""
    ways: dict[tuple[str, bool], list[_Edge]] = {(start, False): []}
    queue = deque(ways if start != goal else ())
    while queue:
        party, strict = state = queue.popleft()
        for edge in edges.get(party, ()):
            if (reached := (edge.lower, strict or edge.strict)) not in ways:
                ways[reached] = [*ways[state], edge]
                queue.append(reached)
    return ways.get((goal, True), ways.get((goal, False), []))
