"""Princeton WordNet 3.0, read from its own database files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from yunhan.kb.records import Fact, Relation, SynsetId

SOURCE = "wordnet"
_FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_KEY_POS = dict(zip("12345", "nvara", strict=True))
_RELATIONAL_ADJECTIVES = 1  # the lexicographer file adj.pert
_POINTERS = {
    "@": Relation.HYPERNYM,
    "@i": Relation.INSTANCE_OF,
    "#p": Relation.PART_OF,
    "*": Relation.ENTAILS,
    "!": Relation.ANTONYM,
}


@dataclass(frozen=True, slots=True)
class Concept:
    """A synset as WordNet has it."""

    id: str
    lemmas: tuple[str, ...]
    definition: str
    pointers: tuple[tuple[str, str], ...]  # symbol and target
    satellite: bool
    relational: bool  # an adjective that only means "of a noun", such as "automotive"

    @property
    def pos(self) -> str:
        return self.id[-1]

    def targets(self, *symbols: str) -> list[str]:
        return [target for symbol, target in self.pointers if symbol in symbols]


@dataclass(frozen=True, slots=True)
class EnglishSense:
    concept: Concept
    number: int  # from 1, within one lemma and part of speech
    tags: int  # occurrences in WordNet's sense-tagged corpus


class WordNet:
    def __init__(self, corpora: Path) -> None:
        folder = corpora / "wordnet"
        self.concepts = {
            concept.id: concept
            for name, pos in _FILES.items()
            for line in (folder / f"data.{name}").read_text("ascii").splitlines()
            if not line.startswith(" ")
            for concept in [_concept(line, pos)]
        }
        # Case is kept, so that "china" does not find the country.
        self.senses: dict[str, list[EnglishSense]] = defaultdict(list)
        self.tags: dict[str, int] = defaultdict(int)
        for line in (folder / "index.sense").read_text("ascii").splitlines():
            key, offset, number, tags = line.split()
            lowered, _, rest = key.replace("_", " ").partition("%")
            concept = self.concepts[f"wn:{offset}-{_SENSE_KEY_POS[rest[0]]}"]
            self.tags[concept.id] += int(tags)
            for lemma in concept.lemmas:
                if lemma.lower() == lowered:
                    self.senses[lemma].append(EnglishSense(concept, int(number), int(tags)))

    def facts(self) -> Iterator[Fact]:
        for concept in self.concepts.values():
            for symbol, target in concept.pointers:
                relation = _relation(concept, symbol)
                if relation and target != concept.id:
                    yield Fact.of(SynsetId(concept.id), relation, SynsetId(target), SOURCE)


def _relation(concept: Concept, symbol: str) -> Relation | None:
    if symbol == "=" and concept.pos == "a":
        return Relation.ATTRIBUTE
    return _POINTERS.get(symbol)


def _concept(line: str, pos: str) -> Concept:
    data, _, gloss = line.partition(" | ")
    offset, file, kind, count, *rest = data.split()
    end = 2 * int(count, 16)
    pointers = rest[end + 1 : end + 1 + 4 * int(rest[end])]
    return Concept(
        id=f"wn:{offset}-{pos}",
        lemmas=tuple(re.sub(r"\(\w+\)$", "", lemma).replace("_", " ") for lemma in rest[:end:2]),
        definition=re.split(r'[;:,] *(?:e\.g\.,? *)?"| "[^"]*"(?:;| *$)', gloss)[0].strip(" ;"),
        pointers=tuple(
            (pointers[i], f"wn:{pointers[i + 1]}-{pointers[i + 2].replace('s', 'a')}")
            for i in range(0, len(pointers), 4)
        ),
        satellite=kind == "s",
        relational=int(file) == _RELATIONAL_ADJECTIVES,
    )
