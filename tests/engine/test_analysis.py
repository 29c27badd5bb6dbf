import random
from itertools import pairwise

import pytest

from yunhan import Engine, InputError
from yunhan.engine.analysis.analyzers import load_analyzer
from yunhan.engine.analysis.sentences import analyse
from yunhan.engine.analysis.spacy_folders import pinned_folder
from yunhan.engine.analysis.terms import Stop
from yunhan.engine.analysis.tokens import Entity, Pos, Role
from yunhan.kb.graph import Graph


@pytest.fixture
def own_engine(tmp_path):
    return Engine(store=tmp_path / "graph.sqlite")


def terms(engine, text):
    view = Graph(engine.kb.store).view()
    return analyse([text], load_analyzer("spacy"), view)[text].terms


def words(engine, text):
    return [term.word for term in terms(engine, text)]


def test_a_term_has_the_papers_fields(engine):
    found = {term.word: term for term in terms(engine, "约翰没有买小说。")}
    john, buy, novel = found["约翰"], found["买"], found["小说"]
    assert (john.pos, john.entity, john.role, john.span) == (
        Pos.NAME,
        Entity.PERSON,
        Role.AGENT,
        (0, 2),
    )
    assert (buy.negated, buy.stop, buy.head, novel.role) == (True, Stop.NONE, None, Role.PATIENT)
    assert [list(found)[index] for index in buy.arguments] == ["约翰", "小说"]
    assert set(buy.arguments) < set(buy.children)
    assert found["没有"].stop is found["。"].stop is Stop.FULL


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("原油售价在每桶37.8美元", "37.8"),
        ("他捐了3,000元", "3,000"),
        ("他没有把iPhone卖给我", "iPhone"),
        ("约翰买了一本书", "书"),
        ("申请人必须提交身份证复印件", "复印件"),
        ("新加坡基因组研究院（GIS）的科学家们发现了病毒", "新加坡基因组研究院"),
    ],
)
def test_one_term(engine, text, word):
    assert word in words(engine, text)


def test_a_new_word_is_one_term_and_leaves_other_sentences_alone(own_engine):
    unrelated = words(own_engine, "医生担心梗阻会复发")
    for word in ("心梗", "iPhone 15", "不粘锅铲"):
        own_engine.kb.add(word, "hypernym", "东西")
        assert word in words(own_engine, f"他说的是{word}。")
    assert words(own_engine, "医生担心梗阻会复发") == unrelated


def test_a_new_noun_is_read_as_one_whatever_its_pieces_were_tagged(own_engine):
    own_engine.kb.add("芬必得", "hypernym", "布洛芬缓释胶囊")
    assert own_engine.judge("他吃了芬必得。", "他吃了布洛芬缓释胶囊。").proved


@pytest.mark.parametrize("model", ["lexical", "paper"])
def test_spelling_changes_no_verdict_and_spans_point_into_the_users_string(model):
    engine = Engine(model=model)
    clean = engine.judge("约翰昨天买了3本小说。", "约翰买了3本书。")
    text, hypothesis = " 約翰\u3000昨天 買了３本 小 說。", "约翰\u200b買了 ３ 本書。"
    messy = engine.judge(text, hypothesis)
    assert (messy.label, messy.score) == (clean.label, clean.score) != ("neutral", 0)
    last = messy.steps[-1]
    assert text[slice(*last.text.span)] == last.text.word == "小 說"
    assert hypothesis[slice(*last.hypothesis.span)] == last.hypothesis.word == "書"


def test_terms_cover_any_text_in_order_and_form_a_tree(engine):
    rng = random.Random(3)
    pieces = [
        "中华",
        "人民",
        "共和国",
        "的",
        "不",
        "iPhone",
        " ",
        "37",
        ".",
        "8",
        "😀",
        "，",
        "\ud800",
        "書",
        "\n",
    ]
    for _ in range(150):
        text = "他" + "".join(rng.choices(pieces, k=rng.randint(1, 15)))
        found = terms(engine, text)
        spans = [term.span for term in found]
        assert all(a[1] <= b[0] for a, b in pairwise(spans))
        covered = "".join(text[start:end] for start, end in spans)
        assert "".join(covered.split()) == "".join(text.split())
        for term in found:
            for _ in found:
                term = term if term.head is None else found[term.head]
            assert term.head is None


def test_a_pipeline_is_read_from_a_named_folder(engine, tmp_path):
    expected = engine.judge("他买了小说", "他买了书")
    pinned = pinned_folder()
    assert Engine(analyzer=pinned).judge("他买了小说", "他买了书") == expected
    with pytest.raises(InputError, match="does not hold a spaCy pipeline"):
        Engine(analyzer=tmp_path).judge("他买了小说", "他买了书")
