import math

import numpy as np
import pytest

from yunhan import InputError
from yunhan.engine import textrank
from yunhan.engine.analysis.vectors import Vectors

PASSAGE = "医生在医院治病。昨晚足球比赛踢平了。护士在医院照顾病人。医生和护士都关心病人。"


def test_overlap_is_formula_1():
    found = textrank.overlap([["a", "b", "c"], ["b", "c", "d", "d"], ["a"], ["a"], []])
    assert found[0, 1] == pytest.approx(2 / (math.log(3) + math.log(4)))
    assert np.isfinite(found).all()


def test_cosine_is_formula_2():
    vectors = Vectors({"a": 0, "b": 1}, np.array([[3, 0], [0, 4]], np.float32))
    assert textrank.cosine([["a", "b"], ["a"], []], vectors)[0] == pytest.approx([1, 0.6, 0])


@pytest.mark.parametrize("seed", range(5))
def test_weights_satisfy_formula_3(seed):
    drawn = np.random.default_rng(seed).uniform(-0.5, 1, (6, 6))
    w = np.triu(drawn, 1) + np.triu(drawn, 1).T
    w[5] = w[:, 5] = 0
    ws = textrank.weights(w + np.eye(6))
    w = w.clip(0)
    for i in range(6):
        received = sum(w[j, i] / w[j].sum() * ws[j] for j in range(6) if w[j, i])
        assert ws[i] == pytest.approx(0.15 + 0.85 * received)


@pytest.mark.parametrize("similarity", ["vectors", "overlap"])
def test_the_stray_sentence_is_left_out(similarity):
    summary = textrank.summarise(PASSAGE, count=3, similarity=similarity)
    assert "".join(s.word for s in summary) == PASSAGE.replace("昨晚足球比赛踢平了。", "")
    assert all(PASSAGE[slice(*s.span)] == s.word for s in summary)
    assert len(textrank.summarise(PASSAGE, similarity=similarity)) == 2


@pytest.mark.parametrize(("text", "count"), [(" ", 0), ("好", 1), ("……\n！\n？", 2)])
def test_texts_with_little_in_them(text, count):
    assert len(textrank.summarise(text)) == count


@pytest.mark.parametrize(
    ("text", "settings"),
    [("好。" * 2001, {}), ("好", {"count": 0}), ("好", {"similarity": "x"})],
    ids=["long", "count", "similarity"],
)
def test_refusals(text, settings):
    with pytest.raises(InputError):
        textrank.summarise(text, **settings)
