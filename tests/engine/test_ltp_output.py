"""LTP's outputs, written out by its annotation scheme, give the terms that the models expect."""

import random
from dataclasses import dataclass
from importlib.util import find_spec

import pytest

from yunhan import Engine, InputError
from yunhan.engine.analysis.ltp_output import Output, to_tokens
from yunhan.engine.analysis.terms import to_terms
from yunhan.kb.spelling import respell


def output(written, ner=(), srl=()):
    """A word is word/tag/head/label."""
    cws, pos, heads, labels = zip(*(item.split("/") for item in written.split()), strict=True)
    frames = [
        {"index": index, "arguments": [(role, "", *span) for role, span in roles.items()]}
        for index, roles in dict(srl).items()
    ]
    entities = [(tag, "", first, last) for tag, first, last in ner]
    return Output(cws, pos, {"head": list(map(int, heads)), "label": labels}, entities, frames)


def terms(given):
    text = "".join(given.cws)
    return to_terms(to_tokens(given, text), respell(text))


def arcs(given):
    found = terms(given)
    return {t.word: (t.dependency, t.head is not None and found[t.head].word) for t in found}


NOVEL = output(
    "约翰/nh/3/SBV 昨天/nt/3/ADV 买/v/0/HED 了/u/3/RAD 一/m/6/ATT 本/q/7/ATT 小说/n/3/VOB",
    ner=[("Nh", 0, 0)],
    srl={2: {"A0": (0, 0), "ARGM-TMP": (1, 1), "A1": (4, 6)}},
)
BOOK = output("约翰/nh/2/SBV 买/v/0/HED 了/u/2/RAD 一/m/5/ATT 本/q/6/ATT 书/n/2/VOB")
NO_BOOK = output("约翰/nh/3/SBV 没有/d/3/ADV 买/v/0/HED 书/n/3/VOB")
AVOIDED = output("Oracle/ws/2/SBV 避免/v/0/HED 文件/n/5/FOB 被/p/5/ADV 泄露/v/2/VOB")
LEAKED = output("Oracle/ws/2/SBV 泄露/v/0/HED 了/u/2/RAD 文件/n/2/VOB")
CAMPUS = output(
    "他/r/6/SBV 在/p/6/ADV 北京/ns/4/ATT 大学/n/5/ATT 里/nd/2/POB 读/v/0/HED 这/r/8/ATT"
    " 本/q/9/ATT 书/n/6/VOB",
    ner=[("Ni", 2, 3)],
    srl={5: {"ARG0": (0, 0), "LOC": (1, 4), "ARGM-ADV": (6, 8)}},
)


def test_words_tags_entities_and_roles():
    assert [(t.word, t.span, t.pos, t.head, t.entity, t.role) for t in terms(NOVEL)] == [
        ("约翰", (0, 2), "name", 2, "person", "agent"),
        ("昨天", (2, 4), "time", 2, None, "time"),
        ("买", (4, 5), "verb", None, None, None),
        ("了", (5, 6), "particle", 2, None, None),
        ("一", (6, 7), "numeral", 6, None, None),
        ("本", (7, 8), "measure", 4, None, None),
        ("小说", (8, 10), "noun", 2, None, "patient"),
    ]


def test_content_words_head_their_phrases():
    found, tree = terms(CAMPUS), arcs(CAMPUS)
    assert tree["大学"] == ("oblique", "读")
    assert tree["在"] == tree["里"] == ("marker", "大学")
    assert [found[index].word for index in found[5].arguments] == ["他", "大学", "书"]
    assert {t.word: t.role for t in found if t.role} == {"他": "agent", "大学": "place"}
    assert found[6].pos == "determiner"


def test_an_entity_includes_its_last_word():
    tokens = to_tokens(CAMPUS, "".join(CAMPUS.cws))
    named = [(t.word, t.entity, t.continues_entity) for t in tokens if t.entity]
    assert named == [("北京", "organisation", False), ("大学", "organisation", True)]


def test_a_passive_complement():
    tree = arcs(AVOIDED)
    assert (tree["文件"], tree["泄露"]) == (("subject", "泄露"), ("complement", "避免"))
    assert [term.word for term in terms(AVOIDED) if term.negated] == ["泄露"]


def test_a_word_keeps_the_role_that_its_own_verb_gives():
    asked = "我/r/2/SBV 请/v/0/HED 她/r/2/DBL 唱歌/v/2/VOB"
    roles = {1: {"A1": (2, 2)}, 3: {"A0": (2, 2)}}
    for frames in (roles.items(), reversed(roles.items())):
        assert terms(output(asked, srl=frames))[2].role == "patient"


def test_a_later_sentence_keeps_its_place_and_its_own_spelling():
    given = Output(["New ", "York", "，"], ["ws", "ws", "wp"], {"head": [2, 0, 2], "label": "AHW"})
    tokens = to_tokens(given, "好。New York,", start=2, before=2)
    assert [(t.word, t.start, t.head) for t in tokens] == [
        ("New", 2, 3),
        ("York", 6, None),
        (",", 10, 3),
    ]


def test_any_tree_stays_a_tree():
    chance = random.Random(4)
    for _ in range(300):
        order = chance.sample(range(8), 8)
        heads = {word: chance.choice(order[:n]) + 1 if n else 0 for n, word in enumerate(order)}
        labels = chance.choices(["ATT", "POB", "ADV", "VOB"], k=8)
        tags = chance.choices(["n", "p", "q", "nd", "r", "v"], k=8)
        dep = {"head": [heads[word] for word in range(8)], "label": labels}
        tokens = to_tokens(Output("字" * 8, tags, dep), "字" * 8)
        reached = [i for i, token in enumerate(tokens) if token.head is None]
        assert [tokens[i].dependency for i in reached] == ["root"]
        for head in reached:
            reached += (i for i, token in enumerate(tokens) if token.head == head)
        assert sorted(reached) == list(range(8))


@dataclass
class Written:
    outputs: tuple
    name = "ltp:written"

    def parse(self, texts):
        parses = {"".join(each.cws): each for each in self.outputs}
        return [to_tokens(parses[text], text) for text in texts]

    def segment(self, text):
        return list(text)


@pytest.mark.parametrize(
    ("model", "text", "hypothesis", "label"),
    [
        ("lexical", NOVEL, BOOK, "entailment"),
        ("lexical", NOVEL, NO_BOOK, "contradiction"),
        ("paper", NOVEL, BOOK, "entailment"),
        ("paper", NOVEL, NO_BOOK, "contradiction"),
        ("paper", AVOIDED, LEAKED, "contradiction"),
    ],
)
def test_the_models_work_with_it_unchanged(model, text, hypothesis, label):
    engine = Engine(model=model, analyzer=Written((text, hypothesis)))
    assert engine.judge("".join(text.cws), "".join(hypothesis.cws)).label == label


@pytest.mark.parametrize("name", ["ltp", "ltp:LTP/base", "LTP/tiny"])
def test_the_name_is_checked_without_loading(name):
    if find_spec("ltp"):
        assert Engine(analyzer=name).settings.analyzer == name
    else:
        with pytest.raises(InputError, match="needs the extra `ltp`"):
            Engine(analyzer=name)


def test_a_missing_folder_is_not_taken_for_a_name():
    with pytest.raises(InputError, match="unknown analyzer"):
        Engine(analyzer="ltp:/no/such/folder")
