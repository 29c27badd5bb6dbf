import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.labels import Label, label_scheme

E, C, N, X = Label
ORDER = "entailment,neutral,contradiction"


@pytest.mark.parametrize(
    ("values", "order", "expected"),
    [
        ([" Entailment", "CONTRADICTORY", "neutral"], None, [E, C, N]),
        (["蕴含", "蘊涵", "矛盾关系", "中立", "不蕴含"], None, [E, E, C, N, X]),
        (["not_entailment", "non-entailment", "NO ENTAILMENT"], None, [X, X, X]),
        (["-", "", None, "'-", "—", -1, "e"], ORDER, [None] * 6 + [E]),
        (["TRUE", "FALSE", True, False], None, [E, X, E, X]),
        (["YES", "NO"], None, [E, X]),
        (["YES", "NO", "UNKNOWN"], None, [E, C, N]),
        (["是", "否"], None, [E, X]),
        (["Y", "N"], None, [E, X]),
        (["E", "N", "C"], None, [E, N, C]),
        ([0, "1", 2.0, "2.0", -1], ORDER, [E, N, C, C, None]),
        ([1, 2], ORDER, [N, C]),
        ([1, 2, 3], ORDER, [E, N, C]),
        ([0, 1], "不蕴含，蕴含", [X, E]),
        ([1, 0, -1], "1=entailment,0=neutral,-1=contradiction", [E, N, C]),
        (["YES", "NO"], "NO=contradiction", [E, C]),
        (["推得出", "矛盾"], "推得出=entailment", [E, C]),
    ],
)
def test_spellings(values, order, expected):
    scheme = label_scheme(values, order)
    assert [scheme.read(value) for value in values] == expected


@pytest.mark.parametrize(
    ("values", "order"),
    [
        ([0, 1, 2], None),
        ([-1, 0, 1], ORDER),
        ([0], "entailment"),
        ([0], "entailment,entailment"),
        ([0], "entailment,nuetral"),
        ([0], "0=entailment,neutral"),
    ],
)
def test_what_is_ambiguous_is_refused(values, order):
    with pytest.raises(InputError, match=r"label.order"):
        label_scheme(values, order)


@pytest.mark.parametrize("value", ["entialment", 7, "0.5", ["neutral"]])
def test_an_unknown_label(value):
    scheme = label_scheme(["neutral", "entailment", value])
    with pytest.raises(InputError, match="not known"):
        scheme.read(value)


def test_unknown_is_refused_once_no_has_been_read_as_two_way():
    with pytest.raises(InputError):
        label_scheme(["YES", "NO"]).read("UNKNOWN")
