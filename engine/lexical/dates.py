"""Dates and times of day."""

import math
import re
from collections.abc import Iterator

from yunhan.engine import wordlists
from yunhan.engine.lexical import numerals, quantities
from yunhan.engine.lexical.amounts import Date, Interval

_VAGUE_HOURS = wordlists.words("ambiguous_words", "vague_hours")
_SMALL = "(?:[0-9]{1,2}|[零一二两三四五六七八九十]{1,3})"
# 今晚 and 明早 also name a day, so they stay words of their own.
_DAY_PARTS = quantities.any_of(w for w in wordlists.words("times") if not re.match("[今明昨]", w))
_DATE = re.compile(
    rf"""(?<![0-9.第])(?=[0-9零〇○一二两三四五六七八九十上本周星礼凌半早清中下午傍晚夜深])
    (?:(?P<iso>[0-9]{{4}}[-/][0-9]{{1,2}}[-/][0-9]{{1,2}})
     | (?:(?P<century>{_SMALL}|上个?|本)世纪)?(?:(?P<decade>{_SMALL})年代)?
       (?:(?P<year>[12][0-9]{{3}}|[一二][零〇○一二三四五六七八九]{{3}})年度?)?
       (?:(?P<month>{_SMALL})月份?)?
       (?:(?P<day>{_SMALL})(?(month)[日号]|(?:日|号(?![线楼馆门房位机车床看])))|(?(month)(?P<within>底|末|初|[上中下]旬)|(?!)))?)
    (?:(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天])(?![次个天名位]))?
    (?:(?P<part>{_DAY_PARTS})?
       (?:(?P<hour>{_SMALL})(?:点钟?|时(?!间)|:(?=[0-9]{{2}}(?![0-9])))
          (?:(?P<half>半)|(?P<quarter>[一三])刻|(?P<minute>{_SMALL})分|(?<=:)(?P<digits>[0-9]{{2}}))?整?)?)
    (?P<bound>[之以]?前(?!往)|[之以]?后(?!来)|以来|左右|多|起(?![飞床火诉]))?""",
    re.VERBOSE,
)
_WEEKDAYS = dict(zip("一二三四五六日天", (1, 2, 3, 4, 5, 6, 7, 7), strict=True))
_TENS = {"初": Interval(1, 10), "上旬": Interval(1, 10), "中旬": Interval(11, 20)}
_TENS |= dict.fromkeys(("底", "末", "下旬"), Interval(21, 31))
_CENTURIES = {"上": 20, "上个": 20, "本": 21}
_HINT = re.compile("[年月日号点时:/午晨晚夜周-]|世纪|星期|礼拜|早上")


def find(text: str) -> Iterator[tuple[int, int, Date]]:
    """Each date, with its start and end."""
    if _HINT.search(text):
        for match in _DATE.finditer(text):
            if match[0] and (fields := _fields(match, text)):
                yield match.start(), match.end(), Date(tuple(_bounded(fields, match["bound"])))


def _fields(match: re.Match[str], text: str) -> list[tuple[str, Interval]]:
    given = {name: match[name] for name in ("year", "month", "day")}
    if match["iso"]:
        given = dict(zip(given, re.split("[-/]", match["iso"]), strict=True))
    fields = [
        (name, value) for name, each in given.items() if each and (value := numerals.read(each))
    ]
    if not fields and (match["century"] or match["decade"]):
        century = _CENTURIES.get(match["century"] or "上") or _number(match["century"])
        start = (century - 1) * 100 + _number(match["decade"])
        fields.append(("year", Interval(start, start + (9 if match["decade"] else 99))))
    if match["within"]:
        fields.append(("day", _TENS[match["within"]]))
    if match["weekday"]:
        fields.append(("weekday", Interval(day := _WEEKDAYS[match["weekday"]], day)))
    if clock := _clock(match, text):
        fields.append(("clock", clock))
    return fields


def _clock(match: re.Match[str], text: str) -> Interval | None:
    part = match["part"] or text[max(0, match.start() - 2) : match.start()]
    first, _, last = wordlists.kinds("times").get(part, "").partition("-")
    if not match["hour"]:
        whole_word = match["part"] and len(match["part"]) > 1
        return Interval(int(first) * 60, int(last) * 60, high_open=True) if whole_word else None
    minutes = 30 if match["half"] else 15 * _number(match["quarter"])
    minutes += _number(match["minute"] or match["digits"])
    # Alone, 一点 is "a little" and 一时 "for a while"; 三点五 is a decimal.
    vague = match["hour"] in _VAGUE_HOURS and not (first or minutes or "钟" in match[0])
    if vague or re.match("[零一二三四五六七八九]", text[match.end() : match.end() + 1]):
        return None
    hour = _number(match["hour"])
    if first and hour < int(first) and int(last) > 12:
        hour += 12
    return Interval(hour * 60 + minutes, hour * 60 + minutes) if hour <= 24 else None


def _bounded(fields: list[tuple[str, Interval]], bound: str | None) -> list[tuple[str, Interval]]:
    name, last = fields[-1]
    if not bound or bound == "起":
        return fields
    if bound.endswith("前"):
        last = Interval(-math.inf, last.low, high_open=True)

    elif bound == "多":
        last = Interval(last.low, last.high + (60 if name == "clock" else 1), True, True)
    elif bound == "左右":
        slack = 20 if name == "clock" else 1
        last = Interval(last.low - slack, last.high + slack)
    else:
        last = Interval(last.high, math.inf, low_open=bound != "以来")
    return [*fields[:-1], (name, last)]


def _number(numeral: str | None) -> float:
    interval = numerals.read(numeral) if numeral else None
    return interval.low if interval else 0
