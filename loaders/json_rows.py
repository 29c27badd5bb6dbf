"""Rows of JSON Lines and of JSON arrays. Reading resumes after a broken record."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count

from yunhan.kb.errors import InputError
from yunhan.loaders.cursor import WINDOWS, Cursor
from yunhan.loaders.rows import Row
from yunhan.loaders.text import DAMAGE, DAMAGE_MESSAGE, MAX_RECORD, Text

SUFFIXES = (".jsonl", ".ndjson", ".json")

# pandas writes NaN for an empty cell, and people leave raw tabs in strings.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_ARRAY = re.compile(r"\s*\[\s*[\[{\]]")
_INDENTED_OBJECT = re.compile(r'\s*\{[ \t]*\n\s*"')
_LONGEST_TOKEN = 16  # such as -Infinity, or a pair of \u escapes
_VALUE = re.compile(r"[^\s,]")
_NEXT_OBJECT = re.compile(r"[,\n]\s{0,200}\{")
_NEXT_LIST = re.compile(r"[,\n]\s{0,200}\[")


def looks_like_json(head: str) -> bool:
    return bool(_ARRAY.match(head) or re.search(r"""(?m)^[ \t]*(\{\s*["']|\[")""", head[:2000]))


def read_json_rows(text: Text) -> Iterator[Row]:
    """One row for each object, or for each list, whose cells then go by number."""
    if _ARRAY.match(text.head) or _INDENTED_OBJECT.match(text.head):
        return _items(Cursor(text.stream))
    return _lines(text.lines())


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, raw in enumerate(lines, 1):
        # Joining files leaves a byte-order mark at each seam.
        if not (line := raw.lstrip("\ufeff").strip().removesuffix(",")):
            continue
        try:
            yield _row(number, _DECODER.decode(line), line)
        except (ValueError, RecursionError) as error:
            yield Row(number, {}, DAMAGE_MESSAGE if DAMAGE in line else _broken(error))


def _items(cursor: Cursor) -> Iterator[Row]:
    items = count(1)
    unclosed = False
    next_item = _NEXT_OBJECT
    while first := cursor.find(_VALUE):
        opening = None if unclosed else _ARRAY.match(cursor.peek(WINDOWS[0]))
        if opening or first == "]":
            unclosed = bool(opening)
            next_item = _NEXT_LIST if opening and opening[0].endswith("[") else _NEXT_OBJECT
            cursor.skip(1)
            continue
        try:
            value, written = _next_value(cursor)
        except (ValueError, RecursionError) as error:
            yield Row(cursor.line, {}, _broken(error), next(items))
            if not cursor.find(next_item):
                return
        else:
            yield _row(cursor.line, value, written, next(items))
            cursor.skip(len(written))
    if unclosed:
        yield Row(cursor.line, {}, "is where the file ends, with no closing ]; copy the file again")


def _next_value(cursor: Cursor) -> tuple[object, str]:
    """The value that starts here, and its text."""
    for size in WINDOWS:
        try:
            value, end = _DECODER.raw_decode(window := cursor.peek(size))
        except json.JSONDecodeError as error:
            cut_off = error.msg.startswith("Unterminated") or error.pos > size - _LONGEST_TOKEN
            if len(window) < size or not cut_off:
                raise
        else:
            return value, window[:end]
    raise InputError(f"has over {MAX_RECORD:,} characters; give a flat list of shorter items")


def _row(line: int, value: object, written: str, item: int | None = None) -> Row:
    if DAMAGE in written:
        return Row(line, {}, DAMAGE_MESSAGE, item)
    if isinstance(value, list):
        value = {str(number): cell for number, cell in enumerate(value, 1)}
    if isinstance(value, dict):
        return Row(line, value, None, item)
    return Row(line, {}, "is not a JSON object; write it as {...}", item)


def _broken(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too big"
    return f"is not valid JSON ({cause}); check its quotes, commas and brackets"
