"""Reading and writing a lexicon file, in the format that it shows or that the user names."""

import os
import shutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from yunhan.kb.errors import InputError, YunhanError
from yunhan.kb.records import Record, Source
from yunhan.loaders.lexicons.detection import RDF_SYNTAXES, detect
from yunhan.loaders.lexicons.files import LexiconFile, checked_source
from yunhan.loaders.lexicons.lexicon import Entry, Lexicon, Skipped, Written
from yunhan.loaders.output import is_table

__all__ = [
    "READ_FORMATS",
    "WRITE_FORMATS",
    "Entry",
    "Lexicon",
    "Skipped",
    "Written",
    "output_format",
    "read_lexicon",
    "write_lexicon",
]

_READERS = {
    "table": "table",
    "text": "sorted_text",
    "ccd": "ccd",
    "hownet": "hownet",
    "hownet-tree": "sememe_tree",
    "hownet-triples": "sememe_triples",
    "openhownet": "openhownet",
    "cilin": "cilin",
    "antonyms": "antonyms",
    "omw": "omw",
    "wn-lmf": "lmf",
    "rdf": "ontolex",
    "skos": "skos",
}
_WRITERS = {"text": "sorted_text", "table": "table", "rdf": "ontolex_out", "wn-lmf": "lmf_out"}
READ_FORMATS = tuple(_READERS)
WRITE_FORMATS = tuple(_WRITERS)
_WRITTEN_AS = {".txt": "text", ".xml": "wn-lmf"} | dict.fromkeys(RDF_SYNTAXES, "rdf")


def read_lexicon(
    path: str | Path,
    *,
    format: str | None = None,
    source: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Lexicon:
    """Open a lexicon file. `source` replaces the name that its facts are filed under."""
    if format is not None and format not in _READERS:
        raise InputError(f"Unknown format {format!r}. Use one of {', '.join(_READERS)}.")
    path = Path(path)
    if str(path) == "-" or path.is_fifo() or path.is_char_device():
        raise InputError("An import reads its input more than once. Save it to a file first.")
    file = LexiconFile(path, None if source is None else checked_source(source), encoding, sheet)
    found = detect(file, format)
    if found is None:
        raise InputError(
            f"Cannot tell the format of {path}. Pass --format with one of {', '.join(_READERS)}."
        )
    lexicon: Lexicon = _module(_READERS[found]).read(file)
    return lexicon


def output_format(path: str | Path, format: str | None = None) -> str:
    """The format that `write_lexicon` would use."""
    found = format or ("table" if is_table(path) else _WRITTEN_AS.get(Path(path).suffix.lower()))
    if found is None:
        raise InputError(
            f"Cannot tell the format of {path}. End it in .txt, .csv, .tsv, .xlsx, .ttl or .xml, "
            "or pass --format."
        )
    if found not in _WRITERS:
        raise InputError(f"Cannot write the format {found!r}. Use one of {', '.join(_WRITERS)}.")
    return found


def write_lexicon(
    path: str | Path, records: Iterable[Record], *, format: str | None = None
) -> Written:
    """Write all the records given, or else leave the file as it was."""
    format = output_format(path, format)
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is not a plain file. Name a file to write.")
    given = 0

    def counted() -> Iterator[Record]:
        nonlocal given
        for record in records:
            given += not isinstance(record, Source)
            yield record

    suffix = ".tsv" if format == "table" and not is_table(path) else Path(path).suffix
    try:
        with TemporaryDirectory(prefix=".yunhan-", dir=target.parent) as folder:
            partial = Path(folder, f"partial{suffix}")
            left_out = _module(_WRITERS[format]).write(partial, counted())
            with partial.open("ab") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    except (OSError, YunhanError) as error:
        # The table writer wraps a failure in a message that names the temporary file.
        cause = error if isinstance(error, OSError) else error.__cause__
        if not isinstance(cause, OSError):
            raise
        raise YunhanError(
            f"Cannot write {path}: {cause.strerror}. Check its folder, and close it in other "
            "programs."
        ) from cause
    return Written(format, given, left_out)


def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")
