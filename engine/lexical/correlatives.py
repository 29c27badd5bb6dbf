"""Words whose part an earlier word decides: 不是…就是, 除非…否则, 无论…还是."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.words import PREDICATES, Part, Word

UNLESS = "除非"
_OTHERWISE = wordlists.words("constructions", "otherwise")
_REGARDLESS = wordlists.words("constructions", "regardless")
_SECOND = frozenset({"就是", "便是", "还是", *_OTHERWISE})
_REACH = 40  # words


def pair_up(words: list[Word]) -> None:
    for place, word in enumerate(words):
        if word.text not in _SECOND:
            continue
        earlier = _back_to(words[max(0, place - _REACH) : place], "。", ";", "而是")
        if word.text == "还是":
            _or_still(word, _back_to(earlier, ","), _up_to_comma(words[place + 1 : place + _REACH]))
        elif word.text in _OTHERWISE:
            _unless(word, earlier)
        else:
            _either(word, earlier)


def _back_to(words: list[Word], *stops: str) -> list[Word]:
    start = max((place for place, word in enumerate(words) if word.text in stops), default=-1)
    return words[start + 1 :]


def _up_to_comma(words: list[Word]) -> list[Word]:
    ends = (i for i, word in enumerate(words) if word.part is Part.BREAK or word.text == "都")
    return words[: next(ends, None)]


def _either(word: Word, earlier: list[Word]) -> None:
    """不是甲就是乙 is 是甲或乙."""
    if denial := next((each for each in reversed(earlier) if each.text == "不是"), None):
        denial.part, denial.kind = Part.VERB, Kind.NONE
        denial.text, denial.start = "是", denial.start + 1
        word.part, word.kind = Part.COORDINATOR, Kind.OR


def _unless(word: Word, earlier: list[Word]) -> None:
    """除非下雨，否则比赛 is 如果不下雨，就比赛."""
    condition = _back_to(earlier[:-1], ",")
    if marker := next((each for each in condition if each.text == UNLESS), None):
        marker.kind, word.kind = Kind.IF, Kind.ALSO


def _or_still(word: Word, before: list[Word], after: list[Word]) -> None:
    """还是 is "and" in 无论是甲还是乙, asks after another verb, and otherwise means "still"."""
    opening = [each for each in before[:2] if each.text in _REGARDLESS or each.text == "是"]
    rest = (*before[len(opening) :], *after)
    if opening and opening[0].text in _REGARDLESS and all(w.part not in PREDICATES for w in rest):
        for each in opening:
            each.part, each.kind = Part.FILLER, Kind.MARK
        word.part, word.kind = Part.COORDINATOR, Kind.AND
    elif word.pos is Pos.CONJUNCTION and any(each.part is Part.VERB for each in before):
        word.part, word.kind = Part.QUESTION, Kind.WHETHER
