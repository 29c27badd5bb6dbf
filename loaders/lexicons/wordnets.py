"""What the wordnet formats share: the Global WordNet relations, and WordNet 3.0's offsets."""

import re

from yunhan.kb.records import Node, Relation, SynsetId
from yunhan.loaders.lexicons.lexicon import Entry, Skipped
from yunhan.loaders.lexicons.statements import Statements

NAMES = {
    Relation.SYNONYM: ("eq_synonym", "eq_synonym"),
    Relation.HYPERNYM: ("hypernym", "hyponym"),
    Relation.INSTANCE_OF: ("instance_hypernym", "instance_hyponym"),
    Relation.PART_OF: ("holo_part", "mero_part"),
    Relation.ATTRIBUTE: ("attribute", "attribute"),
    Relation.ENTAILS: ("entails", "is_entailed_by"),
    Relation.CONVERSE: ("anto_converse", "anto_converse"),
    Relation.ANTONYM: ("antonym", "antonym"),
}
"""Each relation's name, and its inverse's. The vocabulary has none for `excludes`."""

_RELATIONS = (
    {inverse: (relation, True) for relation, (_, inverse) in NAMES.items()}
    | {name: (relation, False) for relation, (name, _) in NAMES.items()}
    | {
        "anto_gradable": (Relation.ANTONYM, False),
        "anto_simple": (Relation.ANTONYM, False),
        "holo_location": (Relation.PART_OF, False),
        "mero_location": (Relation.PART_OF, True),
        "excludes": (Relation.EXCLUDES, False),
    }
)
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_POS = {name: pos for pos, long in POS_NAMES.items() for name in (pos, long)}
_POS |= {"s": "a", "adjective_satellite": "a"}
# The Open Multilingual Wordnet builds its ids on WordNet 3.0's offsets.
_OFFSET = re.compile(r"(?:omw-[a-z]+-)?(\d{8})-([nvasr])")


def is_mapped(name: str) -> bool:
    return name in _RELATIONS


def related(
    statements: Statements, line: int, head: Node, name: str, tail: Node, poses: tuple[str, str]
) -> Entry | Skipped:
    """The fact that a mapped relation states. `poses` are the parts of speech of its ends."""
    relation, backward = _RELATIONS[name]
    # A wordnet states `attribute` both ways. Ours leads from the value to its scale.
    if backward or (relation is Relation.ATTRIBUTE and poses == ("n", "a")):
        head, tail = tail, head
    return statements.fact(line, head, relation, tail)


def part_of_speech(name: str) -> str:
    return _POS.get(name, "")


def princeton_id(local: str) -> SynsetId | None:
    match = _OFFSET.fullmatch(local)
    return SynsetId(f"wn:{match[1]}-{_POS[match[2]]}") if match else None


def bare(lemma: str) -> str:
    """The Chinese Open Wordnet writes adjectives as 快+的, and adverbs as 快+地."""
    return re.sub(r"(?<=.)(\+[的地])+$", "", lemma)
