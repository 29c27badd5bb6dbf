"""比, 不如 and 一样, read as orderings of two parties on a scale."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.pieces import LONGEST
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_RESPECT_MARKERS = wordlists.words("constructions", "respect_markers")
_MARGINS = wordlists.words("constructions", "margins")
_EMPHATIC = wordlists.words("constructions", "emphatic")
_BEFORE_SCALES = wordlists.words("constructions", "before_scales")
_BEFORE_ACTIONS = wordlists.words("constructions", "before_actions")
RESPECTS = wordlists.words("scales", "implied", "respect")


Party = tuple[Word, ...]
_THAN, _LESS_THAN, _LACKS, _SAME = (
    wordlists.words("comparatives", kind) for kind in ("than", "less", "lacks", "same")
)
_MARKERS = wordlists.words("comparatives") - wordlists.words("comparatives", "same", "rose", "fell")
_KINDS = wordlists.kinds("comparatives")
_UNASSERTING = wordlists.words("implicatives", "said", "oo", "-o", "-+") | {"吧", "有的", "有些"}


@dataclass(frozen=True, slots=True)
class Ordering:
    """`upper` has more of the scale than `lower`: as much if `equal`, no less if `weak`."""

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
    if not any(word.text in _KINDS for word in words):
        return [], False
    found: list[Ordering] = []
    topic: list[Word] = []
    subject: list[Party] = []
    complete, asserted = True, True
    clause: list[Word] = []
    for word in [*words, None]:
        if word and word.part is not Part.BREAK:
            if word.kind is not Kind.MARK:
                clause.append(word)
            continue
        if len(clause) + len(topic) > LONGEST or any(map(suspends, clause)):
            asserted = complete = False
        clause = [w for w in clause if w.part is not Part.CONNECTIVE]
        read = list(_read(clause, tuple(topic), subject)) if asserted else []
        if not read and all(w.part not in PREDICATES or w.text in _RESPECT_MARKERS for w in clause):
            topic += (w for w in clause if w.content and w.text not in _RESPECT_MARKERS)
        elif not read:
            complete = False
        found += read
        clause = []
    return found, complete and bool(found)


def _read(clause: list[Word], topic: Party, subject: list[Party]) -> Iterator[Ordering]:
    """`subject` holds the last clause's first parties, and is given this one's."""
    if (place := _marker(clause)) is None:
        if ends := [index for index, word in enumerate(clause) if word.text in _SAME]:
            yield from _sameness(clause, ends[0], topic)
        return
    left, marker = clause[:place], clause[place]
    right, action = _without_action(clause[place + 1 :])
    right, margin = _without_margin(right)
    right, scale = _without_scale(left, marker, right)
    if not right or any(word.part is Part.NEGATOR for word in (*left[:-1], *right)):
        return
    negated = bool(left) and left[-1].part is Part.NEGATOR
    inverted = (marker.text in _LESS_THAN or marker.text in _LACKS) != negated
    respect = [*_respect(clause), *action]
    subject[:] = _parties([word for word in left if word not in respect]) or subject
    for first in subject:
        for second in _parties([word for word in right if word not in respect]):
            upper, lower = (second, first) if inverted else (first, second)
            yield Ordering(upper, lower, scale, False, negated, marker, (*topic, *respect), margin)


def suspends(word: Word) -> bool:
    """Whether what follows this word is not asserted."""
    supposes = word.kind in (Kind.IF, Kind.SUPPOSE, Kind.COUNTERFACTUAL, Kind.OR)
    return supposes or word.part in (Part.MODAL, Part.QUESTION) or word.text in _UNASSERTING


def _marker(clause: list[Word]) -> int | None:
    for place, word in enumerate(clause):
        between_parties = 0 < place < len(clause) - 2
        if word.text in _MARKERS and (between_parties or word.text not in _LACKS):
            return place
    return None


def _without_action(words: list[Word]) -> tuple[list[Word], list[Word]]:
    """我早到办公室 as 我早 and 到办公室, which says in what respect."""
    for place, word in enumerate(words[1:-1], 1):
        if word.text in _BEFORE_ACTIONS:
            end = place + 1 + bool(words[place + 1].amount)
            if end < len(words) and words[end].part is Part.VERB:
                return words[:end], [each for each in words[end:] if each.content]
    return words, []


def _without_margin(words: list[Word]) -> tuple[list[Word], Word | None]:
    """他高三厘米 as 他高 and 三厘米. No words, if a figure is itself the other party."""
    margin = None
    while words and _ends_in_margin(words):
        last = words[-1]
        if not margin and last.part not in (Part.FILLER, Part.DE) and len(words) > 2:
            margin = last
        if last.amount and last is not margin:
            return [], None
        words = words[:-1]
    return words, margin


def _ends_in_margin(words: list[Word]) -> bool:
    if words[-1].part in (Part.FILLER, Part.DE, Part.AMOUNT, Part.QUANTIFIER):
        return True
    after_scale = len(words) > 2 and (words[-2].part in PREDICATES or words[-2].text == "得")
    return after_scale and words[-1].text in _MARGINS


def _without_scale(
    left: list[Word], marker: Word, right: list[Word]
) -> tuple[list[Word], Word | None]:
    """他高 as 他 and 高. No words, if the marker needs a scale and has none."""
    if marker.text in _LESS_THAN:
        return (right[:-1], right[-1]) if _ends_in_scale(right) else (right, None)
    if marker.text not in _THAN and marker.text not in _LACKS:  # 高于
        return right, Word(_KINDS[marker.text], marker.start, marker.pos, part=Part.ADJECTIVE)
    if len(right) < 2 or (marker.text in _LACKS and not _lacks_degree(left, right)):
        return [], None
    return right[:-1], right[-1]


def _lacks_degree(left: list[Word], right: list[Word]) -> bool:
    """没有他高 compares. 没有时间去 and 没有他的书 do not."""
    if right[-1].part is Part.VERB or not _ends_in_scale(right):
        return False
    return right[-1].part is not Part.NOUN or any(word.part is Part.DE for word in left)


def _respect(clause: list[Word]) -> list[Word]:
    """The 跑 of 比他跑得快, and the 年纪 of 比他年纪大."""
    return [
        word
        for word, after in pairwise(clause)
        if (word.part is Part.VERB and after.text == "得") or word.text in RESPECTS
    ]


def _ends_in_scale(words: list[Word]) -> bool:
    return len(words) > 1 and (words[-1].part in PREDICATES or words[-2].text in _BEFORE_SCALES)


def _sameness(clause: list[Word], end: int, topic: Party) -> Iterator[Ordering]:
    rest = [word for word in clause[end + 1 :] if word.content]
    respect = _respect(clause)
    if len(rest) > 1 or not (rest or respect) or any(w.part is Part.NEGATOR for w in clause):
        return
    scale = rest[0] if rest else None
    for first, second in pairwise(_parties([w for w in clause[:end] if w not in respect])):
        yield Ordering(first, second, scale, True, False, clause[end], (*topic, *respect), None)


def _parties(words: list[Word]) -> list[Party]:
    parties: list[list[Word]] = [[]]
    for word in words:
        if word.part is Part.COORDINATOR:
            parties.append([])
        elif _names_party(word):
            parties[-1].append(word)
    return [tuple(party) for party in parties if party]


def _names_party(word: Word) -> bool:
    if word.part is Part.FILLER:
        return word.kind is Kind.NOW  # 现在比以前好
    if word.part in (Part.DE, Part.DEGREE, Part.NEGATOR, Part.CONNECTIVE):
        return False
    return word.kind not in (Kind.FLOATING, Kind.AT) and word.text not in _EMPHATIC
