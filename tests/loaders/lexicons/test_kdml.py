import random

import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.lexicons.kdml import Concept, parse_flat, parse_nested
from yunhan.loaders.lexicons.sememes import links


def test_flat():
    assert parse_flat("a|甲,%b|乙,^$c|丙,time=d|丁,(e f|戊)") == Concept(
        "a|甲",
        "",
        (Concept("b|乙", "%"), Concept("c|丙", "^$"), Concept("d|丁", "time"), Concept("(e f|戊)")),
    )


def test_nested():
    assert parse_nested('{a|甲:of="x,y|乙",{b|丙:agent={~}}};{place={?}}') == (
        Concept(
            "a|甲", "", (Concept('"x,y|乙"', "of"), Concept("b|丙", "", (Concept("~", "agent"),)))
        ),
        Concept("", "", (Concept("?", "place"),)),
    )


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nests"):
        parse_nested("{a|甲:" * 5000)


def _concept(draw, role="", depth=0):
    width = draw.randrange(4) if depth < 3 else 0
    features = (_concept(draw, draw.choice(["", "whole", "host"]), depth + 1) for _ in range(width))
    return Concept(draw.choice(["a|甲", "b c|乙", "~", "$"]), role, tuple(features))


def _written(concept):
    role = f"{concept.role}=" if concept.role else ""
    features = ",".join(map(_written, concept.features))
    return f"{role}{{{concept.sememe}{':' * bool(features)}{features}}}"


def test_random_trees_parse_back():
    draw = random.Random(1)
    for _ in range(300):
        concept = _concept(draw)
        assert parse_nested(_written(concept)) == (concept,)


def test_damaged_definitions_parse_or_are_refused():
    draw = random.Random(2)
    outcomes = set()
    for _ in range(2000):
        text = list(draw.choice([_written(_concept(draw)), "aValue|属性值,%b|乙,(c|丙),r=^d|丁"]))
        for _ in range(draw.randrange(1, 4)):
            at = draw.randrange(len(text) + 1)
            text[at : at + draw.randrange(3)] = draw.choice(["", *'{}:,;="|%^() \n甲｜\u200b'])
        for parse in (parse_nested, lambda text: [parse_flat(text)]):
            try:
                found = [link for concept in parse("".join(text)) for link in links(concept)]
            except InputError:
                outcomes.add("refused")
            else:
                outcomes.add("parsed")
                assert all(sememe.count("|") == 1 for _, sememe in found)
    assert outcomes == {"parsed", "refused"}
