"""Adding and removing facts."""

from dataclasses import dataclass

from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.paths import OPPOSED, Kinship, Paths
from yunhan.kb.records import CURATED, Fact, Layer, Relation, Suppression, SynsetId
from yunhan.kb.relation_names import relation_named
from yunhan.kb.spelling import checked_word
from yunhan.kb.store import Reader, Store, Transaction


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
