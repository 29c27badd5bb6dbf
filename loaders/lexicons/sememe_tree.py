"""HowNet's tree of sememes, WHOLE.DAT: a number, a sememe, and the number of its parent."""

import re
from dataclasses import dataclass

from yunhan.kb.records import Relation, Source
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.sememes import CREDIT, sememe
from yunhan.loaders.lexicons.statements import NO_LICENCE, Statements

_LINE = re.compile(r"(\d+)\s+(\S.*\S)\s(\d+)")
# These trees reuse the names of things, such as time|时间, for roles and marks.
_NOT_KINDS = ("syntax|", "SecondaryFeature|", "EventRoleAndFeatures|")
# In these, a sememe at this depth is a value of its parent: long|长 is no kind of length|长度.
_VALUE_DEPTHS = {"AttributeValue|属性和属性值": 3, "qValue|数量值": 2}
_MAX_DEPTH = 100


@dataclass(frozen=True, slots=True)
class _Branch:
    line: int
    name: str
    parent: str


def read(file: LexiconFile) -> Lexicon:
    source = file.imported("hownet-tree", NO_LICENCE, CREDIT, provable=False)
    return Lexicon("hownet-tree", (source,), lambda: _entries(file, source))


def _entries(file: LexiconFile, source: Source) -> Entries:
    statements = Statements(source)
    tree = _tree(file)
    for branch in tree.values():
        above = _ancestors(file, tree, branch)
        if not above:
            yield Skipped(branch.line, "a root")
        elif above[-1].startswith(_NOT_KINDS):
            yield Skipped(branch.line, "a grammatical feature")
        else:
            value = _VALUE_DEPTHS.get(above[-1]) == len(above)
            relation = Relation.ATTRIBUTE if value else Relation.HYPERNYM
            yield statements.fact(branch.line, branch.name, relation, above[0])


def _tree(file: LexiconFile) -> dict[str, _Branch]:
    tree: dict[str, _Branch] = {}
    for number, line in file.lines():
        match = _LINE.fullmatch(" ".join(line.split()))
        if not match:
            raise file.bad(number, "write a number, a sememe and its parent's number: 2 be|是 1")
        if match[1] in tree:
            raise file.bad(number, f"line {tree[match[1]].line} has the same number; change one")
        with file.at(number):
            tree[match[1]] = _Branch(number, sememe(match[2]), match[3])
    return tree


def _ancestors(file: LexiconFile, tree: dict[str, _Branch], branch: _Branch) -> list[str]:
    above: list[str] = []
    while (parent := tree.get(branch.parent)) is not branch:
        if parent is None:
            raise file.bad(branch.line, f"no sememe has its parent's number, {branch.parent}")
        if len(above) == _MAX_DEPTH:
            raise file.bad(branch.line, "its parents lead to no root, which is its own parent")
        above.append(parent.name)
        branch = parent
    return above
