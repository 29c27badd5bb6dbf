"""A number as it is written around its numeral: with a sign, as a share or as a range."""

import math
import re

from yunhan.engine.lexical import numerals
from yunhan.engine.lexical.amounts import Interval

ROUGHLY = 0.1  # how far 约 may be out

_N = numerals.NUMERAL
_SIGN = "(?:零下|负|(?<![0-9A-Za-z%])[-−–﹣])"
NUMBER = re.compile(
    rf"""(?P<sign>{_SIGN})?(?P<ordinal>第)?(?P<currency>[$¥€£])?
    (?:(?P<whole>{_N})分之(?P<share_sign>负)?(?P<share>{_N})
     | (?P<half>一半|半数|半) | (?P<number>{_N}))
    (?:%?{numerals.THROUGH}(?P<upto_sign>{_SIGN})?(?:(?P=whole)分之)?(?P<upto>(?>{_N}))(?!分之|半))?
    (?P<more>[多余来])?""",
    re.VERBOSE,
)


def read(match: re.Match[str]) -> Interval | None:
    """What a match of `NUMBER` means. A share is in percent."""
    if match["half"]:
        return Interval(0.5, 0.5).scaled(1 if match["half"] == "半" else 100)
    if re.match("0[0-9]{2}", match["number"] or ""):
        return None  # 007 is a code
    interval = numerals.read(match["share"] or match["number"])
    sign = match["sign"] or match["share_sign"]
    # In 零下五到十度 the sign belongs to both ends, and in -5到3度 only to the first.
    shared_sign = sign and not (match["upto"] and (match["upto_sign"] or sign != "零下"))
    if interval and match["upto"]:
        upto = numerals.read(match["upto"])
        interval = upto and _range(
            _scaled_like(interval, match["upto"], upto),
            upto,
            bool(sign) and not shared_sign,
            bool(match["upto_sign"]),
        )
    if interval and match["more"]:
        interval = about(interval) if match["more"] == "来" else numerals.and_some(interval)
    if interval and match["whole"]:
        whole = numerals.read(match["whole"])
        interval = interval.scaled(100 / whole.low) if whole and whole.low else None
    return _negated(interval) if interval and shared_sign else interval


def about(interval: Interval) -> Interval:
    low, high = interval.low, interval.high
    return Interval(low - abs(low) * ROUGHLY, high + abs(high) * ROUGHLY).scaled(1)


def _scaled_like(first: Interval, written: str, last: Interval) -> Interval:
    """In 三到五千万 the 千万 belongs to both ends, and in 三十到五千万 only the 万."""
    powers = written[len(written.rstrip("百千万亿")) :]
    for start in range(len(powers)):
        scaled = first.scaled(math.prod(numerals.POWERS[power] for power in powers[start:]))
        if scaled.low < last.low:
            return scaled
    return first


def _range(first: Interval, last: Interval, negative: bool, last_negative: bool) -> Interval | None:
    first = _negated(first) if negative else first
    last = _negated(last) if last_negative else last
    # A score such as 3-1 is no range, but temperatures may be given downward.
    if first.low >= last.high and not last_negative:
        return None
    return Interval(min(first.low, last.low), max(first.high, last.high))


def _negated(interval: Interval) -> Interval:
    return Interval(-interval.high, -interval.low, interval.high_open, interval.low_open)
