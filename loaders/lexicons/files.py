"""A lexicon file as the user named it: its lines, its rows, and the name of its source."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from yunhan.kb import bundled
from yunhan.kb.errors import InputError
from yunhan.kb.records import CURATED, Layer, Source, Synset
from yunhan.kb.spelling import is_blank, normalise
from yunhan.loaders.rows import Row
from yunhan.loaders.tables import read_table
from yunhan.loaders.text import DAMAGE, DAMAGE_MESSAGE, decode, open_source, stem

# A source's name starts the ids of its synsets, and these start the bundled ones.
_BUNDLED_PREFIXES = ("wn", "place")


class PlacedError(InputError):
    """A fault that is already placed in its file."""


@dataclass(frozen=True, slots=True)
class LexiconFile:
    path: Path
    source: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def bad(self, line: int, problem: object) -> PlacedError:
        place = f"{self.path}, line {line}" if line else self.path
        return PlacedError(f"{place}: {str(problem).rstrip('.')}.")

    @contextmanager
    def at(self, line: int, subject: str = "") -> Iterator[None]:
        """Place an error raised in the block: by its line or, in RDF, by its subject."""
        try:
            yield
        except PlacedError:
            raise
        except InputError as error:
            raise self.bad(line, f"<{subject}>: {error}" if subject else error) from None

    def lines(self, *, comments: bool = False) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, stripped, with their numbers. A comment starts with #."""
        with open_source(self.path) as source:
            text = decode(source, self.encoding)
            for number, line in enumerate(text.lines(), 1):
                if DAMAGE in line:
                    raise self.bad(number, DAMAGE_MESSAGE)
                line = line.strip().lstrip("\ufeff")
                if not is_blank(line) and (comments or not line.startswith("#")):
                    yield number, line

    def rows(self, names: Collection[str]) -> Iterator[Row]:
        with open_source(self.path) as source:
            yield from read_table(source, names, encoding=self.encoding, sheet=self.sheet)

    def name_after(self, format: str, title: str | None = None) -> str:
        """A source's name for a format that many lexicons share, such as `skos-animals`."""
        title = normalise(re.sub(r"[^\w.]+", "-", title or stem(self.path)))
        return title if title.lower().startswith(format) else f"{format}-{title}"

    def imported(
        self, name: str, licence: str = "", credit: str = "", *, provable: bool = True
    ) -> Source:
        """The file's source, under the user's name for it if there is one."""
        if self.source == CURATED.name:
            raise InputError("only a curator's table can go in the curated source; name another")
        return Source(self.source or name, Layer.IMPORTED, licence, credit, provable)


def checked_source(name: str) -> str:
    name = normalise(name)
    if not re.fullmatch(r"\w[\w.-]{0,63}", name):
        raise InputError(
            f"{name!r} cannot name a source; use up to 64 letters, digits, dots and hyphens"
        )
    sources = takewhile(lambda record: isinstance(record, Source), bundled.records())
    if name in (*_BUNDLED_PREFIXES, *(each.name for each in sources if isinstance(each, Source))):
        raise InputError(f"the bundled lexicon uses the name {name}; give the source another")
    return name


def bundled_synsets() -> set[str]:
    records = takewhile(lambda record: isinstance(record, Source | Synset), bundled.records())
    return {record.id for record in records if isinstance(record, Synset)}
