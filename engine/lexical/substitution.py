"""Two sentences that run alike word for word, which need no reading of their structure."""

from yunhan.engine import wordlists
from yunhan.engine.lexical import amounts
from yunhan.engine.lexical.amounts import Overlap
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import APART, SAME, WITHIN, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.loaders.labels import Label

_WITHIN = wordlists.words("constructions", "within")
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
        case Overlap.APART:
            return Label.CONTRADICTION, attempt.match(one, other, APART)
    return None, attempt.fail(Flaw.NUMBER, other, one)


def _without_final_stops(words: list[Word]) -> list[Word]:
    end = len(words)
    while end > 1 and words[end - 1].text in ("。", ".", "!"):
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
    universal = word.kind is Kind.FLOATING or word.text == "所有"
    return universal or word.part is Part.NEGATOR or word.kind in (Kind.IF, Kind.SUPPOSE, Kind.OR)


def _interchangeable(meanings: Meanings, one: Word, other: Word) -> Tie | None:
    if one.text == other.text:
        return SAME
    return meanings.same(one, other) if one.content and other.content else None
