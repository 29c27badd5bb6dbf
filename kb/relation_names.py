"""Relations as people write them, in English or Chinese."""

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


def relation_named(name: str) -> tuple[Relation, bool]:
    """The stored relation, and whether the name reads it backward, as `hyponym` does."""
    try:
        return _NAMES[normalise(name).lower().replace(" ", "_").replace("-", "_")]
    except KeyError:
        known = ", ".join(names.split()[0] for names in (*_FORWARD.values(), *_BACKWARD.values()))
        raise InputError(f"unknown relation {name!r}; use one of {known}") from None
