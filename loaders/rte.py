"""The XML of the RTE challenges: `<pair id="1" value="TRUE"><t>…</t><h>…</h></pair>`.

Each pair is parsed by itself. A broken one therefore spoils no other, and the parser never sees a
document type, so it has no entity to expand and nothing to fetch.
"""

import re
from collections.abc import Iterator
from itertools import count
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import ParseError, fromstring

from yunhan.loaders.cursor import WINDOWS, Cursor
from yunhan.loaders.rows import Row
from yunhan.loaders.text import DAMAGE, DAMAGE_MESSAGE, Text

_LANDMARK = re.compile(r"<!--|</?pair(?=[\s>/])", re.IGNORECASE)
_COMMENT_END = re.compile("-->")
_PAIR_END = re.compile(r"(?i)(</pair\s*>)|<pair[\s>/]")


def looks_like_xml(head: str) -> bool:
    return bool(re.match(r"(?i)\s*<(\?xml|!doctype|!--|[\w-][^<>]*>\s*<pair|pair\b)", head))


def read_rte_rows(text: Text) -> Iterator[Row]:
    """One row for each pair, with its attributes and child elements as cells."""
    cursor = Cursor(text.stream)
    items = count(1)
    while landmark := cursor.find(_LANDMARK):
        if landmark == "<!--":
            line = cursor.line
            if not cursor.find(_COMMENT_END):
                yield Row(line, {}, "opens a comment that never ends; close it with -->")
        elif landmark.startswith("</"):
            yield Row(cursor.line, {}, "closes a pair that never opens; add <pair>", next(items))
            cursor.skip(1)
        else:
            written = _next_pair(cursor)
            yield _row(cursor.line, written, next(items))
            cursor.skip(len(written))


def _next_pair(cursor: Cursor) -> str:
    for size in WINDOWS:
        if end := _PAIR_END.search(window := cursor.peek(size), 1):
            return window[: end.end() if end[1] else end.start()]
    return window


def _row(line: int, written: str, item: int) -> Row:
    if DAMAGE in written:
        return Row(line, {}, DAMAGE_MESSAGE, item)
    try:
        pair = fromstring(written)
    except ParseError as error:
        repair = "close every tag, and write & as &amp; and < as &lt;"
        return Row(line, {}, f"is not valid XML ({ErrorString(error.code)}); {repair}", item)
    children = {child.tag: "".join(child.itertext()).strip() for child in pair}
    return Row(line, pair.attrib | children, None, item)
