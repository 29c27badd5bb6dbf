"""Numerals, quantities, units and dates, read from bare strings."""

import math
import random

import pytest

from yunhan.engine.lexical import amounts, dates, numerals, quantities, units
from yunhan.engine.lexical.amounts import Overlap


def quantity(text):
    ((start, _, end, found),) = quantities.find(text, range(len(text) + 1))
    assert (start, end) == (0, len(text))
    return found


def date(text):
    ((start, end, found),) = dates.find(text)
    assert (start, end) == (0, len(text))
    return found


@pytest.mark.parametrize(
    ("numeral", "low", "high"),
    [
        ("零", 0, 0),
        ("十二", 12, 12),
        ("两百零五", 205, 205),
        ("一万五", 15_000, 15_000),
        ("三点一四", 3.14, 3.14),
        ("1,234.5", 1234.5, 1234.5),
        ("1.5亿", 1.5e8, 1.5e8),
        ("3万5000", 35_000, 35_000),
        ("二〇二四", 2024, 2024),
        ("三四", 3, 4),
        ("七八十", 70, 80),
        ("十几", 10, 20),
        ("几百", 200, 1000),
        ("一百多万", 1e6, 2e6),
    ],
)
def test_numeral(numeral, low, high):
    interval = numerals.read(numeral)
    assert (interval.low, interval.high) == (low, high)


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("三本", 3, 3, "本"),
        ("-5度", -5, -5, "度"),
        ("零下五度", -5, -5, "度"),
        ("七十五千克", 75, 75, "千克"),
        ("超过10人", 10, math.inf, "人"),
        ("不到五十元", -math.inf, 50, "元"),
        ("约100米", 90, 110, "米"),
        ("三到五万元", 30_000, 50_000, "元"),
        ("三十多岁", 30, 40, "岁"),
        ("百分之二十", 20, 20, "%"),
        ("四分之一", 25, 25, "%"),
        ("一半", 50, 50, "%"),
        ("两年半", 2.5, 2.5, "年"),
        ("一米八", 1.8, 1.8, "米"),
        ("八五折", 8.5, 8.5, "折"),
        ("$20", 20, 20, "$"),
        ("≥18岁", 18, math.inf, "岁"),
        ("<5本", -math.inf, 5, "本"),
    ],
)
def test_quantity(text, low, high, unit):
    found = quantity(text)
    assert (found.interval.low, found.interval.high, found.unit) == (low, high, unit)


@pytest.mark.parametrize(
    ("source", "target", "factor"),
    [
        ("公里", "米", 1000),
        ("斤", "公斤", 0.5),
        ("公顷", "亩", 15),
        ("小时", "分钟", 60),
        ("成", "%", 10),
        ("块", "角", 10),
        ("个", "名", 1),
        ("双", "只", None),
        ("美元", "元", None),
        ("米", "克", None),
        ("岁", "年", None),
        ("个百分点", "%", None),
    ],
)
def test_unit(source, target, factor):
    assert units.factor(source, target) == (factor and pytest.approx(factor))


@pytest.mark.parametrize(
    ("read", "first", "second", "overlap"),
    [
        (quantity, "0.3公里", "300米", Overlap.EQUAL),
        (quantity, "10人", "至少10人", Overlap.WITHIN),
        (quantity, "10人", "超过10人", Overlap.APART),
        (quantity, "-5度", "5度", Overlap.APART),
        (quantity, "超过5人", "不到9人", Overlap.PARTLY),
        (quantity, "第三名", "三名", Overlap.UNRELATED),
        (date, "2020-05-01", "二〇二〇年五月一日", Overlap.EQUAL),
        (date, "1985年3月", "1985年", Overlap.WITHIN),
        (date, "1985年", "二十世纪八十年代", Overlap.WITHIN),
        (date, "2019年12月", "2020年5月之前", Overlap.WITHIN),
        (date, "3月25日", "3月底", Overlap.WITHIN),
        (date, "下午三点半", "15:30", Overlap.EQUAL),
        (date, "上午九点", "晚上九点", Overlap.APART),
        (date, "周日", "星期天", Overlap.EQUAL),
        (date, "周一", "5月", Overlap.UNRELATED),
    ],
)
def test_comparison(read, first, second, overlap):
    assert amounts.compare(read(first), read(second)) is overlap


def test_whatever_is_read_from_noise_equals_itself():
    pieces = [
        *"0159零一两三四十百千万亿几半点多余第负-.,:/%~到年月日号时分折成米块个٣²😀",
        "9" * 30,
        "分之",
        "超过",
        "左右",
        "世纪",
        "下午",
        "之前",
    ]
    rng = random.Random(0)
    read = 0
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 8)))
        for start, *_, end, amount in (
            *dates.find(text),
            *quantities.find(text, range(len(text) + 1)),
        ):
            assert 0 <= start < end <= len(text), text
            assert amounts.compare(amount, amount) is Overlap.EQUAL, text
            read += 1
    assert read > 1000
