"""`yunhan kb add`, `remove`, `add-synset` and `remove-synset`."""

from typing import Annotated

from typer import Argument, Option

from yunhan.cli.kb.options import EditOptions
from yunhan.cli.options import with_groups

_END = "A word, a sense such as 狗#1, or a synset's id."
_RELATION = (
    "synonym, antonym, hypernym, hyponym, instance_of, whole, part, attribute, entails, converse,"
    " excludes, sense, blocked, definition or note; or 同义, 反义, 上位 and so on."
)
End = Annotated[str, Argument(help=_END)]
Relation = Annotated[str, Argument(help=_RELATION)]


@with_groups
def add(
    head: End,
    relation: Relation,
    tail: Annotated[str, Argument(help="The same, or the text of a definition or note.")],
    how: EditOptions,
) -> None:
    """Add a fact, such as: 哈士奇 hypernym 狗."""
    how.run(lambda kb: kb.add(head, relation, tail, author=how.author, note=how.note))


@with_groups
def remove(
    head: End,
    relation: Relation,
    tail: Annotated[str, Argument(help="The same. A definition or note needs none.")] = "",
    *,
    how: EditOptions,
) -> None:
    """Remove a fact, or block a relation that follows from others."""
    how.run(lambda kb: kb.remove(head, relation, tail, author=how.author, note=how.note))


@with_groups
def add_synset(
    words: Annotated[list[str], Argument(help="The words that share the sense.")],
    pos: Annotated[str, Option(help="n, v, a or r. Without it, any part of speech fits.")] = "",
    definition: Annotated[str | None, Option(help="What the sense means.")] = None,
    *,
    how: EditOptions,
) -> None:
    """Give words a new sense that they share."""
    how.run(
        lambda kb: kb.add_synset(
            words, pos=pos, definition=definition, author=how.author, note=how.note
        )
    )


@with_groups
def remove_synset(synset: End, how: EditOptions) -> None:
    """Remove a synset's senses and relations."""
    how.run(lambda kb: kb.remove_synset(synset, author=how.author, note=how.note))
