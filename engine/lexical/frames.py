"""What a sentence says: predicates, their arguments, and the operators over them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.amounts import Quantity
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.signatures import Signature
from yunhan.engine.lexical.words import Part, Word


class Slot(StrEnum):
    """An argument's role. The kinds of prepositions.txt are among these."""

    SUBJECT = Kind.AGENT
    OBJECT = Kind.OBJECT
    TOPIC = Kind.ABOUT
    TIME = Kind.TIME
    EXTENT = "extent"
    PLACE = Kind.PLACE
    GOAL = Kind.GOAL
    SOURCE = Kind.SOURCE
    PARTY = Kind.PARTY
    FOR = Kind.FOR
    WITH = Kind.WITH
    MEANS = Kind.MEANS
    THAN = Kind.THAN
    OTHER = "other"


BE, HAVE, AT = "是", "有", "在"
SETTINGS = (Slot.TIME, Slot.PLACE, Slot.TOPIC)


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun with what describes and counts it."""

    head: Word | None
    modifiers: list[Word] = field(default_factory=list)
    count: Word | None = None
    quantifier: Word | None = None
    words: list[Word] = field(default_factory=list)  # all of them, in order
    relatives: list["Frame"] = field(default_factory=list)  # with this as their last argument

    @property
    def quantity(self) -> Quantity | None:
        return self.count.quantity if self.count else None

    @property
    def article(self) -> bool:
        return (quantity := self.quantity) is not None and quantity.article

    @property
    def figure(self) -> bool:
        """Whether it is a number with no noun, as in 五公斤."""
        return bool(self.count and not self.content)

    @property
    def quantified(self) -> Kind:
        return self.quantifier.kind if self.quantifier else Kind.NONE

    @property
    def person(self) -> bool:
        return self.head is not None and self.head.person

    @property
    def pronoun(self) -> bool:
        return self.head is not None and self.head.pos is Pos.PRONOUN

    @property
    def indefinite(self) -> bool:
        """Whether it has a word such as 什么, which asks a question or means "any"."""
        return any(word.kind is Kind.WHICH for word in self.words)

    @property
    def has_de(self) -> bool:
        return any(word.part is Part.DE for word in self.words)

    @property
    def content(self) -> list[Word]:
        return [*self.modifiers, self.head] if self.head else self.modifiers

    @property
    def stated(self) -> list[Word]:
        return [*self.content, self.count] if self.count else self.content

    @property
    def spelling(self) -> str:
        return "".join([word.text for word in self.words if word.text != "的"])

    def __repr__(self) -> str:
        return f"[{' '.join(map(repr, self.words))}]"


@dataclass(slots=True, eq=False)
class Argument:
    """One phrase, or a list of them, in a slot."""

    phrases: list[Phrase]
    slot: Slot = Slot.OBJECT
    disjunctive: bool = False
    marked: bool = False  # its slot was given by a preposition or a localiser
    preverbal: bool = False
    negated: bool = False  # an odd number of its frame's negations come before it
    universal: Word | None = None  # the 都 that ranges over it
    only: Word | None = None
    inherited: bool = False  # understood from another clause or verb
    alias: bool = False  # what the pronoun in the same slot stands for
    rivalled: bool = False  # its clause has another person, whom a later pronoun may mean

    def __repr__(self) -> str:
        joined = ("|" if self.disjunctive else "&").join(map(repr, self.phrases))
        return f"{'^' * self.inherited}{self.slot}{'!' * bool(self.only)}={joined}"

    @property
    def personal(self) -> bool:
        return any(phrase.person for phrase in self.phrases)

    @property
    def content(self) -> list[Word]:
        return [word for phrase in self.phrases for word in phrase.content]


@dataclass(frozen=True, slots=True)
class Operator:
    kind: Kind
    word: Word

    def __repr__(self) -> str:
        return self.kind


@dataclass(slots=True, eq=False)
class Frame:
    """One predication. `verb` is what the predicate means: 是 for every copula, 有 for having."""

    verb: str
    predicate: Word | None  # None where the wording leaves it out
    arguments: list[Argument] = field(default_factory=list)
    adverbs: list[Word] = field(default_factory=list)  # `negated` if a negation covers them
    operators: list[Operator] = field(default_factory=list)  # from the outermost
    aspects: set[Aspect] = field(default_factory=set)
    links: list[Operator] = field(default_factory=list)  # to other clauses: cause, order
    degree: Word | None = None
    complements: list["Frame"] = field(default_factory=list)
    signature: Signature = Signature.ENTAILING  # what it implies about its complements
    conditions: list["Frame"] = field(default_factory=list)

    absorbed: Word | None = None  # the 电 of 充电, where it was written apart
    describers: list[Word] = field(default_factory=list)  # may stand as its subject's modifiers

    @property
    def anchor(self) -> Word | None:
        """The word that stands for the whole frame in a step or a gap."""
        if self.predicate and self.predicate.text:
            return self.predicate
        return next(
            (phrase.stated[-1] for phrase in [*self.phrases()][::-1] if phrase.stated), None
        )

    def stated(self) -> Iterator[Word]:
        """The content words of this frame and its complements, but not those that they inherit."""
        for frame in self.nested():
            if frame.predicate and frame.predicate.text:
                yield frame.predicate
            yield from frame.adverbs
            for argument in frame.arguments:
                for phrase in () if argument.inherited else argument.phrases:
                    yield from phrase.stated

    def size(self) -> int:
        """How many phrases and predicates it has, with its complements."""
        size = 1
        for argument in self.arguments:
            size += len(argument.phrases)
        for complement in self.complements:
            size += complement.size()
        return size

    def find(self, slot: Slot) -> Argument | None:
        for argument in self.arguments:
            if argument.slot is slot:
                return argument
        return None

    def phrases(self) -> Iterator[Phrase]:
        for argument in self.arguments:
            yield from argument.phrases

    def nested(self) -> Iterator["Frame"]:
        yield self
        for complement in self.complements:
            yield from complement.nested()

    def __repr__(self) -> str:
        parts = (self.operators, self.arguments, self.adverbs, self.links, self.complements)
        return f"{self.verb}({', '.join(repr(each) for part in parts for each in part)})"

    @property
    def verbal(self) -> bool:
        return self.predicate is not None and self.predicate.part is Part.VERB

    @property
    def adjectival(self) -> bool:
        return self.predicate is not None and self.predicate.part is Part.ADJECTIVE

    @property
    def action(self) -> bool:
        return self.verbal and self.verb not in (BE, HAVE)

    @property
    def by_a_person(self) -> bool:
        return (subject := self.find(Slot.SUBJECT)) is not None and subject.personal

    @property
    def negations(self) -> int:
        return sum(operator.kind is Kind.NOT for operator in self.operators)

    def under(self, kind: Kind) -> bool:
        return any(operator.kind is kind for operator in self.operators)

    def timing(self) -> list[Word]:
        """The words that may say when."""
        times = (argument for argument in self.arguments if argument.slot is Slot.TIME)
        return [*self.adverbs, *(word for argument in times for word in argument.content)]


@dataclass(slots=True)
class Reading:
    words: list[Word]
    frames: list[Frame]  # those of the main clauses
    presupposed: list[Frame]  # those of the relative clauses
