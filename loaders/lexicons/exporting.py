"""Writing a lexicon file, in the format that its suffix shows or that the user names."""

import os
import shutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from yunhan.kb.errors import InputError, YunhanError
from yunhan.kb.records import Record, Source
from yunhan.loaders.lexicons.detection import RDF_SYNTAXES
from yunhan.loaders.lexicons.lexicon import Written
from yunhan.loaders.output import is_table

# By module, so that rdflib loads only for RDF.
_WRITERS = {"text": "sorted_text", "table": "table", "rdf": "ontolex_out", "wn-lmf": "lmf_out"}
_WRITTEN_AS = {".txt": "text", ".xml": "wn-lmf"} | dict.fromkeys(RDF_SYNTAXES, "rdf")


def write_lexicon(
    path: str | Path, records: Iterable[Record], *, format: str | None = None
) -> Written:
    """Write all the records given, or else leave the file as it was."""
    format = _format(path, format)
    writer = import_module(f"{__package__}.{_WRITERS[format]}")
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
            left_out = writer.write(partial, counted())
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


def _format(path: str | Path, format: str | None) -> str:
    found = format or ("table" if is_table(path) else _WRITTEN_AS.get(Path(path).suffix.lower()))
    if found is None:
        raise InputError(
            f"Cannot tell the format of {path}. End it in .txt, .csv, .tsv, .xlsx, .ttl or .xml, "
            "or pass --format."
        )
    if found not in _WRITERS:
        raise InputError(f"Cannot write the format {found!r}. Use one of {', '.join(_WRITERS)}.")
    return found
