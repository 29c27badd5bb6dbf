"""Two sentences that run alike word for word, which need no reading of their structure."""

from itertools import pairwise, takewhile

from yunhan.engine import wordlists
from yunhan.engine.lexical import amounts
from yunhan.engine.lexical.amounts import Overlap
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import APART, SAME, WITHIN, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.loaders.labels import Label

_SHARES = wordlists.words("constructions", "shares")
_LABELS = wordlists.words("constructions", "labels")
_WITHIN = wordlists.words("constructions", "within")
_FINAL_STOPS = frozenset("。.!")
_DENYING = wordlists.words("implicatives", "-o", "-+") | wordlists.words(
    "constructions", "rejecting"
)
_UPWARD_MODALS = (Kind.NECESSARY, Kind.FUTURE, Kind.PERMITTED, Kind.ABLE)


def by_substitution(
    meanings: Meanings, text: list[Word], hypothesis: list[Word]
) -> tuple[Label | None, Attempt] | None:
    """Words that mean the same may replace each other anywhere. So may a figure, unless negated.

    None where the sentences differ in any other way.
    """
    given, wanted = _without_final_stops(text), _without_final_stops(hypothesis)
    if len(given) != len(wanted):
        return None
    attempt = Attempt()
    figures: list[int] = []
    for place, (one, other) in enumerate(zip(given, wanted, strict=True)):
        if tie := _interchangeable(meanings, one, other):
            if other.part not in (Part.BREAK, Part.FILLER, Part.DE):
                attempt.match(one, other, tie)
        elif one.quantity and other.quantity and not figures:
            figures.append(place)
        else:
            return None
    if not figures:
        return Label.ENTAILMENT, attempt
    one, other = given[figures[0]], wanted[figures[0]]
    if not (one.amount and other.amount and _plainly_stated(given, figures[0])):
        return None
    match amounts.compare(one.amount, other.amount):
        case Overlap.WITHIN:
            return Label.ENTAILMENT, attempt.match(one, other, WITHIN)
        case Overlap.APART if _excludes_others(given, figures[0]):
            return Label.CONTRADICTION, attempt.match(one, other, APART)
    return None, attempt.fail(Flaw.NUMBER, other, one)


def _without_final_stops(words: list[Word]) -> list[Word]:
    end = len(words)
    while end > 1 and words[end - 1].text in _FINAL_STOPS:
        end -= 1
    return words[:end]


def _plainly_stated(words: list[Word], place: int) -> bool:
    """Whether the figure is outside any negation, condition, possibility or "within"."""
    breaks = [index for index, word in enumerate(words) if word.part is Part.BREAK]
    start = max((index + 1 for index in breaks if index < place), default=0)
    end = min((index for index in breaks if index > place), default=len(words))
    following = words[place + 1].text if place + 1 < end else ""
    return following not in _WITHIN and not any(map(_turns_direction, words[start:end]))


def _turns_direction(word: Word) -> bool:
    if word.part is Part.MODAL:
        return word.kind not in _UPWARD_MODALS
    if word.part is Part.QUESTION or word.text in _DENYING:
        return True
    universal = word.kind is Kind.FLOATING or word.text == "所有"
    return universal or word.part is Part.NEGATOR or word.kind in (Kind.IF, Kind.SUPPOSE, Kind.OR)


def _interchangeable(meanings: Meanings, one: Word, other: Word) -> Tie | None:
    if one.text == other.text:
        return SAME
    return meanings.same(one, other) if one.content and other.content else None


def _excludes_others(words: list[Word], place: int) -> bool:
    """第一章很难 leaves open that 第二章很难, and 有人买了三本 that 有人买了五本."""
    clause = list(takewhile(lambda word: word.part is not Part.BREAK, reversed(words[:place])))
    if any(a.text == "有" and b.text == "人" for b, a in pairwise(clause)):
        return False
    if any(word.kind is Kind.SOME for word in clause):
        return False
    quantity, following = words[place].quantity, words[place + 1 : place + 2]
    if not quantity:
        return True
    if quantity.ordinal and any(word.kind is Kind.EVER for word in clause):
        return False
    describes = any(word.part is Part.DE for word in following) and quantity.unit not in _SHARES
    selects = quantity.ordinal or quantity.unit in _LABELS or describes
    return not (selects and following and not clause)
