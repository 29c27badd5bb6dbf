"""WN-LMF, the XML of the Global WordNet Association. Each lexicon in a file is a source."""

from dataclasses import dataclass, field

from yunhan.kb.records import Node, Source, SynsetId
from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons.files import LexiconFile, bundled_synsets
from yunhan.loaders.lexicons.lexicon import Entries, Lexicon, Skipped
from yunhan.loaders.lexicons.statements import OTHER_LANGUAGE, OUTSIDE, Statements, is_chinese
from yunhan.loaders.lexicons.wordnets import bare, is_mapped, part_of_speech, princeton_id, related
from yunhan.loaders.lexicons.xml_stream import Element, elements

STAND_IN = "yunhan-word"
"""The `dc:type` of a synset that an export makes to carry one word's own relations."""

_LEXICONS = ("Lexicon", "LexiconExtension")


@dataclass(slots=True)
class _Index:
    """What the file's ids stand for, since an id may be used before it is declared."""

    sources: dict[str, Source] = field(default_factory=dict)
    synsets: dict[str, Node] = field(default_factory=dict)
    poses: dict[str, str] = field(default_factory=dict)
    senses: dict[str, str] = field(default_factory=dict)
    own: set[str] = field(default_factory=set)


def read(file: LexiconFile) -> Lexicon:
    index = _index(file)
    sources = tuple(dict.fromkeys(index.sources.values()))
    if file.source:
        licences = "; ".join(dict.fromkeys(source.licence for source in sources))
        credits = "; ".join(dict.fromkeys(source.credit for source in sources))
        sources = (file.imported(file.source, licences, credits),)
    return Lexicon("wn-lmf", sources, lambda: _entries(file, index))


def _index(file: LexiconFile) -> _Index:
    index = _Index()
    bundled = bundled_synsets()
    name = base = ""
    for element in elements(file, 2):
        about = element.attributes
        if element.tag in _LEXICONS:
            id = _required(file, element, "id")
            credit = about.get("label", "")
            source = file.imported(file.name_after("lmf", id), about.get("license", ""), credit)
            index.sources[id], name = source, source.name
        elif element.tag == "Extends":
            base = file.name_after("lmf", about.get("ref") or _required(file, element, "id"))
        elif element.tag in ("Synset", "ExternalSynset"):
            id = _required(file, element, "id")
            index.poses[id] = part_of_speech(about.get("partOfSpeech", ""))
            original = about.get("dc:identifier", "")
            offset = princeton_id(id) if id.startswith("omw-") else None
            if about.get("dc:type") == STAND_IN:
                with file.at(element.line):
                    index.synsets[id] = checked_word(original)
            elif (joined := str(offset or original)) in bundled:
                index.synsets[id] = SynsetId(joined)
            elif element.tag == "Synset":
                index.synsets[id] = SynsetId(f"{name}:{id}")
                index.own.add(id)
            else:
                index.synsets[id] = SynsetId(f"{base}:{id}")
        for sense in element.all("Sense"):
            index.senses[_required(file, sense, "id")] = _required(file, sense, "synset")
    if not index.sources:
        raise file.bad(0, "has no Lexicon element, and so is not WN-LMF")
    return index


def _entries(file: LexiconFile, index: _Index) -> Entries:
    readings = {source.name: Statements(source) for source in index.sources.values()}
    for element in elements(file, 2):
        if not (element.parent and element.parent.tag in _LEXICONS):
            continue
        lexicon = element.parent.attributes
        statements = readings[index.sources[lexicon["id"]].name]
        if element.tag in ("LexicalEntry", "ExternalLexicalEntry"):
            yield from _senses(file, index, statements, element, lexicon.get("language"))
            for sense in element.all("Sense"):
                yield from _relations(file, index, statements, sense, sense.attributes["synset"])
        elif element.tag in ("Synset", "ExternalSynset"):
            id = element.attributes["id"]
            if id in index.own:
                definition = "; ".join(each.text for each in element.all("Definition"))
                note = element.attributes.get("note", "")
                own = SynsetId(str(index.synsets[id]))
                yield statements.synset(element.line, own, index.poses[id], definition, note)
            yield from _relations(file, index, statements, element, id)


def _senses(
    file: LexiconFile, index: _Index, statements: Statements, entry: Element, language: str | None
) -> Entries:
    if not is_chinese(language):
        yield Skipped(entry.line, OTHER_LANGUAGE)
    elif entry.tag == "ExternalLexicalEntry":
        yield Skipped(entry.line, "a word that only another file spells")
    elif not (lemmas := entry.all("Lemma")):
        raise file.bad(entry.line, "a LexicalEntry needs a Lemma")
    else:
        word = bare(_required(file, lemmas[0], "writtenForm"))
        for sense in entry.all("Sense"):
            synset = _synset(file, index, sense, sense.attributes["synset"])
            if isinstance(synset, SynsetId):
                with file.at(lemmas[0].line):
                    yield statements.sense(sense.line, word, synset)


def _relations(
    file: LexiconFile, index: _Index, statements: Statements, owner: Element, head: str
) -> Entries:
    """A relation between senses is kept between their synsets, as in the bundled lexicon."""
    for relation in owner.all("SynsetRelation", "SenseRelation"):
        name, target = (_required(file, relation, key) for key in ("relType", "target"))
        name = relation.attributes.get("dc:type", name) if name == "other" else name
        tail = index.senses.get(target, target)
        if not is_mapped(name):
            yield Skipped(relation.line, f"the relation {name}")
        elif tail not in index.synsets:
            yield Skipped(relation.line, OUTSIDE)
        else:
            ends = _synset(file, index, owner, head), index.synsets[tail]
            poses = index.poses[head], index.poses[tail]
            yield related(statements, relation.line, ends[0], name, ends[1], poses)


def _synset(file: LexiconFile, index: _Index, sense: Element, id: str) -> Node:
    if id not in index.synsets:
        raise file.bad(sense.line, f"no Synset has the id {id}; is the file cut short?")
    return index.synsets[id]


def _required(file: LexiconFile, element: Element, attribute: str) -> str:
    if value := element.attributes.get(attribute):
        return value
    raise file.bad(element.line, f"a {element.tag} needs the attribute {attribute}")
