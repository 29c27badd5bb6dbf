"""A curator's table: one edit a row, in CSV, TSV or xlsx."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED, Fact, Record, Suppression, Synset
from yunhan.kb.spelling import normalise
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Entry, Lexicon, Skipped
from yunhan.loaders.lexicons.notation import is_relation, read_fact, write_node
from yunhan.loaders.output import FORMULA, open_output
from yunhan.loaders.rows import Row, fold_name

_HEADERS = {
    "head": "head word word1 word_a subject 词 词语 词条 词1 词语1 词一 头词 头实体 主词",
    "relation": "relation relation_type predicate 关系 关系类型 语义关系",
    "tail": "tail word2 word_b related related_word target object"
    " 词2 词语2 词二 尾词 尾实体 相关词 关联词 目标词",
    "accept": "accept accepted approve approved tick 采纳 是否采纳 接受 是否接受 勾选",
    "action": "action operation 操作 操作类型 动作",
    "sense_rank": "sense_rank 义项序号",
}
NAMES = [name for names in _HEADERS.values() for name in names.split()]
_ROLES = {fold_name(name): role for role, names in _HEADERS.items() for name in names.split()}

_TICKS = {"y", "yes", "true", "1", "1.0", "ok", "是", "对", "采纳", "√", "✓", "✔", "☑", "✅"}
_CROSSES = {"", "n", "no", "false", "0", "0.0", "-", "否", "不", "不采纳", "×", "✗", "✘", "☐", "❌"}
_ADDS = {"", "add", "+", "添加", "增加", "新增"}
_REMOVES = {"remove", "delete", "-", "删除", "移除"}
_PEEK = 20


@dataclass(frozen=True, slots=True)
class _Columns:
    head: str
    relation: str
    tail: str
    accept: str = ""
    action: str = ""
    sense_rank: str = ""


_HEADERLESS = _Columns("1", "2", "3")


def read(file: LexiconFile) -> Lexicon:
    source = replace(CURATED, name=file.source or CURATED.name)
    columns = _columns(file)
    return Lexicon("table", (source,), lambda: _entries(file, columns, source.name), edits=True)


def looks_like(file: LexiconFile) -> bool:
    """Whether a row near the top names a relation."""
    rows = islice(file.rows(()), _PEEK)
    return any(is_relation(cell) for row in rows for cell in _loose_cells(row)[1:])


def write(path: Path, records: Iterable[Record]) -> int:
    """Returns how many synsets were left out, since a row can only name one."""
    left_out = 0
    empty = dict.fromkeys(("action", "head", "relation", "tail", "sense_rank", "source"))
    rows = 0
    with open_output(path, source=None) as write_row:
        for record in records:
            left_out += isinstance(record, Synset)
            if isinstance(record, Fact | Suppression):
                head, tail = write_node(record.head), write_node(record.tail)
                rest = (
                    (record.rank or None, record.source)
                    if isinstance(record, Fact)
                    else (None, None)
                )
                action = "add" if isinstance(record, Fact) else "remove"
                cells = (action, head, record.relation.value, tail, *rest)
                write_row(dict(zip(empty, cells, strict=True)))
                rows += 1
        if not rows:
            write_row(empty)
    return left_out


def _columns(file: LexiconFile) -> _Columns:
    first = next(file.rows(NAMES), None)
    if first is None:
        # The only row may be a fact about a word such as 关系, and not a header.
        facts = (is_relation(_cell(row, "2")) for row in islice(file.rows(()), _PEEK))
        return _HEADERLESS if any(facts) else _Columns("head", "relation", "tail")
    titles = list(first.cells)
    if titles[0] == "1" and not _ROLES.keys() & map(fold_name, titles):
        return _HEADERLESS
    if len(titles) > 1 and is_relation(titles[1]):
        return _HEADERLESS
    return _titled(file, titles)


def _titled(file: LexiconFile, titles: Sequence[str]) -> _Columns:
    found: dict[str, list[str]] = {role: [] for role in _HEADERS}
    for title in titles:
        if role := _ROLES.get(fold_name(title)):
            found[role].append(title)
    # The header may read word, relation, word.
    if len(found["head"]) == 2 and not found["tail"]:
        found["tail"].append(found["head"].pop())
    for role, named in found.items():
        if len(named) > 1:
            raise file.bad(0, f"{' and '.join(named)} could each be the {role} column; rename one")
        if not named and role in ("head", "relation", "tail"):
            raise file.bad(
                0,
                f"has no {role} column among {', '.join(titles)}; "
                "name them head, relation and tail, or 词语, 关系 and 相关词",
            )
    return _Columns(**{role: named[0] for role, named in found.items() if named})


def _entries(file: LexiconFile, columns: _Columns, source: str) -> Entries:
    marks: set[bool] = set()
    for row in file.rows(() if columns is _HEADERLESS else NAMES):
        try:
            if row.error:
                raise InputError(row.error)
            if columns.accept and not _ticked(_cell(row, columns.accept), marks):
                yield Skipped(row.line, "not ticked")
            else:
                yield Entry(row.line, _record(row, columns, source))
        except InputError as error:
            raise file.bad(row.line, error) from None


def _record(row: Row, columns: _Columns, source: str) -> Fact | Suppression:
    if columns is _HEADERLESS:
        cells = _loose_cells(row)
        if len(cells) != 3:
            raise InputError(
                "a row with no header has three cells: word, relation, word; "
                "for more, put the header head, relation, tail on top"
            )
        return read_fact(cells[0], cells[1], cells[2], source)
    head, relation, tail = (_cell(row, c) for c in (columns.head, columns.relation, columns.tail))
    if not relation:
        raise InputError("has no relation; fill it in or, if the row is a note, delete it")
    fact = read_fact(head, relation, tail, source, _cell(row, columns.sense_rank))
    action = _mark(_cell(row, columns.action))
    if not columns.action:
        _refuse_stray_removal(row, columns)
    if action not in _ADDS and action not in _REMOVES:
        raise InputError(f"unknown action {action!r}; write add or remove")
    return fact if action in _ADDS else Suppression.of(fact)


def _refuse_stray_removal(row: Row, columns: _Columns) -> None:
    """Under a title that is not known, a removal would be read as its opposite."""
    for title in row.cells.keys() - {columns.head, columns.relation, columns.tail, columns.accept}:
        if (cell := _cell(row, title)) != "-" and _mark(cell) in _REMOVES:
            raise InputError(f"has {cell!r} under {title!r}; to remove facts, name it action")


def _ticked(cell: str, marks: set[bool]) -> bool:
    """`marks` collects whether each tick so far was an x, which beside other ticks may mean no."""
    mark = _mark(cell)
    if mark in _CROSSES:
        return False
    if mark != "x" and mark not in _TICKS:
        raise InputError(f"cannot tell whether {cell!r} is a tick; write yes or no")
    marks.add(mark == "x")
    if len(marks) > 1:
        raise InputError("an x among other ticks may mean yes or no; write yes or no in its place")
    return True


def _mark(cell: str) -> str:
    return cell and normalise(cell).lower().removesuffix("\ufe0f")


def _cell(row: Row, column: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from reading it as a formula."""
    cell = str(row.cells.get(column, ""))
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell, 1) else cell


def _loose_cells(row: Row) -> list[str]:
    """A row typed with Chinese marks, or with spaces as on the command line, is one cell."""
    cells = [_cell(row, column) for column in row.cells]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) != 1:
        return cells
    mark = next((mark for mark in "，；" if cells[0].count(mark) == 2), None)
    return [cell.strip() for cell in cells[0].split(mark)]
