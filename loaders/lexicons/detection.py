"""Which format a lexicon file is in, by its suffix and then by its first lines."""

import re

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import is_blank
from yunhan.loaders.lexicons import ccd, sorted_text, table
from yunhan.loaders.lexicons.files import LexiconFile
from yunhan.loaders.tables import is_workbook
from yunhan.loaders.text import decode, open_source

RDF_SYNTAXES = {
    ".ttl": "turtle",
    ".nt": "nt",
    ".rdf": "xml",
    ".owl": "xml",
    ".jsonld": "json-ld",
}
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_SAMPLE = 50
_LINES = {
    "text": r"(source|synset|fact|suppress)\t[^\t]+\t[^\t]+\t.+",
    "openhownet": r"(NO\.|[WGSE]_[CE]|DEF|RMK)=.*",
    "hownet": r".+?(/ *[A-Z]+ */|\s[A-Z]+\s).*\|.+",
    "hownet-tree": r"\d+\s+\S+\|\S+\s+\d+",
    "hownet-triples": r"\S+\|\S+\s+[a-z]+\s+\S+\|\S+",
    "cilin": r"[A-L][a-z]\d\d[A-Z]\d\d[=#@]\s.+",
    "omw": r"\d{8}-[nvasr]\t([\w-]+:)?(lemma|def|exe)\t.+",
    "antonyms": r"[^@,;\t]+@[^@,;\t]+",
}
_RDF = re.compile(
    r"""(?imx) ^[ \t]*@?(prefix\s+[\w-]*:|base)\s*< | ^(<[^<>\s]+>|_:\S+)\s+<[^<>\s]+>\s
    | <(\w+:)?RDF\b | \A\s*[\[{][\s\S]*"@(context|id)" """
)


def detect(file: LexiconFile, named: str | None) -> str | None:
    """The format, or None. Whatever is named, a file that can hold no lexicon is refused."""
    with open_source(file.path) as source:
        if _PICKLE.match(source.head):
            raise InputError(
                f"{file.path} is a Python pickle, which could run code. Import a text version."
            )
        workbook = is_workbook(source)
        head = "" if workbook else decode(source, file.encoding).head
    if workbook and named not in (None, "table", "ccd"):
        raise InputError(f"{file.path} is a workbook or a zip file, and so not {named}.")
    if not workbook and is_blank(head):
        raise InputError(f"{file.path} is empty.")
    if named:
        return named
    if source.suffix in RDF_SYNTAXES:
        return "rdf"
    tabular = workbook or source.suffix in (".csv", ".tsv")
    if found := _by_content(head):
        return found
    if ccd.looks_like(file):
        return "ccd"
    return "table" if tabular or table.looks_like(file) else None


def _by_content(head: str) -> str | None:
    if head.lstrip().startswith(sorted_text.HEADER):
        return "text"
    if head.lstrip().startswith("<") and "<LexicalResource" in head:
        return "wn-lmf"
    if _RDF.search(head):
        return "rdf"
    lines = (line.strip()[:500] for line in head.split("\n"))
    sample = [line for line in lines if line and not line.startswith("#")][:_SAMPLE]
    for format, shape in _LINES.items():
        if 2 * sum(bool(re.fullmatch(shape, line)) for line in sample) > len(sample):
            return format
    return None
