"""The programs in examples/ print what they should, and leave the user's own graph alone."""

import pytest

import yunhan
from tests.manual.pages import ROOT, Block
from tests.manual.reader import follow

PRINTED = {
    "check_answers.py": """
        这车贵吗？
          send: 星河X3的售价不到4000元。
        车有多重？
          send: 星河X3整车重36斤。
        在哪里生产，保修多久？
          hold: 车架由杭州的工厂生产。车架保修五年。
            false: 车架保修五年. The sheet says: 车架由杭州的工厂生产，保修三年。
        送头盔吗？
          hold: 商家赠送头盔。
            not proved: 商家赠送头盔
        """,
    "add_vocabulary.py": """
        With the bundled lexicon:
          患者每天服用立普妥。 → 患者每天服用降脂药。 no proof
            it would take: 立普妥 hypernym 降脂药
          患者没有服用抗凝药。 → 患者服用了华法林。 no proof
          医生给他开了抗凝药。 → 医生给他开了利伐沙班。 no proof
        With the glossary:
          患者每天服用立普妥。 → 患者每天服用降脂药。 entailment
            because 立普妥 synonym 阿托伐他汀
            because 阿托伐他汀 hypernym 降脂药
          患者没有服用抗凝药。 → 患者服用了华法林。 contradiction
            because 华法林 hypernym 抗凝药
          医生给他开了抗凝药。 → 医生给他开了利伐沙班。 no proof
        """,
    "explore_in_cypher.py bolt://127.0.0.1:7687": """
        他在萧山区养了一只哈士奇。 → 他在浙江养了一只动物。 entailment, by proof
        The way up: 哈士奇 → 狗 → 哺乳动物 → 动物
        Some other kinds of 狗: 公狗、博美、吉娃娃、哈巴狗
        萧山区 lies in: 杭州、浙江、中华人民共和国
        """,
}


@pytest.mark.parametrize("program", PRINTED, ids=lambda program: program.split(".")[0])
def test_a_program_prints_its_story(program, request):
    block = Block(program, "sh", None, f"python examples/{program}\n", PRINTED[program], "")
    follow([block], request)
    assert yunhan.Engine().kb.log() == []


def test_every_program_is_run():
    programs = {path.name for path in ROOT.glob("examples/*.py")}
    assert programs == {program.split()[0] for program in PRINTED}
