"""XML as a stream of elements with their lines. Nothing outside the file is ever read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.text import decode, open_source

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_CHUNK = 1 << 16
_MAX_ENTITY = 200


@dataclass(slots=True)
class Element:
    tag: str
    attributes: Mapping[str, str]
    line: int
    parent: "Element | None"
    children: list["Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())

    def all(self, *tags: str) -> list["Element"]:
        return [child for child in self.children if child.tag in tags]


def elements(file: LexiconFile, depth: int) -> Iterator[Element]:
    """The elements down to `depth`, the root's being 0. Only the deepest have their content."""
    ready: list[Element] = []
    opened: list[Element] = []
    # With no handler for external entities, expat opens neither them nor the DTD.
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        parent = opened[-1] if opened else None
        element = Element(tag, attributes, parser.CurrentLineNumber, parent)
        if len(opened) < depth:
            ready.append(element)
        elif len(opened) > depth:
            opened[-1].children.append(element)
        opened.append(element)

    def end(_: str) -> None:
        element = opened.pop()
        if len(opened) == depth:
            ready.append(element)

    def text(piece: str) -> None:
        if len(opened) > depth:
            opened[-1].pieces.append(piece)

    def entity(name: str, _: bool, value: str | None, *__: object) -> None:
        # Ontology editors abbreviate namespaces with entities, which is harmless.
        if value is None or "&" in value or len(value) > _MAX_ENTITY:
            problem = f"the entity {name} is external, nested or long; write its text in its place"
            raise file.bad(parser.CurrentLineNumber, problem)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, entity
    with open_source(file.path) as source:
        document = decode(source, file.encoding)
        lines, chunk = 1, " "
        while chunk:
            chunk = document.stream.read(_CHUNK)
            document.check(chunk, lines)
            lines += chunk.count("\n")
            try:
                parser.Parse(chunk, not chunk)
            except expat.ExpatError as error:
                problem = f"is not valid XML ({expat.ErrorString(error.code)})"
                raise file.bad(error.lineno, problem) from None
            yield from ready
            ready.clear()
