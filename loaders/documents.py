"""Documents to search: text files, folders of them, or JSON Lines with `title` and `text`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import is_blank
from yunhan.loaders import json_rows
from yunhan.loaders.rows import Row, fold_name
from yunhan.loaders.text import Text, decode, open_source, stem

SUFFIXES = (".txt", ".md", *json_rows.SUFFIXES)

_TITLE = ("title", "标题", "题目")
_TEXT = ("text", "content", "正文", "内容", "文本")
_ADDRESS = ("url", "网址")
_PART = 1_000_000  # characters


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    text: str
    address: str  # its `url`, or else its file and line


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file or row that was left out."""

    message: str


def read_documents(
    paths: Iterable[str | Path], encoding: str | None = None
) -> Iterator[Document | Unreadable]:
    """A text file is a document, titled by its name. A folder gives its files with `SUFFIXES`.

    A named file that cannot be read raises, while one within a folder is only reported.
    """
    for path in paths:
        if not (folder := Path(path)).is_dir():
            yield from _read_file(path, encoding)
            continue
        for file in sorted(folder.rglob("*")):
            hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
            listed = file.name.lower().removesuffix(".gz").endswith(SUFFIXES)
            if listed and not hidden and file.is_file():
                try:
                    yield from _read_file(file, encoding)
                except InputError as error:
                    yield Unreadable(str(error))


def _read_file(path: str | Path, encoding: str | None) -> Iterator[Document | Unreadable]:
    with open_source(path) as source:
        text, name = decode(source, encoding), _storable(source.name)
        # Notes in Markdown may well quote JSON.
        unmarked = source.suffix != ".md" and text.head.lstrip().startswith(("{", "["))
        if source.suffix in json_rows.SUFFIXES or (
            unmarked and json_rows.looks_like_json(text.head)
        ):
            yield from (_document(row, name) for row in json_rows.read_json_rows(text))
        else:
            yield from _parts(text, name)


def _parts(text: Text, name: str) -> Iterator[Document]:
    """A long file comes as several documents, cut at line ends, so that memory stays flat."""
    line = 1
    while part := text.stream.read(_PART) + text.stream.readline(_PART):
        text.check(part, line)
        if not is_blank(part):
            yield Document(stem(name), part.strip(), f"{name}, line {line}" if line > 1 else name)
        line += part.count("\n")


def _document(row: Row, name: str) -> Document | Unreadable:
    cells = {fold_name(key): cell for key, cell in row.cells.items() if cell is not None}
    title, text, url = (
        next((cells[key] for key in keys if key in cells), "") for keys in (_TITLE, _TEXT, _ADDRESS)
    )
    place = f"{name}, item {row.item}" if row.item else f"{name}, line {row.line}"
    if row.error or not isinstance(text, str) or is_blank(text):
        return Unreadable(f"{place}: {row.error or 'has no text; put it in a string named text'}")
    address = str(url) if str(url).startswith(("http://", "https://")) else place
    return Document(*(_storable(str(part).strip()) for part in (title, text, address)))


def _storable(text: str) -> str:
    """JSON escapes and file names can hold lone surrogates, which SQLite refuses."""
    return text.encode(errors="replace").decode()
