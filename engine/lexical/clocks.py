"""Times of day, in minutes.

`time` counts from midnight, and `clock` is what a twelve-hour dial shows. 八点 has only a `clock`,
so 晚上八点 entails it, and 晚上 does not contradict it.
"""

import re

from yunhan.engine import wordlists
from yunhan.engine.lexical import numerals, quantities
from yunhan.engine.lexical.amounts import Interval

NOON, DAY = 12 * 60, 24 * 60

_VAGUE_HOURS = wordlists.words("ambiguous_words", "vague_hours")
_WORD, _SMALL = numerals.CHARACTER, numerals.SMALL
_MINUTES = "[0-5][0-9]|[二三四五]?十[一二三四五六七八九]?|零[一二三四五六七八九]"
# 今晚 and 明早 also name a day, so they stay words of their own.
_DAY_PARTS = quantities.any_of(w for w in wordlists.words("times") if not re.match("[今明昨]", w))
PATTERN = rf"""
    (?:(?P<part>{_DAY_PARTS})?
       (?:(?:差(?P<early>{_SMALL}分|一刻))?
          (?P<hour>{_SMALL}(?:{numerals.THROUGH}{_SMALL}(?=[点时]))?)
          (?:点钟?|时(?!间)|:(?=[0-9]{{2}}(?![0-9])))
          (?:(?P<half>半)|(?P<quarter>[一三])刻|零?(?P<minute>{_SMALL})分|(?<=:)(?P<digits>[0-9]{{2}})
           | 差(?P<short>{_SMALL}分|一刻)
           | (?<=点)(?P<bare>{_MINUTES})(?![0-9]|{_WORD}|{quantities.UNIT.pattern}))?
          (?::(?P<second>[0-5][0-9])|(?<=分)(?P<seconds>{_SMALL})秒)?
          (?:[ ]?(?P<meridiem>(?i:[ap]m))(?![A-Za-z]))?整?)?)
"""
"""Verbose, and part of a date's pattern."""

_DECIMAL = re.compile("[零一二三四五六七八九]|[0-9]+[万亿倍%]")
_ANY_HOUR = Interval(60, NOON + 60)


def fields(match: re.Match[str], hour: str) -> dict[str, Interval]:
    """What a match of `PATTERN` says with this hour, which may be one end of 3到5点."""
    span, hours = _span(match), numerals.read(hour)
    if not hours:
        whole_word = len(match["part"] or "") > 1
        return {"time": span, "clock": _ANY_HOUR} if span and whole_word else {}
    minutes = _minutes(match)
    # Alone, 一点 is "a little" and 一时 "for a while"; 三点五 and 八点零五 are decimals.
    vague = hour in _VAGUE_HOURS and not (span or minutes or "钟" in match[0])
    decimal = not span and (match["bare"] or "").startswith("零")
    decimal = decimal or (match[0].endswith("点") and _DECIMAL.match(match.string, match.end()))
    if vague or decimal or minutes >= 60:
        return {}
    time, length = hours.low * 60, (hours.high - hours.low) * 60
    if match["meridiem"] and time <= NOON:
        time = time % NOON + NOON * (match["meridiem"].lower() == "pm")
    elif span:
        time += NOON * (time < span.low and time <= NOON)
        # 夜里两点 lies outside the hours of 夜里, and so would seem to contradict it.
        if not span.low <= time <= span.high:
            return {}
    dial = (time + minutes - 60) % NOON + 60
    found = {"clock": Interval(dial, dial + length)}
    if span or match["meridiem"] or time > NOON or hour[0] in "0零":
        found = {"time": Interval(time + minutes, time + minutes + length)} | found
    if second := numerals.read(match["second"] or match["seconds"] or ""):
        found["second"] = second
    return found if 0 <= time + minutes <= DAY else {}


def _span(match: re.Match[str]) -> Interval | None:
    """The hours of the part of the day that is named in the match, or just before it."""
    part = match["part"] or match.string[max(0, match.start() - 2) : match.start()]
    if not (hours := wordlists.kinds("times").get(part)):
        return None
    first, last = (int(hour) * 60 for hour in hours.split("-"))
    return Interval(first, last, high_open=last < DAY)


def _minutes(match: re.Match[str]) -> float:
    if short := match["early"] or match["short"]:
        return -15 if short == "一刻" else -numerals.lowest(short[:-1])
    past = numerals.lowest(match["minute"] or match["digits"] or match["bare"])
    return 30 if match["half"] else past + 15 * numerals.lowest(match["quarter"])
