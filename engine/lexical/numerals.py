"""Chinese and Arabic numerals, exact and vague, as intervals.

Not by cn2an, which reads 三亿十万 as 三亿, refuses 十三亿二, and finds a value in 一百百千一.
"""

import math
import re
from decimal import Decimal
from functools import lru_cache

from yunhan.engine.lexical.amounts import Interval

DIGITS = "零〇○一二两三四五六七八九"
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_SECTION = rf"{_ARABIC}[多余]?[十百千万亿]+"
_CHINESE = (
    rf"[{DIGITS}十廿卅百千万亿]++"
    rf"(?:点[{DIGITS}]+(?![十刻]|分(?!钟))|(?<=[十百千万零])几(?!乎)[十百千]?)?"
)
NUMERAL = (
    rf"(?:{_SECTION}(?:零?{_SECTION})*(?:零?[0-9]+(?![0-9]|\.[0-9]))?"
    rf"|{_ARABIC}(?:[kKwW](?=[元块人]))?"
    rf"|(?:好?几|数|上)[十百千万亿]+|好?几|{_CHINESE}(?:[多余]?[万亿]+)?"
    r"|[壹贰叁肆伍陆柒捌玖拾][零壹贰叁肆伍陆柒捌玖拾佰仟万亿]{0,30}(?=[元圆]))"
)
"""A pattern without groups, as are the next three."""
CHARACTER = f"[{DIGITS}十廿卅百千万]"
SMALL = "(?:[0-9]{1,2}|[零一二两三四五六七八九十廿卅]{1,3})"  # under a hundred
THROUGH = "[到至~∼〜–—-]"  # between the ends of a range

POWERS = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
LARGE_POWERS = frozenset(POWERS) - {"十"}
_USUAL = str.maketrans(
    dict(
        zip("〇○壹贰叁肆伍陆柒捌玖拾佰仟kKwW", "零零一二三四五六七八九十百千千千万万", strict=True)
    )
    | {"廿": "二十", "卅": "三十", ",": ""}
)
_TO_ARABIC = str.maketrans(DIGITS, "0001223456789")
_NEIGHBOURS = re.compile("一两|一二|两三|三两|二三|三四|三五|四五|五六|六七|七八|八九")
_OPEN_PLACE = re.compile("(?<=十)几|(?<=百)几十|(?<=千)几百|(?<=万)几千|(?<=.)[多余]")
_LONGEST = 40
_EXACT_DIGITS = 15  # of a float. A longer run of digits is a code, and is compared as a word.


@lru_cache(maxsize=4096)
def read(numeral: str) -> Interval | None:
    """What a match of `NUMERAL` means, or None if it is not well formed."""
    if not 0 < len(numeral) <= _LONGEST:
        return None
    numeral = numeral.translate(_USUAL)
    if vague := re.fullmatch("(好?几|数|上)([十百千万亿]*)", numeral):
        return Interval(1 if vague[1] == "上" else 2, 10, high_open=bool(vague[2])).scaled(
            math.prod(POWERS[power] for power in vague[2])
        )
    if _OPEN_PLACE.search(numeral):
        base = read(_OPEN_PLACE.sub("", numeral, 1))
        return base and and_some(base)
    if numeral[0] in LARGE_POWERS and not numeral.strip("百千万亿"):
        numeral = "一" + numeral
    # 三四 is "three or four", but 一三四 is digits.
    pair = None if re.search(f"点|[{DIGITS}]{{3}}", numeral) else _NEIGHBOURS.search(numeral)
    readings = [numeral.replace(pair[0], digit, 1) for digit in pair[0]] if pair else [numeral]
    try:
        values = [_exact(reading) for reading in readings]
    except ValueError:
        return None
    return Interval(min(values), max(values))


def lowest(numeral: str | None) -> float:
    """The least that it can mean, and 0 for none."""
    interval = read(numeral) if numeral else None
    return interval.low if interval else 0


def and_some(interval: Interval) -> Interval:
    """三十多 is under forty and 三百多 under four hundred: the last digit may go up by one."""
    last_place = Decimal(f"{interval.low:.13g}").normalize().as_tuple().exponent
    step = 10.0**last_place if isinstance(last_place, int) else 0  # infinity has none
    return Interval(interval.low, float(f"{interval.high + step:.15g}"), True, True)


def arabic(digits: str) -> str:
    return digits.translate(_TO_ARABIC)


def _exact(numeral: str) -> float:
    if decimal := re.fullmatch(f"(.+)点([{DIGITS}]+)([万亿]*)", numeral):
        value = _value(decimal[1]) + Decimal(f"0.{arabic(decimal[2])}")
        value *= math.prod(POWERS[power] for power in decimal[3])
    elif not numeral.strip("零一二三四五六七八九"):
        value = Decimal(arabic(numeral))  # digit by digit, as in 二零二四
    else:
        value = _value(numeral)
    if value >= 10**_EXACT_DIGITS or sum(map(str.isdigit, arabic(numeral))) > _EXACT_DIGITS:
        raise ValueError(numeral)
    return float(value)


def _value(numeral: str) -> Decimal:
    """So many of its largest power, and the rest. Raises ValueError if it is ill formed."""
    mark = next((power for power in POWERS if power in numeral), None)
    if mark is None:
        if not re.fullmatch(rf"{_ARABIC}|[{DIGITS}]", numeral):
            raise ValueError(numeral)
        return Decimal(arabic(numeral))
    (head, _, tail), power = numeral.partition(mark), POWERS[mark]
    count = _value(head) if head or mark != "十" else Decimal(1)
    rest = _rest(tail, power) if tail else 0
    # Digits alone may run over, as in 12000万, and a fraction leaves no room for a rest.
    fits = head.isascii() or count < (10 if power < 10**4 else power)
    if not fits or rest >= power or (tail and (count != int(count) or not count)):
        raise ValueError(numeral)
    return count * power + rest


def _rest(tail: str, power: int) -> Decimal:
    if tail.startswith("零"):
        return _value(tail[1:])
    value = _value(tail)
    if len(tail) == 1 and tail != "十":
        return value * power / 10  # 一万五 leaves out its 千
    # 一亿五千 and 1万25 may or may not leave out a power.
    if value < (power / 100 if power < 10**8 else 10**4):
        raise ValueError(tail)
    return value
