import random

import pytest

from yunhan.engine.analysis.splitting import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "下雨了。|你带伞了吗？|快走！",
        "真的吗？！|我不信",
        "他说：“下雨了。我不去了。”|我们只好回家。",
        "他说：“她问‘去吗？’我没答。”|大家笑了。",
        "他喊了一声“快跑！”就不见了。|天黑了。",
        "“你去吗？”他问。|“不去。”|门关上了。",
        "“走吧。”，他说。|天黑了。",
        '他说："好。行。"|她走了。|"真的？"她问。',
        "他读了《谁动了我的奶酪？》这本书。|很好。",
        "他（真的吗？）来了。|（这是后话。）|我走了。",
        "他说：“下雨了。|我不去了。",
        "多余的引号。”|下一句。",
        "体温37.8度，增长３．５％。|版本是3.11.2。",
        "下雨了.|我没去!|3个人去了?|好",
        "见 https://example.org/a?b=1 和 报告.pdf。|好。",
        "他说:'走吧。'|她笑了。|It's fine. |So it's over.",
        '屏幕是6"的。|电池很大。|平板是10"的。',
        "〈你好吗？〉是文章。|他［笑］说[好。]就走了。",
        "太好了!\ufe0f|他来了﹗|2.3.下一节",
        "1. 先洗手。|2.再吃饭。",
        "Mr. Li met J. K. Rowling. |It cost $3.50. |Really?",
        "他想了想……还是走了；我留下...等他。",
        "标题\r\n\r\n|　　第一段“没有闭合\n|第二段。|完”",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", "")
    assert [text[i:j] for i, j in split_sentences(text)] == [s.strip() for s in marked.split("|")]


def test_a_stray_quote_does_not_swallow_a_page():
    assert len(split_sentences("“" + "今天下了雨。" * 100 + "”")) == 100


def test_invisible_characters_make_no_sentence():
    assert split_sentences("下雨了。\u200e\n\x00\u00ad") == [(0, 4)]


def test_sentences_written_one_after_another_come_apart():
    chance = random.Random(1)
    pieces = [
        "他来了",
        "涨了3.5%",
        "《真的吗？》",
        "（对吗？）",
        "见J. K. Rowling",
        "a.b.cn",
        "😀",
        "，",
        "……",
    ]

    def sentence():
        plain = "".join(("今天", *chance.choices(pieces, k=chance.randrange(4)), "很好"))
        plain += chance.choice(["。", "！", "?", "？！"])
        opening, closing = chance.choice(["“”", "「」", '""'])
        return chance.choice([plain, f"他说：{opening}{plain}{plain}{closing}"])

    for _ in range(1000):
        sentences = [sentence() for _ in range(chance.randint(1, 5))]
        text = chance.choice(["", " ", "\u3000", "\r\n"]).join(sentences)
        assert [text[i:j] for i, j in split_sentences(text)] == sentences


def test_spans_are_ordered_and_cover_all_but_blanks():
    chance = random.Random(0)
    for _ in range(3000):
        text = "".join(
            chance.choices("雨说aA1 。！?.，：“”‘’\"'[]（）《》\n\r", k=chance.randrange(30))
        )
        spans = split_sentences(text)
        bounds = [bound for span in spans for bound in span]
        assert bounds == sorted(bounds)
        sentences = [text[i:j] for i, j in spans]
        assert all(s and s == s.strip() and "\n" not in s for s in sentences)
        assert "".join("".join(sentences).split()) == "".join(text.split())
