"""spaCy's dependency parser: arc-eager, with repairs (Honnibal and Johnson 2015)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yunhan.engine.analysis.compiled.arrays import Floats
from yunhan.engine.analysis.compiled.transitions import NOBODY, Chooser, Move, Walk

_SHIFT, _REDUCE, _ARC, _BREAK = 1, 2, 4, 8  # a situation is the sum of what it allows
_NEEDS = {"S": _SHIFT, "D": _REDUCE, "L": _ARC, "R": _ARC, "B": _BREAK}


@dataclass(frozen=True, slots=True)
class Trees:
    """For each word of a batch. A root's head is `NOBODY`."""

    heads: list[int]
    labels: list[str]

    def root(self, word: int) -> int:
        while (head := self.heads[word]) != NOBODY:
            word = head
        return word


class Parser:
    def __init__(self, folder: Path) -> None:
        self._chooser = Chooser(folder)
        self._bias = self._chooser.bias(16, _allows)

    def parse(self, sentences: Sequence[range], encoded: Floats) -> Trees:
        """Each sentence is given as its rows of `encoded`."""
        trees = Trees([NOBODY] * len(encoded), ["ROOT"] * len(encoded))
        self._chooser.run([_walk(words, trees) for words in sentences], encoded, self._bias)
        return trees


def _allows(situation: int, move: Move) -> bool:
    return bool(situation & _NEEDS[move[0]])


def _walk(words: range, trees: Trees) -> Walk:
    heads, labels = trees.heads, trees.labels
    # Both are read from the end, over enough padding to look past their last word.
    stack, buffer = [NOBODY] * 3, [NOBODY, NOBODY, *reversed(words)]
    leftmost: dict[int, int] = {}
    rightmost: dict[int, int] = {}
    earlier_sibling: dict[int, int] = {}
    put_back: set[int] = set()
    openings: set[int] = set()
    while (top := stack[-1]) != (front := buffer[-1]):
        following = buffer[-2]
        if front == NOBODY:
            situation = _REDUCE
        elif top == NOBODY:
            situation = _SHIFT
        elif front in openings:
            situation = _REDUCE
        else:
            situation = _REDUCE | _ARC | (following != NOBODY and front not in put_back)
        if following == front + 1 and front != NOBODY and following not in openings:
            situation |= _BREAK
        if situation <= _REDUCE:
            kind, label = "S" if situation == _SHIFT else "D", ""
        else:
            kind, label = yield (
                front,
                following,
                top,
                stack[-2],
                stack[-3],
                leftmost.get(front, NOBODY),
                leftmost.get(top, NOBODY),
                rightmost.get(top, NOBODY),
                situation,
            )
        if kind == "S":
            stack.append(buffer.pop())
        elif kind == "L":
            if heads[top] != NOBODY:
                rightmost[heads[top]] = earlier_sibling[top]
            heads[top], labels[top], leftmost[front] = front, label, stack.pop()
            put_back.discard(front)
        elif kind == "R":
            earlier_sibling[front] = rightmost.get(top, NOBODY)
            heads[front], labels[front], rightmost[top] = top, label, front
            stack.append(buffer.pop())
        elif kind == "D":
            stack.pop()
            if heads[top] == NOBODY and stack[-1] != NOBODY:
                buffer.append(top)
                put_back.add(top)
        else:
            openings.add(following)
    for word in words:
        if "||" in labels[word]:
            _lower(word, words, trees)


def _lower(word: int, words: range, trees: Trees) -> None:
    """An arc `own||wanted` stands for a crossing one, from the nearest `wanted` below its head."""
    trees.labels[word], wanted = trees.labels[word].split("||")
    level = [trees.heads[word]]
    while level := [w for head in level for w in words if trees.heads[w] == head and w != word]:
        for candidate in level:
            if trees.labels[candidate] == wanted:
                trees.heads[word] = candidate
                return
