"""Multiple-choice reading questions, from JSON or a table."""

import ast
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase as LETTERS

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import is_blank
from yunhan.loaders import tables
from yunhan.loaders.pairs import BadRow
from yunhan.loaders.rows import Row, cell_text, fold_name, listed
from yunhan.loaders.text import source_name

MAX_PASSAGE = 10_000  # characters
MAX_OPTION = 1_000

_COLUMNS = {
    "passage": "passage context article material text 文段 材料 文章 段落 原文",
    "question": "question stem 问题 题干 题目",
    "options": "options choices 选项",
    "answer": "answer label 答案 正确答案 参考答案 标准答案",
} | {
    letter: "{0} option{0} choice{0} 选项{0} {0}选项".format(letter.lower())
    for letter in LETTERS[:8]
}
_ROLES = {name: role for role, names in _COLUMNS.items() for name in names.split()}
_LETTERED = re.compile(r"(?:^|(?<=[\s;；|]))[(（]?([A-HＡ-Ｈa-h])[.．、:：)）]\s*")


@dataclass(frozen=True, slots=True)
class Question:
    """`answer` is a letter. `other` holds a file's other columns, such as an id."""

    passage: str
    options: Sequence[str]
    question: str = ""
    answer: str | None = None
    line: int = 0
    other: Mapping[str, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.options, str) or not 2 <= len(self.options) <= len(LETTERS):
            raise InputError(f"a question needs a list of 2 to {len(LETTERS)} options")
        _check("the passage", self.passage, MAX_PASSAGE)
        for letter, option in zip(self.letters, self.options, strict=True):
            _check(f"option {letter}", option, MAX_OPTION)
        if self.answer not in (None, *self.letters):
            raise InputError(
                f"the answer {str(self.answer)[:40]!r} is no option; write one letter from A to"
                f" {self.letters[-1]}"
            )

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.options)]


def _check(name: str, text: str, limit: int) -> None:
    if not isinstance(text, str) or is_blank(text):
        raise InputError(f"{name} is empty or is not text")
    if len(text) > limit:
        raise InputError(f"{name} has {len(text):,} characters, and the limit is {limit:,}")


def read_questions(
    path: str | Path, *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[Question | BadRow]:
    """Stream a file, or standard input for `-`. A fault of the whole file raises at once."""
    sample, rows = tables.open_rows(path, _ROLES, encoding=encoding, sheet=sheet)
    if not sample:
        raise InputError(f"{source_name(path)} has no questions; check that it is the right file.")
    names = list(dict.fromkeys(name for row in sample for name in row.cells))
    roles = {_ROLES.get(fold_name(name)) for name in names}
    if "passage" not in roles or not roles & {"options", "A"}:
        found = f"the columns {listed(names)}" if names else "no readable row"
        raise InputError(
            f"{source_name(path)} has {found}; name them passage, question, options (or A, B, C"
            " and D) and answer."
        )
    return map(_question, rows)


def _question(row: Row) -> Question | BadRow:
    cells: dict[str, object] = {}
    other = dict(row.cells)
    # Of two columns for one role, such as answer and label, the likelier name wins.
    folded = {fold_name(name): name for name in row.cells}
    for name, role in _ROLES.items():
        if name in folded and role not in cells:
            cells[role] = other.pop(folded[name])
    if row.error:
        return BadRow(row.line, f"the row {row.error}", other)
    try:
        options = _options(cells)
        passage, asked = _text(cells.get("passage")), _text(cells.get("question"))
        answer = _answer(_text(cells.get("answer")), options)
        return Question(passage, options, asked, answer, row.line, other)
    except InputError as error:
        return BadRow(row.line, str(error), other)


def _text(cell: object) -> str:
    try:
        return cell_text(cell)
    except InputError as error:
        raise InputError(f"the row {error}") from None


def _options(cells: Mapping[str, object]) -> tuple[str, ...]:
    given = cells.get("options") or [cells.get(letter) for letter in LETTERS]
    if isinstance(given, str):
        given = _in_one_cell(given)
    if isinstance(given, dict):
        by_letter = {_narrow(str(key)): option for key, option in given.items()}
        given = [by_letter.get(letter) for letter in LETTERS]
    options = [_text(option).strip() for option in given] if isinstance(given, list) else []
    while options and not options[-1]:
        options.pop()
    marks = [_LETTERED.match(option) for option in options]
    if [mark and _narrow(mark[1]) for mark in marks] == list(LETTERS[: len(options)]):
        return tuple(_LETTERED.sub("", option, 1) for option in options)
    return tuple(options)


def _in_one_cell(cell: str) -> object:
    """A list as JSON or pandas writes it, lettered options, or options between lines or bars."""
    if cell.startswith(("[", "{")) and len(cell) < MAX_PASSAGE:
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(cell)
    before, *parts = _LETTERED.split(cell)
    if not before.strip() and _narrow("".join(parts[::2])) == LETTERS[: len(parts) // 2]:
        return [part.rstrip(" \t\n;；|") for part in parts[1::2]]
    return [part for part in cell.split("\n" if "\n" in cell else "|") if part.strip()]


def _answer(cell: str, options: Sequence[str]) -> str | None:
    """A letter or an option's words. A number could count from 0 or from 1, so it is refused."""
    letter = _narrow(cell).strip("().、 ")
    if cell.strip() in options and letter not in list(LETTERS[: len(options)]):
        return dict(zip(options, LETTERS, strict=False)).get(cell.strip())
    return letter or None


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().upper()
