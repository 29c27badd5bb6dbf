"""The first paper's printed values, and each choice made where it is silent."""

import math
import random
from dataclasses import dataclass

import pytest

from yunhan import Engine, InputError, PaperModel
from yunhan.engine.analysis.terms import to_terms
from yunhan.engine.analysis.tokens import Dependency, Pos, Token
from yunhan.engine.paper import formulas
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.records import Fact, Layer, Relation, Source, Synset, SynsetId
from yunhan.kb.spelling import respell

# A token is word/part of speech/head/dependency, with heads counted from 1. A lone word is a noun.
EXAMPLE_1 = (
    "约翰/name/3/subject 昨天/time/3/adverbial 买/verb 了/particle/3/marker 一/numeral/7/attribute"
    " 本/measure/5/marker 小说/noun/3/object",
    "约翰/name/2/subject 买/verb 了/particle/2/marker 一/numeral/6/attribute 本/measure/4/marker"
    " 书/noun/2/object",
)
EXAMPLE_2 = (
    "四月份/time/3/attribute 原油/noun/3/attribute 售价/noun/4/subject 在/verb"
    " 每/determiner/6/attribute"
    " 桶/measure/8/attribute 37.8/numeral/8/attribute 美元/measure/4/object ,/punctuation/4/marker"
    " 下降/verb/4/coordinate 了/particle/10/marker 28/numeral/13/attribute 美分/measure/10/object",
    "原油/noun/2/attribute 价格/noun/3/subject 上升/verb 到/verb/3/complement"
    " 每/determiner/6/attribute"
    " 桶/measure/8/attribute 37.8/numeral/8/attribute 美元/measure/4/object",
)
# Only the clauses that formula (7) looks at.
EXAMPLE_3 = (
    "提取/verb/4/attribute 出来/verb/1/complement 的/particle/1/marker 病毒/noun/6/attribute"
    " 的/particle/4/marker 基因",
    "基因/noun/2/subject 变化/verb",
)
EXAMPLE_4 = (
    "Oracle/name/4/subject 已经/adverb/4/adverbial 尽力/adverb/4/adverbial 避免/verb"
    " 文件/noun/7/subject 被/preposition/7/marker 泄露/verb/4/complement",
    "Oracle/name/2/subject 泄露/verb 了/particle/2/marker 一/numeral/7/attribute"
    " 个/measure/4/marker 机密/adjective/7/attribute 文件/noun/2/object",
)

SYNSETS = {
    "novel": "小说",
    "book": "书",
    "publication": "出版物",
    "price": "售价 价格",
    "rise": "上升",
    "fall": "下降",
    "extract": "提取",
    "change": "变化",
    "wheel": "车轮",
    "car": "汽车",
    "heavy": "重",
    "weight": "重量",
    "lend": "借 贷 出借",
    "borrow": "借 贷 借入",
    "open": "开",
    "shut": "关",
    "operate": "关",
    "teacher": "教师",
}
RELATIONS = (
    "novel hypernym book",
    "book hypernym publication",
    "rise antonym fall",
    "extract hypernym change",
    "wheel whole car",
    "heavy attribute weight",
    "lend antonym borrow",
    "open antonym shut",
    "open hypernym operate",
)
PROSE = {"teacher": ("在学校教书的人", "尊称老师"), "car": ("a motor vehicle", "")}


def tokens(written):
    parse, start = [], 0
    for item in written.split():
        word, *given = item.split("/")
        pos, head, dependency = [*given, *("noun", "0", "root")[len(given) :]]
        head = int(head) - 1 if int(head) else None
        parse.append(Token(word, start, Pos(pos), head, Dependency(dependency)))
        start += len(word)
    return parse


def plain(written):
    return "".join(token.word for token in tokens(written))


@dataclass
class WrittenParses:
    sentences: tuple
    name = "written"

    def parse(self, texts):
        parses = {plain(written): tokens(written) for written in self.sentences}
        return [parses[text] for text in texts]

    def segment(self, text):
        return {"在学校教书的人": "在 学校 教书 的 人", "尊称老师": "尊称 老师"}[text].split()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    records, ranks = [Source("fixture", Layer.IMPORTED, "CC0")], {}
    for name, words in SYNSETS.items():
        records.append(Synset(name, "", *PROSE.get(name, ("", "")), source="fixture"))
        for word in words.split():
            ranks[word] = ranks.get(word, 0) + 1
            records.append(Fact(word, Relation.SENSE, SynsetId(name), "fixture", ranks[word]))
    for head, relation, tail in map(str.split, RELATIONS):
        records.append(Fact.of(SynsetId(head), Relation(relation), SynsetId(tail), "fixture"))
    store = EmbeddedStore(tmp_path_factory.mktemp("paper") / "graph.sqlite", lexicon=False)
    store.write(lambda transaction: transaction.put(records))
    yield store
    store.close()


@pytest.fixture
def judge(store):
    def run(text, hypothesis, *, two_way=False, **settings):
        analyzer = WrittenParses((text, hypothesis))
        engine = Engine(
            store=store, model=PaperModel(**settings), analyzer=analyzer, two_way=two_way
        )
        return engine.judge(plain(text), plain(hypothesis))

    return run


def table(verdict):
    return {s.hypothesis.word: (s.text and s.text.word, s.value) for s in verdict.steps}


def test_example_1_a_novel_is_a_book(judge):
    verdict = judge(*EXAMPLE_1)
    assert table(verdict)["书"] == ("小说", 1)
    assert (verdict.label, verdict.score, verdict.proved) == ("entailment", 1, False)


@pytest.mark.parametrize("smoothing", [False, True])
def test_example_2_gives_table_1(judge, smoothing):
    verdict = judge(*EXAMPLE_2, smoothing=smoothing)
    assert table(verdict) == {
        "原油": ("原油", 1),
        "价格": ("售价", 1),
        "上升": ("下降", -1),
        "37.8": ("37.8", 1),
    }
    assert [step.relation for step in verdict.steps[:3]] == ["same", "synonym", "antonym"]
    assert (verdict.label, verdict.score) == ("contradiction", -1)
    assert judge(*EXAMPLE_2, two_way=True).label == "not_entailment"


def test_example_3_arguments_halve_a_verb(judge):
    assert table(judge(*EXAMPLE_3, smoothing=False))["变化"] == ("提取", 1)
    assert table(judge(*EXAMPLE_3))["变化"] == ("提取", 0.5)


def test_example_4_avoiding_negates_its_complement(judge):
    assert table(judge(*EXAMPLE_4, smoothing=False))["泄露"] == ("泄露", -1)
    assert table(judge(*EXAMPLE_4))["泄露"] == ("泄露", pytest.approx(-2 / 3))


def test_a_verbs_arguments_are_its_nouns():
    terms = to_terms(tokens(EXAMPLE_4[1]), respell(plain(EXAMPLE_4[1])))
    assert {terms[index].word for index in terms[1].arguments} == {"Oracle", "文件"}


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("约翰昨天买了一本小说。", "约翰买了一本书。", "entailment"),
        (
            "四月份原油售价在每桶 37.8 美元，下降了 28 美分。",
            "原油价格上升到每桶 37.8 美元。",
            "contradiction",
        ),
    ],
)
def test_examples_1_and_2_with_the_real_analyser_and_lexicon(text, hypothesis, label):
    assert Engine(model="paper").judge(text, hypothesis).label == label


@pytest.mark.parametrize(
    ("text", "hypothesis", "p"),
    [
        ("苹果汁", "苹果", 1),
        ("热狗", "狗", 1),
        ("苹果", "苹果汁", 0),
        ("大学生", "学", 0),
        ("价格", "售价", 1),
        ("小说", "书", 1),
        ("书", "小说", 1),
        ("车轮", "汽车", 1),
        ("汽车", "车轮", 1),
        ("重", "重量", 1),
        ("上升", "下降", -1),
        ("下降", "上升", -1),
        ("小说", "出版物", 0),
        # Only a whole word of a Chinese definition or note, and only of the text's word.
        ("教师", "学校", 0.5),
        ("教师", "老师", 0.5),
        ("教师", "书", 0),
        ("学校", "教师", 0),
        ("汽车", "vehicle", 0),
    ],
)
def test_one_word_entails_another(judge, text, hypothesis, p):
    assert judge(text, hypothesis).steps[0].value == p


def test_depth_follows_hypernyms_further(judge):
    assert judge("小说", "出版物", depth=2).score == judge("出版物", "小说", depth=2).score == 1


@pytest.mark.parametrize(
    ("text", "hypothesis", "relation", "p"),
    [("出借", "借", "affix", 1), ("借", "贷", "synonym", 1), ("开", "关", "antonym", -1)],
)
def test_ties_go_to_identity_then_a_shared_synset_then_an_antonym(
    judge, text, hypothesis, relation, p
):
    [step] = judge(text, hypothesis).steps
    assert (step.relation, step.value) == (relation, p)


def test_the_floor_stands_in_for_an_unmatched_word(judge):
    literal = judge(*EXAMPLE_4, floor=0)
    assert (literal.label, literal.score) == ("neutral", 0)
    floored = judge(*EXAMPLE_4, floor=0.2, threshold=0.5, smoothing=False)
    assert (floored.label, floored.score) == ("contradiction", pytest.approx(-(0.04 ** (1 / 5))))
    assert [(gap.kind, gap.hypothesis.word) for gap in floored.gaps] == [
        ("unknown_word", "一"),
        ("unknown_word", "机密"),
    ]


def test_the_threshold_is_inclusive(judge):
    assert judge("教师", "学校", threshold=0.5).label == "entailment"
    assert judge("教师", "学校", threshold=0.51).label == "neutral"
    assert judge("下降", "上升", threshold=1).label == "contradiction"


def test_only_hypothesis_verbs_are_smoothed(judge):
    assert table(judge(EXAMPLE_3[0], "基因/noun/2/subject 变化/noun"))["变化"] == ("提取", 1)


def test_the_text_word_is_chosen_after_smoothing(judge):
    text = "水位/noun/2/subject 上升/verb 售价/noun/4/subject 下降/verb/2/coordinate"
    hypothesis = "价格/noun/2/subject 上升/verb"
    assert table(judge(text, hypothesis))["上升"] == ("下降", -1)


def test_an_argument_is_shared_when_the_texts_entails_it(judge):
    juice, apple = "买/verb 苹果汁/noun/1/object", "买/verb 苹果/noun/1/object"
    assert table(judge(juice, apple))["买"] == ("买", 1)
    assert table(judge(apple, juice))["买"] == ("买", 0.5)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("乙/noun/2/subject 来/verb 甲/noun/5/subject 不/adverb/5/adverbial 来/verb", 4),
        ("甲/noun/3/subject 不/adverb/3/adverbial 来/verb 甲/noun/5/subject 来/verb", 4),
        ("乙/noun/2/subject 来/verb 丙/noun/4/subject 来/verb", 1),
    ],
)
def test_tied_text_words_go_by_shared_arguments_then_negation_then_order(judge, text, start):
    verdict = judge(text, "甲/noun/2/subject 来/verb", smoothing=False)
    assert verdict.steps[1].text.span[0] == start


def test_a_half_stop_word_counts_for_polarity_only(judge):
    affirmed = "甲/noun/2/subject 是/verb 教师/noun/2/object"
    denied = "甲/noun/3/subject 不/adverb/3/adverbial 是/verb 教师/noun/3/object"
    assert judge("甲 教师", affirmed, floor=0).score == 1
    assert judge(denied, affirmed).score == -1


def test_polarities_multiply(judge):
    assert judge("下降", "不/adverb/2/adverbial 上升/verb").score == 1
    assert judge("下降 开", "上升 关").score == 1


def test_a_hypothesis_of_stop_words_is_neutral(judge):
    verdict = judge("是/verb 的/particle/1/marker", "是/verb 的/particle/1/marker")
    assert (verdict.label, verdict.score) == ("neutral", 0)


@pytest.mark.parametrize(
    "settings", [{"threshold": 0}, {"threshold": math.nan}, {"floor": -0.1}, {"depth": 0}]
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InputError):
        PaperModel(**settings)


def test_a_verdict_records_changed_settings(judge):
    assert judge("书", "书").model == "paper"
    assert judge("书", "书", smoothing=False).model == "paper(smoothing=False)"


def test_entailment_is_the_signed_root_of_the_product():
    chance = random.Random(13)
    for _ in range(200):
        values = chance.choices([-1, -0.5, 1 / 3, 0.5, 1], k=chance.randint(1, 12))
        product = math.prod(values)
        score = formulas.entailment(formulas.polarity(values), formulas.similarity(values, 0))
        assert score == pytest.approx(math.copysign(abs(product) ** (1 / len(values)), product))


def test_a_long_hypothesis_does_not_underflow():
    assert formulas.similarity([0.0] * 5000, 0.1) == pytest.approx(0.1)


def test_a_gap_tells_an_unstated_word_from_an_unknown_one():
    engine = Engine(model="paper")
    kinds = [engine.judge("他买了书", f"他买了{word}").gaps[0].kind for word in ("雨伞", "qzx")]
    assert kinds == ["not_stated", "unknown_word"]
