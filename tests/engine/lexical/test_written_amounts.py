"""A value is written out in one of the ways that people write it, and must read back."""

import datetime
import math
import os
import random
import re

import cn2an
import pytest

from yunhan.engine.lexical import amounts, dates, numerals, quantities
from yunhan.engine.lexical.amounts import Interval, Overlap

ROUNDS = int(os.environ.get("YUNHAN_FUZZ_ROUNDS", 400))


@pytest.fixture
def draw(request):
    return random.Random(request.node.name)


def words(number):
    return cn2an.an2cn(str(number))


def whole_number(draw):
    """Mostly round, as in real text."""
    digits = [draw.choice("123456789"), *draw.choices("000000123456789", k=draw.randrange(13))]
    return int("".join(digits))


def in_sections(number):
    """1亿2000万零5."""
    text = ""
    for mark, power in (("亿", 10**8), ("万", 10**4), ("", 1)):
        count, number = divmod(number, power)
        text += f"{'零' * bool(text and count < 1000)}{count}{mark}" * bool(count)
    return text


def spellings(number):
    plain = words(number)
    yield from (str(number), f"{number:,}", plain, in_sections(number))
    yield plain.replace("二千", "两千").replace("二百", "两百")
    yield re.sub("^十", "1十", plain).translate(str.maketrans("一二三四五六七八九", "123456789"))
    if number < 10**12:
        yield f"{number / 10**4:.4f}万"
    if plain[-3:-2] + plain[-1] in ("百十", "千百", "万千"):
        yield plain[:-1]


def quantity(text, before="", after=""):
    sentence = before + text + after
    found = list(quantities.find(sentence, range(len(sentence) + 1)))
    assert [sentence[each.start : each.end] for each in found] == [text]
    return found[0].quantity


def date(text):
    ((start, end, found),) = dates.find(f"他在{text}出发")
    assert (start, end) == (2, len(text) + 2), text
    return found


def test_whole_numbers(draw):
    for _ in range(ROUNDS):
        number = whole_number(draw)
        if number > 10**8 and 1000 <= number % 10**8 < 10**4:
            continue  # cn2an writes no 零 here, and 一亿五千 is unclear
        for text in (*spellings(number), cn2an.an2cn(number, "up")):
            found = quantity(f"{text}元", "他花了", "。")
            assert (found.interval, found.unit) == (Interval(number, number), "元"), text


def test_decimals_signs_and_shares(draw):
    for _ in range(ROUNDS):
        value = round(draw.uniform(-999, 999), draw.randint(1, 3))
        size, minus = abs(value), value < 0
        for text, expected, unit in (
            (f"{value}度", value, "度"),
            (f"{'零下' * minus}{words(size)}度", value, "度"),
            (f"{'负' * minus}百分之{words(size)}", value, "%"),
            (f"{words(size)}亿美元", size * 10**8, "美元"),
            (f"{size}千克", size, "千克"),
        ):
            found = quantity(text, "是", "。")
            assert found.interval.exact and found.unit == unit, text
            assert found.interval.low == pytest.approx(expected, rel=1e-12), text


def test_a_vague_number_holds_the_value_that_it_was_made_from(draw):
    for _ in range(ROUNDS):
        mark, power = draw.choice([("", 1), ("万", 10**4), ("亿", 10**8)])
        step = draw.choice([10, 100])
        base = (draw.randrange(9) * 10 + draw.randint(1, 9)) * step
        stem = draw.choice([str, words])(base)
        lead, scale = draw.choice([("", 0), ("三亿", 3 * 10**8)]) if mark == "万" else ("", 0)
        lead = lead.replace("三", "3") if stem.isascii() else lead
        texts = [f"{lead}{stem}{draw.choice('多余')}{mark}"]
        texts += [f"{lead}{stem}几{mark}"] * stem.endswith("十")
        for text in texts:
            expected = Interval(scale + base * power, scale + (base + step) * power, True, True)
            assert quantity(f"{text}人").interval == expected, text


def test_ranges(draw):
    for _ in range(ROUNDS):
        low, high = sorted(draw.sample(range(1, 10), 2))
        write, through = draw.choice([str, words]), draw.choice("到至-~–")
        mark, power = draw.choice([("", 1), ("百", 100), ("万", 10**4), ("千万", 10**7)])
        a, b = write(low), write(high)
        for text, ends in (
            (f"{a}{draw.choice([mark, ''])}{through}{b}{mark}元", (low * power, high * power)),
            (f"{a}米-{b}米", (low, high)),
            (f"百分之{a}{through}{draw.choice(['百分之', ''])}{b}", (low, high)),
            (f"-{low}{through}{high}度", (-low, high)),
            (f"零下{b}{through}零下{a}度", (-high, -low)),
        ):
            assert quantity(text).interval == Interval(*ends), text


@pytest.mark.parametrize(
    ("large", "small", "factor", "total"),
    [
        ("块", "毛", 10, "角"),
        ("小时", "分", 60, "分钟"),
        ("斤", "两", 10, "两"),
        ("年", "个月", 12, "个月"),
    ],
)
def test_an_amount_in_two_units(draw, large, small, factor, total):
    for _ in range(ROUNDS // 4):
        whole, part = draw.randint(2, 99), draw.randrange(1, factor)
        write = draw.choice([str, words])
        text = f"{write(whole)}{large}{draw.choice(['', '零'])}{write(part)}{small}"
        summed = quantity(f"{whole * factor + part}{total}")
        assert amounts.compare(quantity(text), summed) is Overlap.EQUAL, text


def written(draw, moment):
    write = draw.choice([str, words])
    year = draw.choice([str(moment.year), cn2an.an2cn(moment.year, "direct").replace("零", "〇")])
    mark = draw.choice("-/.")
    day = f"{year}年{write(moment.month)}月{write(moment.day)}{draw.choice('日号')}"
    hour, minute = moment.hour, moment.minute
    parts = ((6, "凌晨"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上"))
    part = next(name for end, name in parts if hour < end)
    dial, past = write(hour - 12 * (hour > 12)), f"{'零' * (minute < 10)}{write(minute)}分"
    times = [f"{hour % 12 or 12}:{moment:%M%p}", f"{part}{dial}点{past}"]
    times += [f"{part}{dial}点{write(minute)}"] * (minute >= 10)
    times += [f"{moment:%H:%M}"] * (not 10 <= hour <= 12)  # 11:00 may be at night
    times += [f"{part}{dial}点半"] * (minute == 30)
    if draw.random() < 0.3:
        return f"{moment:%Y{mark}%m{mark}%d}{times[1]}"
    return day + draw.choice(times)


def test_two_moments_compare_as_they_do_in_the_calendar(draw):
    for _ in range(ROUNDS):
        minutes = datetime.timedelta(minutes=draw.randrange(10**8))
        first = datetime.datetime(1900, 1, 1) + minutes
        gap = draw.choice([0, 1, 60, 720, 1440, 50_000, 600_000]) * draw.choice([-1, 1])
        second = first + datetime.timedelta(minutes=gap)
        one, other = written(draw, first), written(draw, second)
        same = Overlap.APART if gap else Overlap.EQUAL
        assert amounts.compare(date(one), date(other)) is same, (one, other)
        before = Overlap.WITHIN if gap > 0 else Overlap.APART
        assert amounts.compare(date(one), date(f"{other}之前")) is before, (one, other)


def test_noise_gives_ordered_spans_and_sound_intervals(draw):
    pieces = [
        *"00159零〇一两二三四十廿百千万亿几半点多余来第负-.,:/%~到年月日号时分秒折成米块毛个元差伍佰w٣²😀"
    ]
    pieces += [
        "9" * 30,
        "分之",
        "不到",
        "左右",
        "出头",
        "世纪",
        "年代",
        "下午",
        "之前",
        "公元前",
        "周",
        "pm",
    ]
    for _ in range(10 * ROUNDS):
        text = "".join(draw.choices(pieces, k=draw.randint(1, 12)))
        for found in (dates.find(text), quantities.find(text, range(len(text) + 1))):
            floor = 0
            for start, *_, end, amount in found:
                assert floor <= start < end <= len(text), text
                floor = end
                fields = dict(getattr(amount, "fields", ()))
                for interval in fields.values() or [amount.interval]:
                    assert interval.low <= interval.high and interval.low < math.inf, text
                assert amounts.compare(amount, amount) is Overlap.EQUAL, text


@pytest.mark.parametrize(
    "text", ["万一", "一亿五千", "1万25", "1.5万5000", "一百零几", "三百四百", "9" * 16]
)
def test_an_unclear_numeral_has_no_value(text):
    assert numerals.read(text) is None


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("十年多", 10, 11, "年"),
        ("十多年", 10, 20, "年"),
        ("30岁出头", 30, 35, "岁"),
        ("5分钟不到", -math.inf, 5, "分钟"),
        ("3日内", -math.inf, 3, "日"),
        ("两个半", 2.5, 2.5, "个"),
        ("一米零五", 1.05, 1.05, "米"),
        ("3W元", 30_000, 30_000, "元"),
        ("廿一次", 21, 21, "次"),
        ("三两", 3, 3, "两"),
        ("5000万千瓦", 5e7, 5e7, "千瓦"),
        ("一万五千米", 15_000, 15_000, "米"),
        ("三两个", 2, 3, "个"),
    ],
)
def test_idioms(text, low, high, unit):
    found = quantity(text, after="。")
    assert (found.interval.low, found.interval.high, found.unit) == (low, high, unit)


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("5元100克", ["5元", "100克"]),
        ("每100克50毫克", ["100克", "50毫克"]),
        ("一天八小时", ["一天", "八小时"]),
        ("3人不到18岁", ["3人", "不到18岁"]),
        ("五百一斤", []),
    ],
)
def test_neighbours_that_are_not_one_amount(text, pieces):
    found = quantities.find(text, range(len(text) + 1))
    assert [text[start:end] for start, _, end, _ in found] == pieces


@pytest.mark.parametrize(
    ("first", "second", "overlap"),
    [
        ("晚上8点", "8点", Overlap.WITHIN),
        ("8点", "上午8点", Overlap.CONTAINS),
        ("8点", "晚上", Overlap.PARTLY),
        ("上午8点", "9点前", Overlap.WITHIN),
        ("下午3点", "10点前", Overlap.UNRELATED),
        ("下午3点10分", "下午3点多", Overlap.WITHIN),
        ("晚上十二点", "晚上", Overlap.WITHIN),
        ("八点差五分", "7:55", Overlap.EQUAL),
        ("七八点", "七点", Overlap.CONTAINS),
        ("公元前2000年", "2000年", Overlap.APART),
        ("公元前221年", "公元前3世纪", Overlap.WITHIN),
        ("1995年", "1990年代", Overlap.WITHIN),
        ("1985年", "七八十年代", Overlap.WITHIN),
        ("五至六十年代", "1950年代到1960年代", Overlap.EQUAL),
        ("周一至五9:00-17:00", "周一至六9:00-17:00", Overlap.APART),
        ("3到5月", "4月", Overlap.UNRELATED),
        ("5月1-3日", "5月1日至5月3日", Overlap.EQUAL),
        ("下午3点到5点", "15:00-17:00", Overlap.EQUAL),
    ],
)
def test_dates_compare(first, second, overlap):
    assert amounts.compare(date(first), date(second)) is overlap


@pytest.mark.parametrize(
    "text", ["13月", "2020-13-45", "8:70", "一百二十号", "3点5亿", "夜里两点", "3日内"]
)
def test_what_is_no_date(text):
    assert not list(dates.find(text))


@pytest.mark.parametrize(("text", "end"), [("周一一点也不忙", 2), ("8月13日11:30五棵松开赛", 10)])
def test_where_a_date_ends(text, end):
    assert [found[:2] for found in dates.find(text)] == [(0, end)]
