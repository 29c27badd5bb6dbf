"""The lexicon that ships in the package, read from its plain files."""

import hashlib
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from pathlib import Path

from yunhan.kb.records import Fact, Layer, Record, Relation, Source, Synset, SynsetId
from yunhan.kb.spelling import normalise

DATA = Path(__file__).with_name("data")
CORE = "core"

# In the core lexicon a file's name gives its relation.
_CORE_RELATIONS = {
    "abbreviations": Relation.SYNONYM,
    "antonyms": Relation.ANTONYM,
    "attributes": Relation.ATTRIBUTE,
    "converses": Relation.CONVERSE,
    "entails": Relation.ENTAILS,
    "excludes": Relation.EXCLUDES,
    "hypernyms": Relation.HYPERNYM,
    "instances": Relation.INSTANCE_OF,
    "parts": Relation.PART_OF,
    "synonyms": Relation.SYNONYM,
    "unrelated": Relation.BLOCKED,
}


@cache
def digest() -> str:
    """Identifies this release of the lexicon."""
    content = hashlib.sha256()
    for path in sorted(DATA.rglob("*.t*")):
        content.update(path.name.encode() + path.read_bytes())
    return content.hexdigest()[:12]


def records() -> Iterator[Record]:
    """The whole lexicon: sources, then synsets, then facts."""
    for name, about in tomllib.loads((DATA / "sources.toml").read_text("utf-8")).items():
        yield Source(name, Layer.BUNDLED, **about)
    for row in _table("synsets"):
        yield Synset(row[0], pos=row[1], definition=row[2], source=row[3])
    wrong = {" ".join(line.split()) for line in _lines(DATA / CORE / "suppressed.txt")}
    yield from (fact for fact in compiled_facts() if str(fact) not in wrong)
    yield from dict.fromkeys(_core_facts())


def compiled_facts() -> Iterator[Fact]:
    """The facts that were built from public lexicons, before any is suppressed."""
    for word, synset, rank, source in _table("senses"):
        yield Fact(word, Relation.SENSE, SynsetId(synset), source, int(rank))
    for head, relation, tail, source in _table("synset_relations"):
        yield Fact.of(SynsetId(head), Relation(relation), SynsetId(tail), source)
    for head, relation, tail, source in _table("word_relations"):
        yield Fact.of(head, Relation(relation), tail, source)


def _core_facts() -> Iterator[Fact]:
    for path in sorted((DATA / CORE).glob("*/*.txt")):
        relation = _CORE_RELATIONS[path.stem]
        for line in _lines(path):
            parent, _, members = line.replace("：", ":").rpartition(":")
            words = dict.fromkeys(map(normalise, members.split()))
            if parent:
                yield from (Fact.of(word, relation, normalise(parent), CORE) for word in words)
            else:
                yield from (Fact.of(a, relation, b, CORE) for a, b in combinations(words, 2))


def _table(name: str) -> Iterator[list[str]]:
    _header, *rows = (DATA / "lexicon" / f"{name}.tsv").read_text("utf-8").splitlines()
    return (row.split("\t") for row in rows)


def _lines(path: Path) -> Iterator[str]:
    lines = (line.partition("#")[0].strip() for line in path.read_text("utf-8-sig").splitlines())
    return filter(None, lines)
