"""Chinese and Arabic numerals, exact and vague, as intervals."""

import math
import re
import warnings
from functools import lru_cache

from yunhan.engine.lexical.amounts import Interval

_DIGITS = "零〇○一二两三四五六七八九"
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_CHINESE = rf"[{_DIGITS}十百千万亿]+(?:点[{_DIGITS}]+(?![十刻]|分(?!钟)))?"
NUMERAL = (
    rf"(?:(?:{_ARABIC}[多余]?[十百千万亿]+)+(?:[0-9]{{3,4}})?|{_ARABIC}"
    rf"|(?:好?几|数|上)[十百千万亿]+|[{_DIGITS}]?十几[万亿]?|好?几|{_CHINESE}(?:[多余]?[万亿]+)?)"
)
"""A pattern without groups."""

_NEIGHBOURS = re.compile("一两|一二|两三|二三|三四|三五|四五|五六|六七|七八|八九")
_PARTS = re.compile(rf"({_ARABIC})([十百千万亿]*)")
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
LARGE_POWERS = frozenset(_POWERS) - {"十"}
_LONGEST = 40
_EXACT_DIGITS = 15  # of a float. A longer run of digits is a code, and is compared as a word.


@lru_cache(maxsize=4096)
def read(numeral: str) -> Interval | None:
    """What a match of `NUMERAL` means, or None if it is not well formed."""
    if not 0 < len(numeral) <= _LONGEST:
        return None
    if more := re.fullmatch("(.+?)[多余](.+)", numeral):
        base = read(more[1])
        return base and and_some(base).scaled(_power(more[2]))
    if vague := re.fullmatch("(好?几|数|上)(.*)", numeral):
        return Interval(1 if vague[1] == "上" else 2, 10, high_open=bool(vague[2])).scaled(
            _power(vague[2])
        )
    if "几" in numeral:
        tens, _, power = numeral.partition("几")
        base = read(tens)
        return base and Interval(base.low, base.low + 10, True, True).scaled(_power(power))
    # 三四 is "three or four", which cn2an would read as 34.
    if (pair := _NEIGHBOURS.search(numeral)) and not re.search(f"点|[{_DIGITS}]{{3}}", numeral):
        low, high = (_value(numeral.replace(pair[0], digit, 1)) for digit in pair[0])
        return None if low is None or high is None else Interval(low, high)
    value = _value(numeral)
    return None if value is None else Interval(value, value)


def and_some(interval: Interval) -> Interval:
    """三十多 is under forty and 三百多 under four hundred: the last digit may go up by one."""
    digits = f"{interval.low:.0f}"
    step = 10 ** (len(digits) - len(digits.rstrip("0"))) if interval.low >= 1 else 1
    return Interval(interval.low, interval.high + step, True, True)


def _power(powers: str) -> int:
    return math.prod(_POWERS.get(char, 1) for char in powers)


def _value(numeral: str) -> float | None:
    if numeral[0].isascii():
        if sum(map(str.isdigit, numeral)) > _EXACT_DIGITS:
            return None
        parts = _PARTS.findall(numeral)
        total = sum(float(number.replace(",", "")) * _power(powers) for number, powers in parts)
        return float(f"{total:.15g}")
    if (scaled := re.fullmatch("(.+点.+?)([万亿]+)", numeral)) and (base := _value(scaled[1])):
        return base * _power(scaled[2])
    import cn2an

    whole = "一" + numeral if numeral[0] in LARGE_POWERS else numeral
    try:
        with warnings.catch_warnings(action="ignore"):
            return float(cn2an.cn2an(re.sub("[〇○]", "零", whole), "smart"))
    except (ValueError, KeyError, IndexError):
        return None
