"""Numbers with their bounds and units."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.lexical import numerals, units
from yunhan.engine.lexical.amounts import Interval, Quantity

_WITH_TENTHS = wordlists.words("constructions", "with_tenths")
_REMAINDERS = wordlists.words("constructions", "remainders")
_HALVES = wordlists.words("constructions", "halves")
_PASSING = wordlists.words("constructions", "passing")
_LEADING = ("above", "below", "at_least", "at_most", "about", "nearly")
_TRAILING = ("and_above", "and_below", "or_so", "and_some")
_ROUGHLY = 0.1  # how far 约 may be out


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


_DIGIT = "[一二三四五六七八九]"
_N = numerals.NUMERAL
_NUMBER = re.compile(
    rf"""(?P<sign>零下|负|(?<![0-9A-Za-z%])[-−])?(?P<ordinal>第)?(?P<currency>[$¥€£])?
    (?:(?P<whole>{_N})分之(?P<share>{_N})|(?P<half>一半|半数|半)|(?P<number>{_N}))
    (?:%?(?:到|至|-|~|—)(?P<upto>{_N}))?(?P<more>[多余来])?""",
    re.VERBOSE,
)
_BEFORE = re.compile(rf"({any_of(wordlists.words('bounds', *_LEADING))})[了有是为]?$")
# 50元起 is a lower bound, and 100米起跑 none.
_AFTER = re.compile(rf"(?!起\w)(?:{any_of(wordlists.words('bounds', *_TRAILING))})")
_UNITS = wordlists.words("units") | wordlists.words("measures")
_LONGEST_UNIT = max(map(len, _UNITS))
_HINT = re.compile("[0-9零〇一二两三四五六七八九十百千万亿几半]")


def find(text: str, bounds: Collection[int]) -> Iterator[tuple[int, int, int, Quantity]]:
    """Each quantity, with its start, where its number starts, and its end.

    `bounds` are the places between words: a unit must not be the first half of a noun.
    """
    position = 0
    while _HINT.search(text, position) and (match := _NUMBER.search(text, position)):
        floor, position = position, match.end()
        interval, unit = _interval(match), match["currency"] or ""
        end = match.end()
        # The 千 of 七十五千克 belongs to the unit.
        took_prefix = "万" not in match[0] and text[end - 1 : end + 1] in _UNITS
        if took_prefix and (shorter := _NUMBER.fullmatch(text, match.start(), end - 1)):
            match, end = shorter, end - 1
            interval = _interval(match)
        if not interval:
            continue
        if match["whole"] or match["half"] in _HALVES:
            unit = "%"
        elif not unit:
            interval, unit, end = _with_unit(text, end, interval, bounds)
        if match["half"] == "半" and not unit:
            continue
        start = match.start()
        before = _BEFORE.search(text, max(floor, start - 5), start)
        if before and (before.start() in bounds or len(before[1]) > 1):
            interval, start = bounded(interval, before[1]), before.start()
        elif match[0] in numerals.LARGE_POWERS and text[start - 1 : start] in _PASSING:
            interval, start = bounded(interval, "至少"), start - 1
        if match["upto"] and text.startswith("之间", end):
            end += 2
        if after := _AFTER.match(text, end):
            interval, end = bounded(interval, after[0]), after.end()
        position = end
        yield start, match.start(), end, Quantity(interval, unit, bool(match["ordinal"]))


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
            return Interval(low - abs(low) * 2 * _ROUGHLY, high).scaled(1)
        case "and_some":
            return numerals.and_some(interval)
    return Interval(low - abs(low) * _ROUGHLY, high + abs(high) * _ROUGHLY).scaled(1)


def _interval(match: re.Match[str]) -> Interval | None:
    if match["half"]:
        return Interval(0.5, 0.5).scaled(1 if match["half"] == "半" else 100)
    if re.match("0[0-9]{2}", match["number"] or ""):
        return None  # 007 is a code
    interval = numerals.read(match["share"] or match["number"])
    if interval and match["upto"]:
        if not (upto := numerals.read(match["upto"])):
            return None
        # In 三到五万 the 万 belongs to both ends.
        power = (
            numerals.read("一" + match["upto"][-1])
            if match["upto"][-1] in numerals.LARGE_POWERS
            else None
        )
        if power and interval.low * power.low < upto.low:
            interval = interval.scaled(power.low)
        # A score such as 3-1 is no range.
        interval = Interval(interval.low, upto.high) if interval.low < upto.high else None
    if interval and match["more"]:
        interval = bounded(interval, "左右" if match["more"] == "来" else "出头")
    if interval and match["whole"]:
        whole = numerals.read(match["whole"])
        interval = interval.scaled(100 / whole.low) if whole and whole.low else None
    if interval and match["sign"]:
        interval = Interval(-interval.high, -interval.low, interval.high_open, interval.low_open)
    return interval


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
            value = float(".".join(_arabic(digits[0])))
            return Interval(value, value), unit, end
    if following in _REMAINDERS and end + 1 in bounds and (not units.counts(unit) or unit == "块"):
        return _and(interval, following), unit, end + 1
    if unit in _WITH_TENTHS and interval.exact:
        tail = re.match(f"[1-9][0-9]?|{_DIGIT}{{1,2}}", text[end : end + 2])
        if tail and text[end + tail.end() : end + tail.end() + 1] not in _UNITS:
            value = round(interval.low + float(f"0.{_arabic(tail[0])}"), 10)
            return Interval(value, value), unit, end + tail.end()
    return interval, unit, end


def _arabic(digits: str) -> str:
    return "".join(f"{digit.low:.0f}" for char in digits if (digit := numerals.read(char)))


def _and(interval: Interval, remainder: str) -> Interval:
    if remainder == "多":
        return numerals.and_some(interval)
    return Interval(interval.low + 0.5, interval.high + 0.5)
