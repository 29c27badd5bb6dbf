from collections import Counter

import pytest

from yunhan.engine import wordlists
from yunhan.engine.search import patterns
from yunhan.kb.spelling import normalise


@pytest.mark.parametrize(
    ("sentence", "first", "second", "kinship"),
    [
        ("哈士奇是一种狗。", "哈士奇", "狗", "hypernym"),
        ("哈士奇（Husky）也是一种原产西伯利亚的狗。", "哈士奇", "狗", "hypernym"),
        ("鯨是一種海洋哺乳動物。", "鲸", "动物", "hypernym"),
        ("绿茶是茶的一种。", "绿茶", "茶", "hypernym"),
        ("土豆又称马铃薯、洋芋或地蛋，是一种蔬菜。", "土豆", "洋芋", "synonym"),
        ("土豆又称马铃薯，是一种蔬菜。", "土豆", "蔬菜", "hypernym"),
        ("北京大学，简称“北大”，位于北京。", "北京大学", "北大", "synonym"),
        ("世界卫生组织（英语：WHO；简称：世卫）成立了。", "世界卫生组织", "世卫", "synonym"),
        ("常见的水果包括苹果、香蕉和梨等。", "香蕉", "水果", "hypernym"),
        ("西湖位于浙江省杭州市西部。", "西湖", "杭州", "whole"),
        ("西湖位于中国浙江省。", "西湖", "中国", "whole"),
        ("云盒是一种路由器。", "云盒", "路由器", "hypernym"),
        ("微积分又称高等数学。", "微积分", "高等数学", "synonym"),
        ("僧人又称和尚、比丘等。", "僧人", "和尚", "synonym"),
        ("港区位于上海市外高桥。", "港区", "外高桥", "whole"),
        ("热狗是一种食品。", "狗", "食品", None),
        ("香肠面包是一种热狗。", "香肠面包", "狗", None),
        ("鲸不是一种鱼。", "鲸", "鱼", None),
        ("鲸是一种鱼吗？", "鲸", "鱼", None),
        ("鲸是一种鱼？", "鲸", "鱼", None),
        ("猫是一种吃鱼的动物。", "猫", "鱼", None),
        ("占星术是一种伪科学。", "占星术", "科学", None),
        ("他们包括：张三、李四。", "张三", "他们", None),
        ("总部位于纽约。", "总部", "纽约", None),
        ("红鱼为鲈形目笛鲷科的一种。", "红鱼", "笛鲷科", "hypernym"),
        ("红鱼为鲈形目笛鲷科的一种。", "红鱼", "鲷科", None),
        ("问题是资金。", "问题", "资金", None),
        ("猫在睡觉，狗在叫，是一种动物。", "猫", "动物", None),
        ("猫的主食是一种罐头。", "猫", "罐头", None),
        ("水果不包括白菜。", "白菜", "水果", None),
        ("作品包括鲁迅、老舍的小说。", "鲁迅", "作品", None),
        ("廊坊位于北京以南。", "廊坊", "北京", None),
        ("廊坊位于北京与天津之间。", "廊坊", "北京", None),
        ("商场位于南京路。", "商场", "南京", None),
        ("西湖位于杭州西部。", "西湖", "西部", None),
    ],
)
def test_what_a_sentence_states(sentence, first, second, kinship):
    forward = patterns.stated(normalise(sentence), first, second)
    assert forward == ([kinship] if kinship else [])
    assert patterns.stated(normalise(sentence), second, first) == [k.reversed for k in forward]


@pytest.mark.parametrize(
    ("sentence", "title", "word", "kinship"),
    [
        ("《家》（1933年）是巴金的长篇小说。", "家", "小说", "hypernym"),
        ("《家》（1933年）是巴金的长篇小说。", "家", "巴金", None),
        ("李白，字太白，是唐代诗人、剑客。", "李白", "诗人", "hypernym"),
        ("扫雷是由微软开发，随系统发行的游戏。", "扫雷", "开发", None),
        ("泰山是著名的山峰之一。", "泰山", "山峰", "hypernym"),
        ("手臂是身体的一部分。", "手臂", "部分", None),
        ("他的父亲是医生。", "李白", "医生", None),
    ],
)
def test_what_a_first_sentence_defines(sentence, title, word, kinship):
    assert patterns.defined(normalise(sentence), title, word) == ([kinship] if kinship else [])


def test_no_word_is_listed_under_two_kinds():
    lines = (wordlists.DATA / "patterns.txt").read_text("utf-8").splitlines()
    listed = Counter(word for line in lines if line[:1] != "#" for word in line.split()[1:])
    assert [word for word, count in listed.items() if count > 1] == []
