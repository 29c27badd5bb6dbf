"""Adding and removing facts, and the other things that a user does with a whole store."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from yunhan.kb.address import is_url, needs_server, open_server, open_store
from yunhan.kb.copying import Copy, copy_graph
from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.paths import OPPOSED, Kinship, Paths
from yunhan.kb.records import CURATED, Fact, Layer, Relation, Suppression, SynsetId
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import checked_word
from yunhan.kb.store import Reader, Store, Transaction

if TYPE_CHECKING:
    from yunhan.kb.neo4j.cypher import Answer
    from yunhan.kb.neo4j.store import Neo4jStore

CYPHER_SECONDS = 30.0
CYPHER_ROWS = 100_000


@dataclass(frozen=True, slots=True)
class Edit:
    """What an edit did, and to which store."""

    action: str
    fact: Fact
    store: str

    def __str__(self) -> str:
        return f"{self.action} {self.fact} in {self.store}"


class KnowledgeBase:
    """The user's handle on a store: `Engine.kb`."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def add(self, head: str, relation: str, tail: str) -> Edit:
        """State that `head` has the `relation` `tail`, as in `add("哈士奇", "hypernym", "狗")`.

        Each end is a word, or the id of a synset.
        """
        fact = _fact(self.store, head, relation, tail)

        def work(transaction: Transaction) -> None:
            transaction.delete([Suppression.of(fact)])
            transaction.put([CURATED, fact])

        self.store.write(work)
        return Edit("added", fact, self.store.name)

    def remove(self, head: str, relation: str, tail: str) -> Edit:
        """Make the relation stop holding, whether it is stored or follows from other facts."""
        fact = _fact(self.store, head, relation, tail)

        def work(transaction: Transaction) -> str:
            graph = Neighbourhood(transaction)
            graph.fetch([fact.head])
            content = Suppression.of(fact)
            stored = [each for each in graph.facts(fact.head) if Suppression.of(each) == content]
            if stored:
                transaction.delete(each for each in stored if graph.layer(each) is Layer.CURATED)
                transaction.put([content])
            if _follows(fact, transaction):
                transaction.put([CURATED, Fact.of(fact.head, Relation.BLOCKED, fact.tail)])
                return "blocked"
            if not stored:
                raise InputError(f"the graph does not hold {fact}; see `yunhan relate`")
            return "removed"

        return Edit(self.store.write(work), fact, self.store.name)

    def copy(self, to: str | Path, *, replace: bool = False) -> Copy:
        """Give another store this whole graph. An empty server is loaded first.

        The target keeps the records that only it has, unless `replace` is set.
        """
        if replace and not (is_url(self.store.name) or Path(self.store.name).exists()):
            raise InputError(f"{self.store.name} does not exist, so it cannot replace a graph")
        if not str(to):
            raise InputError("name the file or server to copy to")
        if is_url(to):
            with closing(open_server(str(to))) as server:
                if not server.loaded():
                    server.load()
        with closing(open_store(to)) as target:
            return copy_graph(self.store, target, replace=replace)

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, object] | None = None,
        *,
        write: bool = False,
        timeout: float = CYPHER_SECONDS,
        max_rows: int = CYPHER_ROWS,
    ) -> "Answer":
        """Run a query on a Neo4j store, in a transaction that is read-only without `write`."""
        if not is_url(self.store.name):
            raise needs_server(self.store.name)
        from yunhan.kb.neo4j import cypher

        connection = cast("Neo4jStore", self.store).connection
        return cypher.run(
            connection, query, parameters or {}, write=write, timeout=timeout, max_rows=max_rows
        )


def _fact(reader: Reader, first: str, name: str, second: str) -> Fact:
    relation, backward = relation_named(name)
    words = [checked_word(first), checked_word(second)]
    ids = {synset.id for synset in reader.synsets(words)}
    head, tail = (SynsetId(word) if word in ids else word for word in words)
    if head == tail:
        raise InputError(f"{head} cannot be its own {relation}")
    if relation is Relation.SENSE and (isinstance(head, SynsetId) or isinstance(tail, str)):
        raise InputError("a sense joins a word to a synset's id; see `yunhan lookup`")
    return Fact.of(tail, relation, head) if backward else Fact.of(head, relation, tail)


def _follows(fact: Fact, transaction: Transaction) -> bool:
    if not (isinstance(fact.head, str) and isinstance(fact.tail, str)):
        return False
    graph = Neighbourhood(transaction)
    graph.load([fact.head, fact.tail])
    paths = Paths(graph)
    kinship = Kinship.of(fact.relation)
    kinships = OPPOSED if kinship in OPPOSED else {kinship}
    return any(link.kinship in kinships for link in paths.any_pos(fact.head, fact.tail))
