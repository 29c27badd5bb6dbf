"""Tab files of the Open Multilingual Wordnet: `02084071-n`, `cmn:lemma`, `狗`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from yunhan.kb.records import Source, SynsetId
from yunhan.loaders.lexicons.files import LexiconFile, bundled_synsets
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import OTHER_LANGUAGE, Statements, is_chinese
from yunhan.loaders.lexicons.wordnets import bare, princeton_id


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    synset: SynsetId
    chinese: bool
    kind: str
    text: str


def read(file: LexiconFile) -> Lexicon:
    comments = takewhile(
        lambda line: line[0] == "#", (line for _, line in file.lines(comments=True))
    )
    about = max(comments, key=lambda line: line.count("\t"), default="")
    header = [cell.strip() for cell in about[1:].split("\t")]
    title, language, url, licence = [*header, "", "", "", ""][:4]
    credit = ", ".join(filter(None, (title, url)))
    # Many projects' files have one name, wn-data-cmn.tab, so the title tells them apart.
    name = file.name_after("omw", f"{title}-{language}".lower() if language else None)
    source = file.imported(name, licence, credit)
    return Lexicon("omw", (source,), lambda: _entries(file, source, language))


def _entries(file: LexiconFile, source: Source, language: str) -> Entries:
    statements = Statements(source)
    bundled = bundled_synsets()
    definitions: dict[SynsetId, str] = {}
    own: dict[SynsetId, int] = {}

    def joined(synset: SynsetId) -> SynsetId:
        return synset if synset.id in bundled else statements.id(synset.id.removeprefix("wn:"))

    for row in _rows(file, language):
        if not row.chinese:
            yield Skipped(row.line, OTHER_LANGUAGE)
        elif row.kind not in ("lemma", "def"):
            yield Skipped(row.line, "an example or other remark")
        elif row.kind == "def" and row.synset.id in bundled:
            yield Skipped(row.line, "a definition of a bundled synset")
        else:
            if row.synset.id not in bundled:
                own.setdefault(row.synset, row.line)
            if row.kind == "def":
                definitions[row.synset] = f"{definitions.get(row.synset, '')}；{row.text}"
            else:
                with file.at(row.line):
                    yield statements.sense(row.line, bare(row.text), joined(row.synset))
    for synset, line in own.items():
        definition = definitions.get(synset, "")[1:]
        yield statements.synset(line, joined(synset), synset.id[-1], definition)


def _rows(file: LexiconFile, language: str) -> Iterator[_Row]:
    for number, line in file.lines():
        cells = [cell.strip() for cell in line.split("\t")]
        synset = princeton_id(cells[0])
        if synset is None or len(cells) < 3:
            raise file.bad(number, "write 02084071-n, cmn:lemma and a word, with tabs between")
        marked = cells[1].lower()
        tag, _, kind = marked.partition(":") if ":" in marked else (language, "", marked)
        # A definition or an example has its number first.
        text = cells[2] if kind == "lemma" else cells[-1]
        yield _Row(number, synset, is_chinese(tag), kind, text)
