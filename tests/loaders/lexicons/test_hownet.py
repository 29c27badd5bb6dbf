import pytest

import yunhan
from yunhan.kb.errors import InputError
from yunhan.kb.records import Synset


def test_the_three_files_join(samples, related):
    relation = related(*(samples / name for name in ("glossary.txt", "tree.dat", "triples.txt")))
    for line in (
        "牙医 hypernym 人",
        "牙医 hypernym 动物",
        "动物 hyponym 骡子",
        "车闸 whole 车",
        "沉甸甸 attribute 重量",
        "沉甸甸 excludes 轻飘飘",
        "苏州 hypernym 地方",
        "骡子 none 骆驼",  # equal definitions
        "牙医 none 骡子",
        "不睬 none 注意",
    ):
        first, expected, second = line.split()
        assert relation(first, second) == expected, line


def test_the_definition_gives_the_papers_half(load, samples, tmp_path):
    engine = yunhan.Engine(store=tmp_path / "graph.db", model="paper")
    records = load(samples / "glossary.txt").everything
    engine.kb.store.write(lambda change: change.put(records))
    (step,) = engine.judge("牙医", "医治").to_dict()["steps"]
    assert step["value"] == 0.5


def test_the_glossary_keeps_definitions(load, samples, saved):
    imported = load(samples / "glossary.txt")
    first = imported.records[0]
    assert first == Synset(first.id, "n", "human|人,*cure|医治,#tooth|牙", source="hownet")
    assert imported.skipped == {"stated before": 1, "an empty entry": 1}
    spaced = (samples / "glossary.txt").read_text("utf-8").replace("/", " \t")
    assert load(saved("g.dat", spaced)).records == imported.records


def test_the_tree_tells_values_from_kinds(load, samples):
    imported = load(samples / "tree.dat")
    assert imported.lines[-2:] == [
        "weight|重量 hypernym measurement|量度",
        "heavy|重 attribute weight|重量",
    ]
    assert imported.skipped == {"a root": 3, "a grammatical feature": 1}


def test_triples(load, samples):
    imported = load(samples / "triples.txt")
    assert imported.lines[1] == "LandVehicle|车 hypernym vehicle|交通工具"
    assert imported.skipped == {"stated before": 1, "the relation whatever": 1}


def test_openhownet(load, samples, related):
    imported = load(samples / "openhownet.txt")
    assert imported.skipped == {"stated before": 1, "in another language": 1}
    wholes = [line.split()[-1] for line in imported.lines if " whole " in line]
    assert wholes == ["LandVehicle|车", "machine|机器"]
    assert related(samples / "openhownet.txt")("牙医", "人") == "hypernym"


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        ("hownet", "人/N/human|人\n人,human", "line 2: write a sense"),
        ("hownet", "人/N/human|人\n人/N/human|人,,a|b", "line 2: .*empty feature"),
        ("hownet-tree", "0 a|甲 0\n1 b|乙 7", "line 2: .*parent's number, 7"),
        ("hownet-tree", "0 a|甲 1\n1 b|乙 0", "line 1: .*no root"),
        ("hownet-tree", "0 a|甲 0\n0 b|乙 0", "line 2: .*same number"),
        ("hownet-triples", "a|甲 antonym", "line 1: write two sememes"),
        ("openhownet", "NO.=1\nW_C=人\nDEF={human|人", "line 3: its DEF ends"),
        ("openhownet", "NO.=1\nW_C=人\nDEF={a|b}\nNO.=2\nW_C=狗", "line 4: .*no DEF"),
    ],
)
def test_a_bad_line_is_named(load, saved, format, text, message):
    with pytest.raises(InputError, match=message):
        load(saved("bad.txt", text), format=format)
