"""Reading a lexicon file, in the format that it shows or that the user names."""

from importlib import import_module
from pathlib import Path

from yunhan.kb.errors import InputError
from yunhan.loaders.lexicons.detection import detect
from yunhan.loaders.lexicons.files import LexiconFile, checked_source
from yunhan.loaders.lexicons.lexicon import Lexicon

# By module, so that rdflib loads only for RDF.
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
    lexicon: Lexicon = import_module(f"{__package__}.{_READERS[found]}").read(file)
    return lexicon
