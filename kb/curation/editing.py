"""What adding and removing mean, for one fact or for the rows of a table."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from yunhan.kb.curation.commands import kb_command
from yunhan.kb.curation.journal import Journal, present
from yunhan.kb.errors import InputError
from yunhan.kb.history import Delta
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.naming import senses_of
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.paths import Paths
from yunhan.kb.records import (
    CURATED,
    Fact,
    Layer,
    Node,
    Relation,
    Suppression,
    Synset,
    SynsetId,
)
from yunhan.kb.store import Reader, identity

MAX_PROSE = 10_000
_EVERY_FACT = 2**31


def add(journal: Journal, facts: Sequence[Fact]) -> None:
    """State curated facts, and lift any suppression of them."""
    held = present(journal.transaction, facts)
    lifted = {content for fact in facts if (content := Suppression.of(fact)) in held}
    deltas = {identity(fact): Delta(held.get(identity(fact)), fact) for fact in facts}
    journal.apply([*(Delta(content, None) for content in lifted), *deltas.values()])


def ranked(reader: Reader, fact: Fact) -> Fact:
    """A curated sense comes after the word's other curated senses, and before the rest."""
    if fact.relation is not Relation.SENSE:
        return fact
    own = [sense for sense in senses_of(reader, str(fact.head)) if sense.source == fact.source]
    last = max((sense.rank for sense in own), default=0)
    return next((sense for sense in own if sense.tail == fact.tail), replace(fact, rank=last + 1))


def remove(journal: Journal, content: Suppression) -> str | None:
    """Make a relation stop holding. Says how, or None if it did not hold."""
    graph = Neighbourhood(journal.transaction)
    held = journal.transaction.stated([content])
    stated = [fact for fact in held if isinstance(fact, Fact)]
    curated = [fact for fact in stated if graph.layer(fact) is Layer.CURATED]
    visible = curated if content in held else stated
    journal.delete(curated)
    if visible:
        journal.put([content])
    if _follows(graph, content):
        add(journal, [Fact.of(content.head, Relation.BLOCKED, content.tail)])
        return "blocked"
    return "removed" if visible else None


def not_held(content: Suppression) -> InputError:
    problem = f"the graph does not hold {content}; see `yunhan relate`"
    if isinstance(content.head, str) and isinstance(content.tail, str):
        block = kb_command("add", content.head, Relation.BLOCKED, content.tail)
        problem += f", or keep the two words apart with `{block}`"
    return InputError(problem)


def add_synset(journal: Journal, words: Sequence[str], pos: str) -> Synset:
    """The same words and part of speech are the same synset, in any store."""
    if not words:
        raise InputError("a synset needs at least one word")
    digest = hashlib.sha256("\n".join([pos, *sorted(set(words))]).encode()).hexdigest()
    id = SynsetId(f"{CURATED.name}:{digest[:10]}")
    reader = journal.transaction
    synset = next(iter(reader.synsets([id.id])), Synset(id.id, pos))
    journal.put([synset])
    add(journal, [ranked(reader, Fact(word, Relation.SENSE, id)) for word in words])
    return synset


def remove_synset(journal: Journal, synset: Synset) -> None:
    """Remove every fact that names it. Another source's definition stays, out of reach."""
    reader, id = journal.transaction, SynsetId(synset.id)
    for fact in [*reader.around([id])[0], *reader.below([id], _EVERY_FACT)]:
        remove(journal, Suppression.of(fact))
    if synset.id.startswith(f"{CURATED.name}:"):
        journal.delete([synset])


def synset_meant(reader: Reader, node: Node) -> Synset | None:
    """A synset, or the only one that a word has."""
    if isinstance(node, str):
        senses = {sense.tail for sense in senses_of(reader, node)}
        if len(senses) > 1:
            raise InputError(
                f"{node} has {len(senses)} senses; choose one as {node}#1, by its number in"
                " `yunhan lookup`"
            )
        if not senses:
            return None
        node = senses.pop()
    return next(iter(reader.synsets([str(node)])), Synset(str(node)))


def describe(journal: Journal, synset: Synset, definition: str | None, note: str | None) -> None:
    """The synset becomes curated, so that neither an import nor a new lexicon rewrites it."""
    described = replace(
        synset,
        definition=synset.definition if definition is None else checked_prose(definition),
        note=synset.note if note is None else checked_prose(note),
    )
    if described != synset:
        journal.put([replace(described, source=CURATED.name)])


def checked_prose(text: str) -> str:
    if len(text) > MAX_PROSE:
        raise InputError(f"a note or definition has at most {MAX_PROSE:,} characters; shorten it")
    return text.encode(errors="replace").decode().strip()


def _follows(graph: Neighbourhood, content: Suppression) -> bool:
    if content.relation is Relation.BLOCKED or SynsetId in (type(content.head), type(content.tail)):
        return False
    head, tail = cast(str, content.head), cast(str, content.tail)
    graph.load([head, tail])
    paths, kinship = Paths(graph), Kinship.of(content.relation)
    kinships = OPPOSED if kinship in OPPOSED else {kinship}
    # A proof takes a compound for a kind of its last word, with no fact at all.
    by_form = kinship is Kinship.HYPERNYM and len(tail) > 1 and head.endswith(tail)
    if by_form and paths.knows(tail) and not paths.blocked((), head, tail):
        return True
    return any(link.kinship in kinships for link in paths.any_pos(head, tail))
