"""A table of synsets with the fields of the Chinese Concept Dictionary, one synset a row."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from yunhan.kb.errors import InputError
from yunhan.kb.records import Node, Source, SynsetId
from yunhan.kb.relation_names import pos_named, relation_named
from yunhan.kb.spelling import normalise
from yunhan.loaders.lexicons import table
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon
from yunhan.loaders.lexicons.notation import read_node
from yunhan.loaders.lexicons.statements import Statements, content_id
from yunhan.loaders.rows import cell_text, fold_name

_LINKS = {
    "antonym": "antonyms antonym 反义词 反义",
    "hypernym": "hypernyms hypernym 上位词 上位",
    "hyponym": "hyponyms hyponym 下位词 下位",
    "whole": "wholes whole holonyms holonym 整体词 整体",
    "part": "parts part meronyms meronym 部件词 部件 部分词 部分",
    "attribute": "attributes attribute 属性词 属性",
}
_HEADERS = _LINKS | {
    "id": "id offset 编号",
    "word": "word head headword 词 词语 词条 词目",
    "pos": "pos part_of_speech 词性 词类",
    "synonyms": "synonyms synonym synset csynset 同义词 同义词集 同义词集合 同义",
    "definition": "definition cdefinition 定义 释义",
    "note": "note cnote notes 注释 备注",
}
_FIELDS = {fold_name(name): field for field, names in _HEADERS.items() for name in names.split()}
# A space separates words, except between two Latin ones, as in iPhone 15.
_SEPARATOR = re.compile(r"\s*[、,，;；|\n]\s*|(?<![ -\u2e7f])\s+|\s+(?![ -\u2e7f])")
_PLACEHOLDER = re.compile(r"[-—–－/／?？.]*|N/A")
_PROSE = re.compile(r"[：。]|:\s|^[共合总]计")


@dataclass(frozen=True, slots=True)
class _Syn:
    line: int
    id: str
    pos: str
    synonyms: list[str]
    links: list[tuple[str, str]]
    definition: str
    note: str


def read(file: LexiconFile) -> Lexicon:
    source = file.imported(file.name_after("ccd"))
    return Lexicon("ccd", (source,), lambda: _entries(file, source))


def looks_like(file: LexiconFile) -> bool:
    """Whether the header has synonyms and another field, and no column of relations."""
    first = next(file.rows([*_FIELDS, *table.NAMES]), None)
    titles = [fold_name(title) for title in first.cells] if first else []
    fields = [_FIELDS.get(title) for title in titles]
    # A row such as 定义,同义词,释义 is a fact.
    fact = len(titles) == 3 and fields[1] == "synonyms" and fields[0] not in ("id", "pos")
    fact = fact and not (fields[0] == "word" and fields[2] in _LINKS)
    facts = fact or bool({"relation", "关系"} & {*titles})
    return not facts and "synonyms" in fields and len({*fields} - {None}) > 1


def _entries(file: LexiconFile, source: Source) -> Entries:
    statements = Statements(source)
    lines: dict[str, int] = {}
    for syn in _syns(file):
        if lines.setdefault(syn.id, syn.line) != syn.line:
            raise file.bad(
                syn.line, f"repeats the synset of line {lines[syn.id]}; give it a new id"
            )

    def target(item: str) -> Node:
        if item.isascii() and item in lines:
            raise InputError(f"write a synset's id in square brackets, as [{item}]")
        node = read_node(item)
        node = SynsetId(_id(node.id)) if isinstance(node, SynsetId) else node
        if isinstance(node, SynsetId) and node.id in lines:
            return statements.id(node.id)
        if isinstance(node, SynsetId) and ":" not in node.id:
            raise InputError(f"no row has the id {node.id}")
        return node

    for syn in _syns(file):
        id = statements.id(syn.id)
        yield statements.synset(syn.line, id, syn.pos, syn.definition, syn.note)
        with file.at(syn.line):
            yield from (statements.sense(syn.line, word, id) for word in syn.synonyms)
            for name, item in syn.links:
                relation, backward = relation_named(name)
                head, tail = (target(item), id) if backward else (id, target(item))
                yield statements.fact(syn.line, head, relation, tail)


def _syns(file: LexiconFile) -> Iterator[_Syn]:
    fields: dict[str, str] = {}
    for row in file.rows(_FIELDS):
        if row.error:
            raise file.bad(row.line, row.error)
        fields = fields or _columns(file, list(row.cells))
        with file.at(row.line):
            cells = {field: cell_text(row.cells.get(fields.get(field, ""))) for field in _HEADERS}
            pos = pos_named(cells["pos"])
        synonyms = _items(cells["word"]) + _items(cells["synonyms"])
        filled = [cell for cell in row.cells.values() if cell]
        if len(filled) == 1 and _PROSE.search(str(filled[0])):
            raise file.bad(row.line, "reads like a note and not like a synset; delete it")
        if not synonyms and not cells["id"]:
            raise file.bad(row.line, "has no synonyms and no id; give the synset a word")
        if any(normalise(cells[name]) == "无" for name in _LINKS):
            raise file.bad(row.line, "无 may mean none, or the word; empty the cell, or write `无`")
        id = _id(cells["id"]) or content_id(
            pos, cells["definition"], *sorted(map(normalise, synonyms))
        )
        links = [(name, item) for name in _LINKS for item in _items(cells[name])]
        yield _Syn(row.line, id, pos, synonyms, links, cells["definition"], cells["note"])


def _id(cell: str) -> str:
    """As a link would name it: pandas writes 1.0 for 1, and a Chinese keyboard types １."""
    return re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", cell))


def _columns(file: LexiconFile, titles: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for title in titles:
        field = _FIELDS.get(fold_name(title))
        if field and columns.setdefault(field, title) != title:
            raise file.bad(0, f"{columns[field]} and {title} are the same field; keep one")
    if "synonyms" not in columns:
        raise file.bad(0, "has no column of synonyms; name one synonyms or 同义词")
    return columns


def _items(cell: str) -> list[str]:
    return [item for item in _SEPARATOR.split(cell) if not _PLACEHOLDER.fullmatch(item)]
