"""Long sentences reach the model whole, and end in a verdict."""

import random

import pytest

from yunhan.engine.lexical.model import LexicalModel
from yunhan.engine.pipeline import Pipeline

SHAPES = {
    "list": "{name}、",
    "numbers": "他买了{number}本书，",
    "no stops": "{name}买书",
    "reports": "他说，",
    "nested reports": "他说",
    "owners": "朋友的",
    "comparisons": "{name}比李四高，",
    "conditions": "如果{name}来了，他就走。",
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_what_a_long_text_lacks_is_not_proved(engine, shape):
    rng = random.Random(0)
    text = ""
    while len(text) < 2400:  # deeper than Python's recursion limit, if read recursively
        name = rng.choice("王刘陈杨") + "".join(rng.sample("伟芳娜敏静磊洋勇杰娟", 2))
        text += shape.format(name=name, number=rng.randint(2, 999))
    batch = Pipeline(engine.settings).analyse([(text, text), (text, f"{text}。企鹅会游泳")])
    same, more = LexicalModel().judge(batch)
    assert (same.label, same.proved) == ("entailment", True)
    assert not (more.proved and more.label == "entailment")
