import random

import pytest

from yunhan.kb.spelling import normalise, respell


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("約翰買了一本書", "约翰买了一本书"),
        ("他看著顯著的著作", "他看着显著的著作"),
        ("３７．８％", "37.8%"),
        (" 约翰\u3000买\u200b了 ", "约翰买了"),
        ("买 iPhone \t 15 手机", "买iPhone 15手机"),
        ("아버지가  방에", "아버지가 방에"),
        ("10²", "10²"),
        ("\ud800", "\ufffd"),
    ],
)
def test_normal_spelling(written, normal):
    assert normalise(written) == normal


def test_every_character_points_back_to_its_origin():
    rng = random.Random(2)
    for _ in range(500):
        original = "".join(
            rng.choices("書书 \t\u200b\x00Ａa1１，😀𠮷\udc80乾", k=rng.randint(1, 12))
        )
        spelling = respell(original)
        assert len(spelling.text) == len(spelling.origins)
        for index, char in enumerate(spelling.text):
            start, end = spelling.span(index, index + 1)
            assert char in " 乾" or normalise(original[start:end]) == char
