"""Emoji, other scripts, signs and code never crash, and never yield a false proof."""

import random

import pytest

import yunhan

DIFFERENT = [
    ("我很😀", "我很😡"),
    ("他来了😀", "😀😀"),
    ("🐱吃了🐟", "🐟吃了🐱"),
    ("测试通过✗", "测试通过"),
    ("❌他来了", "他来了"),
    ("他来了❓", "他来了"),
    ("他~~来了~~", "他来了"),
    ("评分★★★", "评分★★"),
    ("It is not raining", "It is raining"),
    ("John loves Mary", "Mary loves John"),
    ("If it rains, we stay.", "we stay."),
    ('He said: "I am rich"', "I am rich"),
    ("他maybe来了", "他来了"),
    ("他买了FAKE手表", "他买了手表"),
    ("他来了(not true)", "他来了"),
    ("Wrong: 他来了", "他来了"),
    ("他bu喜欢猫", "他喜欢猫"),
    ("猫が魚を食べた", "魚が猫を食べた"),
    ("나는 학생이 아니다", "나는 학생이"),
    ("Мать любит дочь", "дочь любит Мать"),
    ("ไม่ชอบแมว", "ชอบแมว"),
    ("A>B", "A<B"),
    ("甲>乙", "乙>甲"),
    ("他会C++", "他会C#"),
    ("他会C++", "他会C"),
    ("答案是3+2", "答案是3-2"),
    ("答案是3+2", "答案是5"),
    ("比分是3:2", "比分是3"),
    ("版本是1.10", "版本是1.1"),
    ("功率是5mW", "功率是5MW"),
    ("网址是a.com.cn", "网址是a.com"),
    ("网址是http://a.com/X", "网址是http://a.com/x"),
    ("if (!x) return", "if (x) return"),
    ("他是\ud800", "他是\ud801"),
    ("他\ufffd来", "他来"),
]
CLAUSES = ["他来了", "妈妈买了一本书", "这部电影很好看", "小王比小李高", "他没去北京"]
UNREAD = ["😡", "👎", "✗", "¬", "≠", "not", "never", "не", "ない", "안", "\ud800", "/", "^"]


@pytest.fixture(scope="module")
def paper():
    return yunhan.Engine(model="paper")


@pytest.mark.parametrize(("text", "hypothesis"), DIFFERENT, ids=ascii)
def test_what_differs_is_not_proved(engine, paper, text, hypothesis):
    assert not engine.judge(text, hypothesis).proved
    assert not paper.judge(text, hypothesis).proved
    assert engine.judge(text, text).label == "entailment"


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("他昨天买了一部iPhone", "他买了一部iPhone"),
        ("他昨天下载了一个APP", "他下载了一个app"),
        ("他在IBM买了一本小说", "他买了一本书"),
        ("他昨天买了🍎", "他买了🍎"),
        ("他买了一本小说，今天好开心😀", "他买了一本书"),
    ],
)
def test_a_name_or_another_clause_stops_no_proof(engine, text, hypothesis):
    verdict = engine.judge(text, hypothesis)
    assert (verdict.label, verdict.proved) == ("entailment", True)


def test_an_unread_word_is_neither_dropped_nor_added(engine):
    rng = random.Random(0)
    pairs = []
    for _ in range(150):
        clause = rng.choice(CLAUSES)
        place = rng.randint(0, len(clause))
        one, other = (clause[:place] + word + clause[place:] for word in rng.sample(UNREAD, 2))
        pairs += [(one, clause), (clause, one), (one, other)]
    for pair, verdict in zip(pairs, engine.judge_many(pairs), strict=True):
        assert not verdict.proved, pair
    for text, answer in pairs[:60]:
        assert not engine.check(text, answer).passed(), (text, answer)
        assert engine.check(text, text).passed(), text


def test_without_chinese_only_the_same_words_are_entailed(engine):
    rng = random.Random(1)
    pool = [*UNREAD[:-3], "John", "rains", "A", "x", *"<>=+-!?,.()", " ", "\u200b", "\x00"]
    pairs = []
    for _ in range(300):
        words = rng.sample(pool, rng.randint(2, 6))
        kept = rng.sample(words, rng.randint(1, len(words)))
        pairs.append(("Q" + "".join(words) + "Z", "Q" + "".join(kept) + "Z"))
    for pair, verdict in zip(pairs, engine.judge_many(pairs), strict=True):
        text, hypothesis = ([c for c in each if c.isprintable() and c != " "] for each in pair)
        assert verdict.label != "entailment" or text == hypothesis, pair
