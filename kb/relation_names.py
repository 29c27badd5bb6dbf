"""Relations and parts of speech as people write them, in English or Chinese."""

from functools import lru_cache

from yunhan.kb.errors import InputError
from yunhan.kb.records import Relation
from yunhan.kb.spelling import normalise

_FORWARD = {
    Relation.SYNONYM: "synonym 同义 同义词",
    Relation.HYPERNYM: "hypernym is_a 上位 上位词",
    Relation.INSTANCE_OF: "instance_of 实例",
    Relation.PART_OF: "whole part_of holonym 整体 整体词",
    Relation.ATTRIBUTE: "attribute 属性 属性词",
    Relation.ENTAILS: "entails 蕴含 蕴涵",
    Relation.CONVERSE: "converse 对义 逆向",
    Relation.ANTONYM: "antonym 反义 反义词",
    Relation.EXCLUDES: "excludes 互斥",
    Relation.SENSE: "sense 义项",
    Relation.BLOCKED: "blocked 屏蔽",
}
_BACKWARD = {
    Relation.HYPERNYM: "hyponym 下位 下位词",
    Relation.PART_OF: "part meronym 部件 部件词 部分",
}
_NAMES = {
    name: (relation, backward)
    for backward, table in ((False, _FORWARD), (True, _BACKWARD))
    for relation, names in table.items()
    for name in names.split()
}
_PROSE = {"definition": "definition", "定义": "definition", "释义": "definition"}
_PROSE |= {"note": "note", "注释": "note", "备注": "note"}
_POS = {
    name: names[0]
    for names in (
        "n noun 名 名词",
        "v verb 动 动词",
        "a s adj adjective 形 形容词",
        "r d adv adverb 副 副词",
    )
    for name in names.split()
} | {"": ""}


def prose_named(name: str) -> str | None:
    """`definition` or `note`, if the name means one of those and not a relation."""
    return _PROSE.get(normalise(name).lower())


def pos_named(name: str) -> str:
    try:
        return _POS[normalise(name).lower().rstrip(".")]
    except KeyError:
        raise InputError(f"unknown part of speech {name!r}; use n, v, a or r") from None


@lru_cache(maxsize=256)
def relation_named(name: str) -> tuple[Relation, bool]:
    """The stored relation, and whether the name reads it backward, as `hyponym` does."""
    try:
        return _NAMES[normalise(name).lower().replace(" ", "_").replace("-", "_")]
    except KeyError:
        known = ", ".join(names.split()[0] for names in (*_FORWARD.values(), *_BACKWARD.values()))
        raise InputError(f"unknown relation {name!r}; use one of {known}") from None


def in_chinese(name: str) -> str:
    relation, backward = relation_named(name)
    names = (_BACKWARD if backward else _FORWARD)[relation].split()
    return next(each for each in names if not each.isascii())
