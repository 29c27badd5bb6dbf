import random

import pytest

import yunhan
from yunhan.engine.passages.document import LONGEST_UNIT, Document
from yunhan.engine.passages.selection import select
from yunhan.engine.pipeline import LONG

FILLER = "".join(f"第{number}号仓库存放着旧家具。" for number in range(100, 160))


def outcomes(report):
    return [(c.claim, c.verdict.label.value if c.verdict.proved else None) for c in report.claims]


@pytest.mark.parametrize(
    ("answer", "claims"),
    [
        ("小王去了商店，买了两本书。", ["小王去了商店", "小王买了两本书"]),
        (
            "这款手机重180克，支持无线充电，电池容量为5000毫安时。",
            ["这款手机重180克", "这款手机支持无线充电", "这款手机电池容量为5000毫安时"],
        ),
        ("2019年，公司亏损，裁员500人。", ["2019年，公司亏损", "2019年，公司裁员500人"]),
        ("张三是医生。他在北京工作。", ["张三是医生", "张三在北京工作"]),
        ("星云X1是耳机，重量为250克。", ["星云X1是耳机", "星云X1重量为250克"]),
        ("iPhone 15是手机，支持快充。", ["iPhone 15是手机", "iPhone 15支持快充"]),
        ("张三打了李四。他哭了。", ["张三打了李四", "他哭了"]),
        ("1. **小王**是医生[1]。\n2. 小李是律师。", ["小王是医生", "小李是律师"]),
        ("如果下雨：\n- 比赛取消\n- 观众退票", ["如果下雨：比赛取消", "如果下雨：观众退票"]),
    ],
)
def test_an_answer_is_split_into_claims(engine, answer, claims):
    assert [each.claim for each in engine.check("天气很好。", answer).claims] == claims


@pytest.mark.parametrize(
    "sentence",
    [
        "如果下雨，比赛取消，观众退票",
        "比赛取消，观众退票，除非天气好转",
        "据说，张三去了北京，买了房子",
        "李四认为张三去了北京，买了房子",
        "张三去了北京，买了房子，李四说",
        "张三打算去北京，买一套房子",
        "张三去了北京，买了房子吗？",
        "张三去了北京，或者去了上海",
        "因为下雨了，比赛取消了",
        "有些学生去了北京，买了房子",
        "张三买了一只狗，很可爱",
    ],
)
def test_what_depends_on_another_clause_stays_with_it(engine, sentence):
    assert outcomes(engine.check(FILLER + sentence, sentence)) == [(sentence, "entailment")]


def test_no_word_escapes_and_a_copy_is_proved(engine):
    chance = random.Random(3)
    clauses = [
        *("小王去了商店", "买了两本书", "如果下雨", "他很高兴", "2019年", "据说", "售价35元"),
        *(
            "但没有成功",
            "《红楼梦》是小说",
            "（见附录，第3页）",
            "在北京",
            "iPhone 15很贵",
            "老師說",
        ),
    ]
    for _ in range(40):
        answer = (
            "".join(chance.choice(clauses) + chance.choice("，，；。") for _ in range(4)) + "完毕。"
        )
        report = engine.check(f"{FILLER}\n\n{answer}", answer)
        covered = {place for claim in report.claims for place in range(*claim.span)}
        missed = {char for place, char in enumerate(answer) if place not in covered}
        assert missed <= set("，；。但"), answer
        assert report.passed(), answer


@pytest.mark.parametrize(
    "source",
    [
        "据说，张三买了房子。",
        "如果张三买了房子，李四就搬家。",
        "李四说：“天气很好。张三买了房子。”",
        "李四说：“" + "天气很好。" * 70 + "张三买了房子。天气很好。”",
        "张三买了房子。这是谣言。",
        "张三买了房子。开玩笑的。",
        "张三买了房子。❌",
        "张三买了房子，不对，是李四买了房子。",
        "网传消息如下：\n1. 李四搬家了。\n2. 张三买了房子。",
        "假如" + "天气很好，" * 50 + "张三买了房子。",
        "张三买了房子吗？",
        "好" * 298 + "并非张三买了房子" + "好" * 300,
    ],
)
def test_what_the_source_does_not_assert_does_not_pass(engine, source):
    assert not engine.check(FILLER + source, "张三买了房子。").passed(accept_estimates=True)


@pytest.mark.parametrize(
    ("source", "claim", "quotes"),
    [
        ("张三是医生。他在北京工作。", "张三在北京工作", ["张三是医生。", "他在北京工作。"]),
        (
            "华为公司很大。该公司位于深圳。",
            "华为公司位于深圳",
            ["华为公司很大。", "该公司位于深圳。"],
        ),
        (
            "小王买了苹果。小王买了香蕉。",
            "小王买了苹果和香蕉",
            ["小王买了苹果。", "小王买了香蕉。"],
        ),
        ("張三 買了一本小說。", "张三买了一本书", ["張三 買了一本小說。"]),
    ],
)
def test_evidence_is_quoted_from_the_source(engine, source, claim, quotes):
    source = f"{FILLER}\n\n{source}\n\n{FILLER}"
    (checked,) = engine.check(source, claim).claims
    assert checked.passed()
    assert [source[slice(*quote.span)] for quote in checked.evidence] == quotes
    for step in checked.verdict.steps:
        assert claim[slice(*step.hypothesis.span)] == step.hypothesis.word
        assert not step.text or source[slice(*step.text.span)] == step.text.word


def test_a_bound_and_a_price_are_read_as_such(engine):
    source = "星河X3是一款电动自行车，整车重18公斤，售价3999元。"
    report = engine.check(source, "星河X3售价3999元，支持无线充电。")
    assert report.claims[1].claim == "星河X3支持无线充电"
    report = engine.check(source, "星河X3整车重36斤，售价不到4000元。")
    assert report.passed(accept_estimates=True)


def test_a_copied_pronoun_must_mean_the_same_person(engine):
    report = engine.check("张三是医生。李四是运动员。他获得了冠军。", "张三是医生。他获得了冠军。")
    assert [claim.passed(accept_estimates=True) for claim in report.claims] == [True, False]


def test_evidence_is_found_through_the_graph(engine):
    others = "".join(f"小王养了{number}盆花。" for number in range(2, 40))
    (checked,) = engine.check(f"{others}小王养了一只哈士奇。{others}", "小王养了动物。").claims
    assert checked.passed()
    assert [quote.word for quote in checked.evidence] == ["小王养了一只哈士奇。"]


def test_a_source_that_disagrees_with_itself_proves_nothing(engine):
    source = "张三去了北京。" * 20 + FILLER + "张三没有去北京。"
    (checked,) = engine.check(source, "张三去了北京。").claims
    assert checked.conflict
    assert not checked.verdict.proved
    assert not checked.passed(accept_estimates=True)
    assert [quote.word for quote in checked.evidence] == ["张三去了北京。", "张三没有去北京。"]


def test_two_articles_do_not_conflict(engine):
    source = (
        "甲鱼（学名：A）是一种鱼。体长可达14公分。\n\n乙鲷（学名：B）是一种鱼。体长可达18公分。"
    )
    assert engine.check(source, "体长可达14公分。").passed()
    assert engine.check(source.replace("乙鲷", "甲鱼"), "体长可达14公分。").claims[0].conflict


@pytest.mark.parametrize(
    "claim",
    [
        "青河大桥由林远于1994年设计。",
        "青河大桥的引桥长860米。",
        "青河大桥由周平于1984年设计。",
        "青河大桥不是省内最早的斜拉桥。",
        "林远是画家。",
        "总结：",
        "但是，",
    ],
)
def test_no_estimate_passes_a_changed_detail(engine, claim):
    source = "青河大桥（旧称东门桥）由工程师林远于1984年主持设计，是省内最早的斜拉桥，"
    source += "主桥长860米，引桥长240米。林远的弟弟是画家。"
    assert not engine.check(source, claim).passed(accept_estimates=True)


@pytest.mark.parametrize(
    ("source", "kept", "changed"),
    [
        ("林远是著名桥梁工程师周平·李的儿子。", "林远是周平的儿子。", "周平是林远的儿子。"),
        ("1920年，林远攻入青河，俘虏了守将周平。", "林远攻入青河。", "周平在1920年攻入青河。"),
        (
            "卫星绕行星公转约需十六天，始终朝向行星。",
            "卫星绕行星公转。",
            "行星绕卫星公转约需十六天。",
        ),
        ("雄鸟负责觅食和警戒，雌鸟则负责孵卵。", "雌鸟负责孵卵。", "雄鸟负责孵卵。"),
        ("唐太宗任命魏征为谏议大夫。", "唐太宗任命了魏征。", "唐太宗被魏征任命为谏议大夫。"),
    ],
)
def test_parties_keep_their_roles(engine, source, kept, changed):
    assert engine.check(source, kept).passed(accept_estimates=True)
    assert not engine.check(source, changed).passed(accept_estimates=True)


@pytest.mark.parametrize(
    ("source", "answer", "message"),
    [
        ("天晴。", "1. ……\n- ！", "no claim"),
        ("天晴。", " ", "answer is empty"),
        ("晴" * 1_000_001, "天晴。", "limit is 1,000,000"),
        ("天晴。", "晴" * 10_001, "limit is 10,000"),
    ],
    ids=["marks", "blank", "source", "answer"],
)
def test_bad_input_is_refused(engine, source, answer, message):
    with pytest.raises(yunhan.InputError, match=message):
        engine.check(source, answer)


def test_judge_reads_a_million_characters_to_the_end(engine):
    ending = "约翰买了一本小说。"
    text = (FILLER * 1200)[: 1_000_000 - len(ending) - 1] + "。" + ending
    verdict = engine.judge(text, "约翰买了一本书。")
    assert verdict.proved
    assert text[slice(*verdict.steps[-1].text.span)] == "小说"


@pytest.mark.parametrize("model", ["lexical", "paper"])
def test_a_long_text_keeps_its_place_among_short_ones(model):
    text = f"约翰买了一本小说。{FILLER}李四去了北京。"
    assert len(text) > LONG
    pairs = [
        ("他来了。", "他来了。"),
        (text, "约翰买了小说。李四去了北京。"),
        (text, "李四没有去北京。"),
    ]
    verdicts = list(yunhan.Engine(model=model, two_way=True).judge_many(pairs))
    assert [v.label.value for v in verdicts] == ["entailment", "entailment", "not_entailment"]
    assert {"约翰", "北京"} <= {text[slice(*s.text.span)] for s in verdicts[1].steps if s.text}


def test_a_source_without_punctuation(engine):
    source = "今天天气很好我们去了公园" * 2000
    source = source[:12_012] + "小王买了一本小说" + source[12_012:]
    (checked,) = engine.check(source, "小王买了一本小说").claims
    assert "小王买了一本小说" in "".join(quote.word for quote in checked.evidence)


def test_the_index_agrees_with_a_plain_search():
    chance = random.Random(5)
    text = "".join(chance.choices("甲乙丙丁，。", [9, 9, 9, 9, 1, 0.2], k=5000))
    document = Document(text)
    assert "".join(text[slice(*unit)] for unit in document.units) == text
    assert max(end - start for start, end in document.units) <= LONGEST_UNIT
    for length in range(1, 8):
        word = "".join(chance.choices("甲乙丙丁", k=length))
        starts = (place for place in range(len(text)) if text.startswith(word, place))
        assert document.holding(word).tolist() == sorted(set(map(document.unit_at, starts)))


def test_selection_keeps_within_a_budget(engine):
    batch = engine._pipeline.analyse([("好", "约翰买了小说。")])
    text = f"{FILLER}约翰买了一本小说。{FILLER}"
    chosen = select(text, batch.pairs[0][1], batch.graph, lambda part: len(part) < 12)
    assert chosen.text == "约翰买了一本小说。"
