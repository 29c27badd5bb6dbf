"""How records are laid out as nodes and relationships.

Labels and relationship types cannot be parameters, so statements take them from here. Everything
else is a parameter.
"""

from collections.abc import Iterable
from typing import Any, Protocol

from yunhan.kb.records import CURATED, Node, Relation

FORMAT_VERSION = 1

CONSTRAINTS = [
    f"CREATE CONSTRAINT yunhan_{name} IF NOT EXISTS FOR (n:{label}) REQUIRE ({key}) IS UNIQUE"
    for name, label, key in (
        ("word", "Word", "n.text"),
        ("synset", "Synset", "n.id"),
        ("source", "YunhanSource", "n.name"),
        ("suppression", "YunhanSuppression", "n.head, n.relation, n.tail"),
        ("graph", "YunhanGraph", "n.name"),
        ("lexicon", "YunhanLexicon", "n.name"),
    )
]
TEXT_INDEX = "CREATE TEXT INDEX yunhan_word_parts IF NOT EXISTS FOR (w:Word) ON (w.text)"

SOURCE_OF_R = f"coalesce(nullIf(toStringOrNull(r.source), ''), '{CURATED.name}')"


class Ask(Protocol):
    """Runs a statement, and gives the one value that it returns, if any.

    Answers are collected into one value because the driver is slow for each row.
    """

    def __call__(self, statement: str, /, **parameters: object) -> Any: ...


def types(relations: Iterable[Relation]) -> str:
    return "|".join(sorted(relation.name for relation in relations))


def label_and_key(node: Node) -> tuple[str, str]:
    return ("Word", "text") if isinstance(node, str) else ("Synset", "id")
