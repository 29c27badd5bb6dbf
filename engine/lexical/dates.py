"""Dates, and stretches from one to another."""

import math
import re
from collections.abc import Iterator

from yunhan.engine.lexical import clocks, numerals
from yunhan.engine.lexical.amounts import Date, Interval

_Fields = dict[str, Interval]

_ORDER = ("year", "month", "day", "weekday", "time", "clock", "second")
_IN_MINUTES = ("time", "clock")
_THROUGH = re.compile(numerals.THROUGH)
_WORD, _SMALL = numerals.CHARACTER, numerals.SMALL
_SMALLS = f"{_SMALL}(?:{numerals.THROUGH}{_SMALL})?"
_YEAR = "(?:[12][0-9]{3}|[一二][零〇○一二三四五六七八九]{3})"
_DATE = re.compile(
    rf"""(?<![0-9.第])(?!(?<={_WORD}){_WORD})
    (?=[0-9零〇○一二两三四五六七八九十廿卅上本周星礼凌半早清中下午傍晚夜深公差])
    (?:(?P<iso>[0-9]{{4}}(?P<mark>[-/.])[0-9]{{1,2}}(?P=mark)[0-9]{{1,2}})(?![0-9]|\.[0-9])
     | (?P<era>公元前?(?=[0-9]|{_WORD}))?
       (?:(?P<century>{_SMALLS}|上个?|本)世纪)?(?:(?P<decade>{_SMALLS}|{_YEAR})年代)?
       (?:(?P<year>(?(era)(?:[0-9]{{1,4}}|{_WORD}{{1,7}})|{_YEAR}(?:{numerals.THROUGH}{_YEAR})?))年度?)?
       (?:(?P<month>{_SMALLS})月份?)?
       (?:(?P<day>{_SMALLS})(?(month)[日号]|(?:日(?![之以]?内|游)|号(?![线楼馆门房位机车床看])))
        | (?(month)(?P<within>底|末|初(?!{_WORD})|[上中下]旬)|(?!)))?)
    (?:(?:周|星期|礼拜)(?P<weekday>[一二三四五六日天](?:{numerals.THROUGH}[二三四五六日天](?![点时]))?)
       (?![次个天名位]))?
    (?P<daytime>{clocks.PATTERN})
    (?P<bound>[之以]?前(?!往)|[之以]?后(?!来)|以来|左右|多|起(?![飞床火诉]))?""",
    re.VERBOSE,
)
_LARGEST = {"month": 12, "day": 31}
_WEEKDAYS = dict(zip("一二三四五六日天", (1, 2, 3, 4, 5, 6, 7, 7), strict=True))
_TENS = {"初": Interval(1, 10), "上旬": Interval(1, 10), "中旬": Interval(11, 20)}
_TENS |= dict.fromkeys(("底", "末", "下旬"), Interval(21, 31))
_CENTURIES = {"上": 20, "上个": 20, "本": 21}
_HINT = re.compile("[年月日号点时:/.午晨晚夜周-]|世纪|星期|礼拜|早上")


def find(text: str) -> Iterator[tuple[int, int, Date]]:
    """Each date, with its start and end.

    A stretch such as 3月到5月 is one date, with fields of its own: it neither entails nor
    contradicts 4月.
    """
    if not _HINT.search(text):
        return
    matches = [match for each in _DATE.finditer(text) if each[0] and (match := _sound(each))][::-1]
    while matches:
        match = closing = matches.pop()
        first, last = _fields(match, 0), _fields(match, -1)
        joined = matches and _THROUGH.fullmatch(text, match.end(), matches[-1].start())
        if joined and first and last and not match["bound"]:
            further = _fields(matches[-1], -1)
            if further and [*further][-1] == [*last][-1]:
                last, closing = _completed(further, last), matches.pop()
        if first and first == last and closing is match:
            yield match.start(), match.end(), Date(tuple(_bounded(first, match["bound"]).items()))
        elif first and last:
            ends = {"from": first, "to": last}
            fields = ((f"{end} {name}", value) for end in ends for name, value in ends[end].items())
            yield match.start(), closing.end() - len(closing["bound"] or ""), Date(tuple(fields))


def _sound(match: re.Match[str]) -> re.Match[str] | None:
    """Without a time that is none, as in 周一一点也不忙."""
    if match["hour"] and not clocks.fields(match, _THROUGH.split(match["hour"])[0]):
        return _DATE.fullmatch(match.string, match.start(), match.start("daytime"))
    return match


def _completed(last: _Fields, first: _Fields) -> _Fields:
    """With what it leaves out: the month in 5月1日至3日, and the afternoon in 下午3点到5点."""
    if "time" in first and "time" not in last:
        later = (last["clock"].low - first["time"].low) % clocks.NOON
        last = last | {"time": _exactly((first["time"].low + later - 1) % clocks.DAY + 1)}
    largest = min(last, key=_ORDER.index)
    wraps = largest in first and last[largest].below(first[largest])  # 2020年11月到2月
    if not wraps:
        last = {n: v for n, v in first.items() if _ORDER.index(n) < _ORDER.index(largest)} | last
    return {name: last[name] for name in _ORDER if name in last}


def _fields(match: re.Match[str], end: int) -> _Fields:
    """In `_ORDER`, or none for a date that cannot be. `end` picks one of 3到5月."""
    given = {name: _THROUGH.split(each)[end] for name, each in match.groupdict().items() if each}
    if match["iso"]:
        given |= zip(("year", "month", "day"), match["iso"].split(match["mark"]), strict=True)
    fields: _Fields = {}
    for name in ("year", "month", "day"):
        if name in given:
            value = numerals.read(given[name])
            if not value or value.low < 1 or value.high > _LARGEST.get(name, math.inf):
                return {}
            fields[name] = value
    if not fields and (match["century"] or match["decade"]):
        fields["year"] = _years(given.get("century"), given.get("decade"))
    if match["era"] == "公元前" and (year := fields.get("year")):
        fields["year"] = Interval(-year.high, -year.low)
    if match["within"]:
        fields["day"] = _TENS[match["within"]]
    if match["weekday"]:
        fields["weekday"] = _exactly(_WEEKDAYS[given["weekday"]])
    times = clocks.fields(match, given.get("hour", ""))
    return fields | times if times or not match["hour"] else {}


def _years(century: str | None, decade: str | None) -> Interval:
    """Alone, 八十年代 is in the last century, and 00年代 in this one."""
    start = numerals.lowest(decade)
    start *= 10 if start < 10 else 1  # the 五 of 五至六十年代
    if century:
        start += ((_CENTURIES.get(century) or numerals.lowest(century)) - 1) * 100
    elif start < 100:
        start += 2000 if start < 20 else 1900
    # 七八十年代 names two decades.
    named = numerals.read(decade or century or "")
    spread = named.high - named.low if named else 0
    return Interval(start, start + (spread + 9 if decade else spread * 100 + 99))


def _bounded(fields: _Fields, bound: str | None) -> _Fields:
    if not bound or bound == "起":
        return fields
    # 下午3点前 includes 上午10点, so its dial says nothing.
    if "time" in fields and "second" not in fields and bound not in ("多", "左右"):
        fields = {name: value for name, value in fields.items() if name != "clock"}
    last = [*fields][-1]
    names = [name for name in fields if name == last or (name, last) == ("time", "clock")]
    return fields | {name: _widened(fields[name], bound, name in _IN_MINUTES) for name in names}


def _widened(value: Interval, bound: str, in_minutes: bool) -> Interval:
    if bound.endswith("前"):
        return Interval(-math.inf, value.low, high_open=True)
    if bound == "多":
        step = 60 - value.high % 60 if in_minutes else 1
        return Interval(value.low, value.high + step, True, True)
    if bound == "左右":
        slack = 20 if in_minutes else 1
        return Interval(value.low - slack, value.high + slack)
    return Interval(value.high, math.inf, low_open=bound != "以来")


def _exactly(value: float) -> Interval:
    return Interval(value, value)
