"""Numbers with their bounds and units."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from yunhan.engine import wordlists
from yunhan.engine.lexical import numbers, numerals, units
from yunhan.engine.lexical.amounts import Interval, Quantity

_WITH_TENTHS = wordlists.words("constructions", "with_tenths")
_REMAINDERS = wordlists.words("constructions", "remainders")
_HALVES = wordlists.words("constructions", "halves")
_PASSING = wordlists.words("constructions", "passing")
_LEADING = ("above", "below", "at_least", "at_most", "about", "nearly")
_TRAILING = ("and_above", "and_below", "or_so", "and_some")
_DASHES = frozenset("~∼〜–—-")


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


_DIGIT = "[一二三四五六七八九]"
_BEFORE = re.compile(rf"({any_of(wordlists.words('bounds', *_LEADING))})[了有是为]?$")
# 50元起 is a lower bound, and 100米起跑 none; 5分钟不到 is an upper one, and 3人不到18岁 none.
_AFTER = re.compile(
    rf"(?!起\w)(?:{any_of(wordlists.words('bounds', *_TRAILING))}|不到(?![^\W就便的了吧]))"
)
_UNITS = wordlists.words("units") | wordlists.words("measures")
UNIT = re.compile(any_of(_UNITS))
_LONGEST_UNIT = max(map(len, _UNITS))
_TENTHS = re.compile(
    rf"(?:0?[1-9][0-9]?|零?{_DIGIT}{{1,2}})(?![0-9{numerals.DIGITS}十百千万亿]|\.[0-9])"
)
_SHORT_ONE = re.compile("[百千万]一$")
_HINT = re.compile("[0-9零〇一二两三四五六七八九十廿卅百千万亿几半元圆]")


class Found(NamedTuple):
    start: int
    number_start: int
    end: int
    quantity: Quantity


def find(text: str, bounds: Collection[int]) -> Iterator[Found]:
    """Each quantity, with the words that bound it.

    `bounds` are the places between words: a unit must not be the first half of a noun.
    """
    position = 0
    while _HINT.search(text, position) and (match := numbers.NUMBER.search(text, position)):
        floor, position = position, match.end()
        if not (measured := _measured(match, bounds)):
            continue
        start = match.start()
        rate = text[start - 1 : start] == "每"  # 每100克50毫克
        quantity, end = measured if rate else _continued(text, *measured, bounds)
        interval = quantity.interval
        before = _BEFORE.search(text, max(floor, start - 5), start)
        if before and (before.start() in bounds or len(before[1]) > 1):
            interval, start = bounded(interval, before[1]), before.start()
        elif match[0] in numerals.LARGE_POWERS and text[max(floor, start - 1) : start] in _PASSING:
            interval, start = bounded(interval, "至少"), start - 1
        if match["upto"] and text.startswith("之间", end):
            end += 2
        if after := _AFTER.match(text, end):
            interval, end = bounded(interval, after[0]), after.end()
        elif text.startswith("内", end) and end + 1 in bounds and not units.counts(quantity.unit):
            interval, end = bounded(interval, "以内"), end + 1
        position = end
        yield Found(start, match.start(), end, replace(quantity, interval=interval))


def bounded(interval: Interval, word: str) -> Interval:
    """The range that a word of bounds.txt makes of a number."""
    low, high = interval.low, interval.high
    match wordlists.kinds("bounds")[word]:
        case "above":
            return Interval(high if interval.exact else low, math.inf, low_open=True)
        case "below":
            return Interval(-math.inf, high, high_open=True)
        case "at_least" | "and_above":
            return replace(interval, high=math.inf, high_open=False)
        case "at_most" | "and_below":
            return replace(interval, low=-math.inf, low_open=False)
        case "nearly":
            return Interval(low - abs(low) * 2 * numbers.ROUGHLY, high).scaled(1)
        case "and_some":  # 三十出头 is in the lower half of the thirties
            some = numerals.and_some(interval)
            return replace(some, high=(high + some.high) / 2, high_open=False).scaled(1)
    return numbers.about(interval)


def _measured(match: re.Match[str], bounds: Collection[int]) -> tuple[Quantity, int] | None:
    """A number with its unit, and their end."""
    text, end = match.string, match.end()
    # The 千 of 七十五千克 belongs to the unit, and the 两 of 三两酒 is one.
    own_power = "万" in match[0] and not match[0].endswith("万千")  # 一万五千米, but 五万千瓦
    took_prefix = not own_power and text[end - 1 : end + 1] in _UNITS
    took_unit = text[end - 1] == "两" and not UNIT.match(text, end)
    if took_prefix or took_unit:
        match = numbers.NUMBER.fullmatch(text, match.start(), end - 1) or match
    interval, unit, end = numbers.read(match), match["currency"] or "", match.end()
    if not interval:
        return None
    if match["whole"] or match["half"] in _HALVES:
        unit = "%"
    elif not unit:
        interval, unit, end = _with_unit(text, end, interval, bounds)
    # 五百一斤 is 510 of them, or 500 for each.
    priced = _SHORT_ONE.search(match[0]) and unit and not units.is_money(unit)
    if priced or (match["half"] == "半" and not unit):
        return None
    return Quantity(interval, unit, bool(match["ordinal"])), end


def _continued(
    text: str, quantity: Quantity, end: int, bounds: Collection[int]
) -> tuple[Quantity, int]:
    """With the further end of 5元-10元, or the smaller parts of 三块五毛 and 一年零三个月."""
    while quantity.unit and quantity.interval.exact and not quantity.ordinal:
        dashed = text[end : end + 1] in _DASHES
        linked = text.startswith("零", end)
        match = numbers.NUMBER.match(text, end + (dashed or linked))
        if not match or not (following := _measured(match, bounds)):
            break
        joined = (_through if dashed else _plus)(quantity, following[0])
        # 一天八小时 is a rate.
        if not joined or (not dashed and not linked and _is_period(quantity)):
            break
        quantity, end = joined, following[1]
    return quantity, end


def _through(first: Quantity, last: Quantity) -> Quantity | None:
    if first.unit != last.unit or not first.interval.below(last.interval):
        return None
    return replace(last, interval=replace(last.interval, low=first.interval.low, low_open=False))


def _plus(whole: Quantity, part: Quantity) -> Quantity | None:
    """The sum, in the smaller unit, where it is exact."""
    for large, small in product(units.readings(whole.unit), units.readings(part.unit)):
        factor = not units.counts(small) and units.factor(large, small)
        if factor and factor > 1 and part.interval.low > 0 and part.interval.high < factor - 1e-9:
            base, rest = whole.interval.scaled(factor).low, part.interval
            if base > 0:
                total = replace(rest, low=base + rest.low, high=base + rest.high)
                return Quantity(total.scaled(1), small)
    return None


def _is_period(quantity: Quantity) -> bool:
    return quantity.interval.low == 1 and (units.factor(quantity.unit, "小时") or 0) > 1


def _with_unit(
    text: str, start: int, interval: Interval, bounds: Collection[int]
) -> tuple[Interval, str, int]:
    if inside := re.match("个([半多])(月|小时|钟头|星期)", text[start : start + 4]):
        return _and(interval, inside[1]), "个" + inside[2], start + inside.end()
    for end in range(min(len(text), start + _LONGEST_UNIT), start, -1):
        unit = text[start:end]
        extra = text[end : end + 1]
        if unit in _UNITS and (end in bounds or (extra in _REMAINDERS and end + 1 in bounds)):
            return _with_remainder(text, end, interval, unit, bounds)
    # The segmenter glues a measure word to its noun, as in 3 辆车.
    if text[start : start + 1] in wordlists.words("measures", "bare", "container"):
        return interval, text[start], start + 1
    return interval, "", start


def _with_remainder(
    text: str, end: int, interval: Interval, unit: str, bounds: Collection[int]
) -> tuple[Interval, str, int]:
    """What may follow a unit: 两年半, 三米多, 一米八, 三成五, and 八五折 before it."""
    following = text[end : end + 1]
    if unit == "折" and (interval.low > 10 or not interval.exact) and math.isfinite(interval.high):
        if interval.low > 10:
            return interval.scaled(0.1), unit, end
        if digits := re.fullmatch(f"{_DIGIT}{{2}}", text[max(0, end - 3) : end - 1]):
            value = float(".".join(numerals.arabic(digits[0])))
            return Interval(value, value), unit, end
    divisible = following == "半" or not units.counts(unit) or unit == "块"
    if following in _REMAINDERS and end + 1 in bounds and divisible:
        return _and(interval, following), unit, end + 1
    if unit in _WITH_TENTHS and interval.exact:
        tail = _TENTHS.match(text, end)
        # The 三 of 两块三明治 is part of a word.
        if (
            tail
            and (tail.end() in bounds or tail[0].isascii())
            and not UNIT.match(text, tail.end())
        ):
            value = round(interval.low + float(f"0.{numerals.arabic(tail[0])}"), 10)
            return Interval(value, value), unit, tail.end()
    return interval, unit, end


def _and(interval: Interval, remainder: str) -> Interval:
    """十年多 is under eleven years, where 十多年 is under twenty. Large numbers are rounder."""
    if remainder == "半":
        return Interval(interval.low + 0.5, interval.high + 0.5)
    some = numerals.and_some(interval)
    return replace(some, high=min(some.high, interval.high + 1)) if 0 < some.low < 100 else some
