"""What a HowNet definition says in the graph's terms.

Each sense is a synset of one word, so words with equal definitions are only siblings. A sememe is a
node under its full name, such as `human|人`, which belongs to no one file and so joins them all.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from yunhan.kb.errors import InputError
from yunhan.kb.records import Relation, Source, SynsetId
from yunhan.kb.spelling import checked_word
from yunhan.loaders.lexicons.kdml import Concept
from yunhan.loaders.lexicons.lexicon import Entries, Skipped
from yunhan.loaders.lexicons.statements import REPEATED, Statements, content_id

CREDIT = "Dong Zhendong and Dong Qiang, HowNet"
OPEN_CREDIT = f"{CREDIT}, through THUNLP's OpenHowNet"

_POS = {"n": "n", "noun": "n", "v": "v", "verb": "v", "adj": "a", "adv": "r"}
_SEMEME = re.compile(r"[^|()]+\|[^|()]+")
_VALUES = ("aValue|属性值", "qValue|数量值")
_SCALES = ("attribute|属性", "quantity|数量")
_VALUE_OF = re.compile(r"(\w+)Value\|(\w+)值")

Links = tuple[tuple[Relation, str], ...]


@dataclass(frozen=True, slots=True)
class Sense:
    line: int
    word: str  # in its normal spelling
    pos: str  # as HowNet writes it
    definition: str
    links: Links

    @property
    def sememe(self) -> str | None:
        """The sememe above it whose Chinese name is this very word."""
        kinds = (to for relation, to in self.links if relation is Relation.HYPERNYM)
        return next((kind for kind in kinds if kind.endswith(f"|{self.word}")), None)


@lru_cache(maxsize=8192)
def sememe(name: str) -> str:
    if not _SEMEME.fullmatch(word := checked_word(name)):
        raise InputError(f"{name[:40]!r} is not a sememe; write both its names, as in human|人")
    return word


def links(concept: Concept) -> Links:
    """Its kind, its wholes and its scale. A negated or merely related head says none of them."""
    named = [feature for feature in concept.features if _SEMEME.fullmatch(feature.sememe)]
    plain = [feature.sememe for feature in named if not feature.role]
    if concept.role or not _SEMEME.fullmatch(concept.sememe) or "neg|否" in plain:
        return ()
    found = [(Relation.PART_OF, each.sememe) for each in named if each.role in ("%", "whole")]
    kinds = [concept.sememe]
    if concept.sememe in _VALUES:
        found += [(Relation.ATTRIBUTE, scale) for scale in plain[:1]]
        kinds = plain[1:2]
    elif concept.sememe in _SCALES and plain:
        kinds = plain[:1]
    elif scale := _VALUE_OF.fullmatch(concept.sememe):
        found.append((Relation.ATTRIBUTE, f"{scale[1]}|{scale[2]}"))
    proper = any(feature.sememe == "ProperName|专" for feature in named)
    found += [(Relation.INSTANCE_OF if proper else Relation.HYPERNYM, kind) for kind in kinds]
    return tuple((relation, sememe(name)) for relation, name in dict.fromkeys(found))


def sense_entries(source: Source, senses: Iterable[Sense | Skipped]) -> Entries:
    """The records of a dictionary whose senses are listed word by word."""
    statements = Statements(source)
    ids: set[SynsetId] = set()
    for _, run in groupby(senses, lambda each: each.word if isinstance(each, Sense) else None):
        group = list(run)
        yield from (each for each in group if isinstance(each, Skipped))
        own = [each for each in group if isinstance(each, Sense)]
        # HowNet lists senses alphabetically. The barest one that names a sememe is the basic one.
        naming = (sense for sense in own if sense.sememe)
        basic = min(naming, key=lambda sense: len(sense.definition), default=None)
        for sense in sorted(own, key=lambda sense: sense is not basic):
            id = statements.id(content_id(sense.word, sense.pos, sense.definition))
            if id in ids:
                yield Skipped(sense.line, REPEATED)
                continue
            ids.add(id)
            pos = _POS.get(sense.pos.lower(), "")
            yield statements.synset(sense.line, id, pos, sense.definition)
            yield statements.sense(sense.line, sense.word, id)
            for relation, to in sense.links:
                same = sense is basic and relation is Relation.HYPERNYM and to == sense.sememe
                yield statements.fact(sense.line, id, Relation.SYNONYM if same else relation, to)
