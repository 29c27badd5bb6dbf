"""比, 不如 and 一样: orderings on a scale, and what their chains settle."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt
from yunhan.engine.lexical.meanings import SAME, Meanings, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import Kinship

_KINDS = wordlists.kinds("comparatives")
_PREDICATES = (Part.VERB, Part.ADJECTIVE)
_RESPECTS = wordlists.words("scales", "implied", "respect")
_IMPLIED = wordlists.words("scales", "implied")
_CHANGES = ("rose", "fell")
_MORE, _LESS = ("多", "高", "大"), ("少", "低", "小")
_APART = (Part.MODAL, Part.QUESTION)

Party = tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Ordering:
    """`upper` has more of the scale than `lower`, or with `sign` 0 as much, or with `weak` no less."""

    upper: Party
    lower: Party
    scale: Word | None
    equal: bool
    weak: bool
    marker: Word
    topic: Party  # words that say in what respect
    margin: Word | None


def orderings(words: list[Word]) -> tuple[list[Ordering], bool]:
    """The comparisons that a sentence asserts, and whether it consists of nothing else."""
    found: list[Ordering] = []
    topic: list[Word] = []
    subject: list[Party] = []
    complete, asserted = True, True
    clause: list[Word] = []
    for word in [*words, None]:
        if word and word.part is not Part.BREAK:
            if word.kind != "mark":
                clause.append(word)
            continue
        if any(
            w.part in _APART
            or w.text == "?"
            or w.kind in ("if", "suppose", "counterfactual", "or")
            or w.text in wordlists.words("implicatives", "said", "oo", "-o")
            for w in clause
        ):
            asserted = complete = False
        clause = [w for w in clause if w.part is not Part.CONNECTIVE]
        read = list(_read(clause, tuple(topic), subject)) if asserted else []
        if not read and all(w.part not in _PREDICATES or w.text in ("论", "相比") for w in clause):
            topic += (w for w in clause if w.content and w.text not in ("论", "相比"))
        elif not read:
            complete = False
        found += read
        clause = []
    return found, complete and bool(found)


def _read(clause: list[Word], topic: Party, subject: list[Party]) -> Iterator[Ordering]:
    for place, marker in enumerate(clause):
        kind = _KINDS.get(marker.text)
        if (
            kind
            and kind not in ("same", *_CHANGES)
            and (kind != "lacks" or 0 < place < len(clause) - 2)
        ):
            break
    else:
        if ends := [i for i, word in enumerate(clause) if _KINDS.get(word.text) == "same"]:
            yield from _sameness(clause, ends[0], topic)
        return
    left, right = clause[:place], clause[place + 1 :]
    negated = bool(left) and left[-1].part is Part.NEGATOR
    margin = None
    while right and (
        right[-1].part in (Part.FILLER, Part.DE, Part.AMOUNT, Part.QUANTIFIER)
        or (
            right[-1].text in ("多", "得多", "多了", "不少", "一点儿", "一点", "一些")
            and len(right) > 2
            and (right[-2].part in _PREDICATES or right[-2].text == "得")
        )
    ):
        margin = margin or (
            right[-1] if right[-1].part not in (Part.FILLER, Part.DE) and len(right) > 2 else None
        )
        if right[-1].amount and right[-1] is not margin:
            return
        right = right[:-1]
    scale = None
    if kind in ("than", "lacks") or (kind == "less" and _ends_in_scale(right)):
        if len(right) < 2 or (
            kind == "lacks"
            and (
                right[-1].part is Part.VERB
                or not _ends_in_scale(right)
                or (right[-1].part is Part.NOUN and not any(w.part is Part.DE for w in left))
            )
        ):
            return
        *right, scale = right
    elif kind != "less":
        scale = Word(kind, marker.start, marker.pos, part=Part.ADJECTIVE)
    if any(word.part is Part.NEGATOR for word in (*left[:-1], *right)) or not right:
        return
    respect = _respect(clause)
    firsts = _parties([word for word in left if word not in respect]) or subject
    subject[:] = firsts
    for first in firsts:
        for second in _parties([word for word in right if word not in respect]):
            upper, lower = (
                (second, first) if (kind in ("less", "lacks")) != negated else (first, second)
            )
            yield Ordering(upper, lower, scale, False, negated, marker, (*topic, *respect), margin)


def _respect(clause: list[Word]) -> list[Word]:
    """The 跑 of 比他跑得快, and the 年纪 of 比他年纪大."""
    return [
        word
        for word, after in pairwise(clause)
        if (word.part is Part.VERB and after.text == "得") or word.text in _RESPECTS
    ]


def _ends_in_scale(words: list[Word]) -> bool:
    return len(words) > 1 and (
        words[-1].part in _PREDICATES or words[-2].text in ("的", "那么", "这么")
    )


def _sameness(clause: list[Word], end: int, topic: Party) -> Iterator[Ordering]:
    rest = [word for word in clause[end + 1 :] if word.content]
    respect = _respect(clause)
    parties = _parties([word for word in clause[:end] if word not in respect])
    if (
        len(rest) <= 1
        and (rest or respect)
        and len(parties) > 1
        and all(word.part is not Part.NEGATOR for word in clause)
    ):
        for first, second in zip(parties, parties[1:], strict=False):
            yield Ordering(
                first,
                second,
                rest[0] if rest else None,
                True,
                False,
                clause[end],
                (*topic, *respect),
                None,
            )


def _parties(words: list[Word]) -> list[Party]:
    parties: list[list[Word]] = [[]]
    for word in words:
        if word.part is Part.COORDINATOR:
            parties.append([])
        elif (
            word.part not in (Part.DE, Part.DEGREE, Part.NEGATOR, Part.CONNECTIVE)
            and word.kind not in ("floating", "at")
            and not (word.part is Part.FILLER and word.kind != "now")
            and word.text not in ("是", "要")
        ):
            parties[-1].append(word)
    return [tuple(party) for party in parties if party]


def settle(
    meanings: Meanings, given: list[Ordering], claim: Ordering
) -> tuple[Attempt, bool] | None:
    """A chain of the text's orderings that settles the claim, and whether the claim holds."""
    edges: dict[str, list[tuple[str, Ordering, bool, Tie]]] = {}
    for ordering in given:
        respects = [
            [word for word in each.topic if word.text in _RESPECTS] for each in (ordering, claim)
        ]
        if any(not meanings.same(one, other) for one in respects[0] for other in respects[1]):
            continue
        if not respects[1] and any(word.text not in _IMPLIED for word in respects[0]):
            continue
        if not (scale := _scale(meanings, ordering.scale, claim.scale)):
            continue
        tie, reversed_ = scale
        upper, lower = (
            _name(meanings, ordering, ordering.upper, claim),
            _name(meanings, ordering, ordering.lower, claim),
        )
        if reversed_:
            upper, lower = lower, upper
        edges.setdefault(upper, []).append(
            (lower, ordering, not (ordering.equal or ordering.weak), tie)
        )
        if ordering.equal:
            edges.setdefault(lower, []).append((upper, ordering, False, tie))
    upper, lower = _letters(claim.upper), _letters(claim.lower)
    down, up = _chain(edges, upper, lower), _chain(edges, lower, upper)
    if (down is None and up is None) or upper == lower:
        return None
    strictly_down, strictly_up = (
        any(strict for _, strict, _ in chain or ()) for chain in (down, up)
    )
    if claim.equal:
        holds = not (strictly_down or strictly_up)
        if holds and (down is None or up is None):
            return None
    elif down is not None and (strictly_down or claim.weak):
        holds = True
    elif up is not None and (strictly_up or not claim.weak):
        holds = False
    else:
        return None
    chain = (down if holds or (claim.equal and strictly_down) else up) or []
    if holds and claim.margin:
        margin = chain[0][0].margin
        if len(chain) > 1 or not margin or not meanings.entails(margin, claim.margin):
            return None
    pool = [
        word
        for ordering, _, _ in chain
        for word in (*ordering.upper, *ordering.lower, *ordering.topic)
    ]
    attempt = Attempt()
    for word in (*claim.upper, *claim.lower, *claim.topic):
        twin, tie = next(
            ((each, t) for each in pool if (t := meanings.same(each, word))), (None, None)
        )
        if not tie and word in claim.topic and word.text not in _IMPLIED:
            return None
        attempt.match(twin, word, tie or SAME)
    for ordering, _, tie in chain:
        attempt.match(
            ordering.marker,
            claim.marker,
            Tie("follows" if holds else "excludes", "comparison", tie.path),
        )
    if claim.scale and claim.scale.start != claim.marker.start:
        attempt.match(chain[0][0].scale, claim.scale, chain[0][2])
    if claim.margin:
        attempt.match(chain[0][0].margin, claim.margin, Tie("follows", "comparison"))
    return attempt, holds


def _scale(meanings: Meanings, given: Word | None, wanted: Word | None) -> tuple[Tie, bool] | None:
    """How two scales are one, and whether they run opposite ways. 不如 alone is about 好."""
    if not given or not wanted:
        other = given or wanted
        if not other or other.text in ("好", "强", *_MORE):
            return SAME, False
        return (SAME, True) if other.text in ("差", "弱", *_LESS) else None
    if tie := meanings.same(given, wanted):
        return tie, False
    if _KINDS.get(given.text) in _CHANGES and wanted.text in (*_MORE, *_LESS):
        return Tie("follows", "comparison"), (_KINDS[given.text] == "rose") != (
            wanted.text in _MORE
        )
    tie = meanings.link(given, wanted, Kinship.ANTONYM)
    return (tie, True) if tie else None


def _letters(party: Party) -> str:
    return "".join(word.text for word in party)


def _name(meanings: Meanings, ordering: Ordering, party: Party, claim: Ordering) -> str:
    """The claim's name for this party, if it is one of the claim's two.

    What the parties share is often said once: 南校区的学生比北校区多.
    """
    letters = _letters(party)
    if letters in (_letters(claim.upper), _letters(claim.lower)) and _same_respect(
        meanings, ordering, claim
    ):
        return letters
    if not _same_respect(meanings, ordering, claim):
        return (
            f"{letters} "
            if letters in (_letters(claim.upper), _letters(claim.lower))
            and _shares_both(ordering, claim)
            else letters
        )
    other = ordering.lower if party is ordering.upper else ordering.upper
    for wanted, rival in ((claim.upper, claim.lower), (claim.lower, claim.upper)):
        if _overlap(meanings, party, wanted) + _overlap(meanings, other, rival) > _overlap(
            meanings, party, rival
        ) + _overlap(meanings, other, wanted):
            if meanings.same(party[0], wanted[0]) or len(party) == 1 or len(wanted) == 1:
                return _letters(wanted)
    return letters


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


def _chain(
    edges: dict[str, list[tuple[str, Ordering, bool, Tie]]], start: str, goal: str
) -> list[tuple[Ordering, bool, Tie]] | None:
    """A way down from one party to another, with a strict step in it if any way has one."""
    ways: dict[tuple[str, bool], list[tuple[Ordering, bool, Tie]]] = {(start, False): []}
    queue = deque(ways)
    while queue:
        party, strict = state = queue.popleft()
        for lower, ordering, steps_down, tie in edges.get(party, ()):
            if (reached := (lower, strict or steps_down)) not in ways:
                ways[reached] = [*ways[state], (ordering, steps_down, tie)]
                queue.append(reached)
    return ways.get((goal, True), ways.get((goal, False)))
