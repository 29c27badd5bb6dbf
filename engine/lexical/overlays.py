"""Stretches that are one word however they were cut: amounts, periods and foreign phrases."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace
from operator import attrgetter

from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical import dates, foreign, quantities
from yunhan.engine.lexical.amounts import Date, Quantity
from yunhan.engine.lexical.grammar import FUNCTION_WORDS
from yunhan.engine.lexical.names import Knows
from yunhan.engine.lexical.words import Word

# Figures that we do not work out, and whose digits must not be read alone: 1/2, ±5, 10².
_FORMULA = re.compile(
    r"(?<![0-9.])(?:[0-9.]++(?:[/^*×÷+:][0-9.]+)+|[±.][0-9][0-9.]*|[0-9.]++[²³‰]"
    r"|(?:(?<=版本)|(?<=版本[是为号]))[0-9][0-9.]+|[0-9.]++(?=版))"
)
_PERIOD = re.compile(
    "[这上下本那每]个?(?:月|星期|礼拜|学期|季度|周末|周(?![围边])|赛季)|[这那]辈子|[这那]天(?![气空])|[上下]半[年场]"
)
_HALF_PERIODS = ("半年", "半小时")
# The segmenter takes the 从小 of 从小王那里 for a word.
_AFTER_FROM = re.compile("(?<=从)小.(?=那[里儿]|手[里中上])")
_NUMERIC = frozenset({Pos.NUMERAL, Pos.TIME, Pos.MEASURE, Pos.DETERMINER})


def overlaid(text: str, words: list[Word], knows: Knows) -> list[Word]:
    _overlay_amounts(text, words, knows)
    for stretch in foreign.stretches(text):
        _overlay_foreign(words, stretch)
    for formula in _FORMULA.finditer(text):
        if not any(isinstance(w.amount, Date) for w in words[_covering(words, *formula.span())]):
            _overlay(words, Word(formula[0], formula.start(), Pos.NUMERAL))
    for period in _PERIOD.finditer(text):
        covered = words[_covering(words, *period.span())]
        counted = any(word.amount and word.text != "半年" for word in covered)
        if covered and covered[0].start == period.start() and not counted:
            _overlay(words, Word(period[0], period.start(), Pos.TIME))
    for name in _AFTER_FROM.finditer(text):
        _overlay(words, Word("从", name.start() - 1, Pos.PREPOSITION))
        _overlay(words, Word(name[0], name.start(), Pos.NAME, entity=Entity.PERSON))
    return words


def _covering(words: list[Word], start: int, end: int) -> slice:
    first = bisect_right(words, start, key=attrgetter("end"))
    return slice(first, bisect_left(words, end, key=attrgetter("start")))


def _overlay(words: list[Word], new: Word) -> None:
    """Puts `new` in place of whatever it covers."""
    place = _covering(words, new.start, new.end)
    covered, pieces = words[place], [new]
    if covered and (first := covered[0]).start < new.start:
        pieces.insert(0, replace(first, text=first.text[: new.start - first.start]))
    if covered and (last := covered[-1]).end > new.end:
        pos = Pos.NOUN if last.pos in _NUMERIC else last.pos
        pieces.append(Word(last.text[new.end - last.start :], new.end, pos))
    words[place] = pieces


def _overlay_foreign(words: list[Word], stretch: re.Match[str]) -> None:
    covered, text = words[_covering(words, *stretch.span())], stretch[0]
    if len(covered) < 2:
        return
    first, last = covered[0], covered[-1]
    if not text[0].isalpha():
        counted = first.amount and all(word.text.isalpha() for word in covered[1:])  # 16GB
        beyond = first.start < stretch.start() or last.end > stretch.end()
        if counted or beyond or any(isinstance(word.amount, Date) for word in covered):
            return
    pos = Pos.NUMERAL if text[0].isdigit() else Pos.NAME if text[0].isalpha() else Pos.NOUN
    _overlay(words, Word(text, stretch.start(), pos))


def _overlay_amounts(text: str, words: list[Word], knows: Knows) -> None:
    tokens, ends = list(words), [word.end for word in words]
    bounds = {len(text), *ends, *[word.start for word in words]}

    def numeric(number: int, end: int, amount: Quantity | Date) -> bool:
        """Whether these characters are a number here, and not part of 一起, 十分 or 张三."""
        covered = tokens[_covering(tokens, number, end)]
        if not covered or _is_foreign_name(covered[0]):
            return False
        first, last = covered[0], covered[-1]
        named, runs_on = first.pos is Pos.NAME, first.end > end
        if text[number].isascii():
            return not first.text[0].isalpha() and not (runs_on and knows(first.text))
        if first.text in FUNCTION_WORDS and first.end >= end:
            return False
        if isinstance(amount, Date):
            return not named and (end in bounds or not knows(last.text))
        if last.pos is Pos.MEASURE and last.end == end and first.end == last.start:
            return not named
        if first.pos in _NUMERIC:
            return not runs_on or not knows(first.text) or first.pos is Pos.NUMERAL
        whole = number == first.start and end in bounds and not named
        spelt = first is not last or not knows(first.text) or first.text in _HALF_PERIODS
        return whole and bool(amount.unit) and spelt

    masked = list(text)
    for start, end, date in dates.find(text):
        if numeric(start, end, date):
            _overlay(words, Word(text[start:end], start, Pos.TIME, amount=date))
            masked[start:end] = "_" * (end - start)
    for start, number, end, quantity in quantities.find("".join(masked), bounds):
        if numeric(number, end, quantity):
            _overlay(words, Word(text[start:end], start, Pos.NUMERAL, amount=quantity))


def _is_foreign_name(word: Word) -> bool:
    lettered = word.text[0].isascii() and not word.text[0].isdigit()
    return word.pos is Pos.NAME and lettered and len(word.text) > 1
