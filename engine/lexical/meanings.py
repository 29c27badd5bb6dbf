"""What the graph and word formation say about two words of a pair."""

import math

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import GRAPH_POS, Entity, Pos
from yunhan.engine.lexical import amounts, foreign
from yunhan.engine.lexical.amounts import Overlap
from yunhan.engine.lexical.ties import APART, EQUAL, SAME, WITHIN, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.paths import Link, Paths
from yunhan.kb.records import Layer, Relation

_RENAMING_ENDINGS = wordlists.words("word_formation", "renaming_endings")
_NEGATIVE_PREFIXES = wordlists.words("word_formation", "negative_prefixes")

_SURELY = 2.2  # a first sense, and a short chain of kinds

_NOT_PEOPLE = tuple(wordlists.words("designators", "place", "body"))
_PRONOUNS = wordlists.kinds("pronouns")
_DESIGNATORS = tuple(
    sorted(
        wordlists.words("designators", "place", "body", "person"),
        key=lambda word: (-len(word), word),
    )
)
_PRIVATIVES = tuple(wordlists.words("privatives"))
_UPWARD = (Kinship.SYNONYM, Kinship.HYPERNYM, Kinship.ENTAILS)


_OVERLAPS = {Overlap.EQUAL: EQUAL, Overlap.WITHIN: WITHIN}
_PEOPLE = frozenset(
    word for word, kind in _PRONOUNS.items() if kind in ("person", "third", "anyone", "others")
)


class Meanings:
    def __init__(self, paths: Paths) -> None:
        self.paths = paths
        self.knows = paths.knows
        self._found: dict[tuple[str, str, str, str], tuple[Link, ...]] = {}

    def links(self, first: Word, second: Word) -> tuple[Link, ...]:
        """The links that a proof may use."""
        if first.amount or second.amount or first.text == second.text:
            return ()
        parts = GRAPH_POS.get(first.pos, ""), GRAPH_POS.get(second.pos, "")
        return self._links(first.text, second.text, *parts)

    def entails(self, first: Word, second: Word) -> Tie | None:
        """How being the first makes something the second."""
        one, other = first.text, second.text
        if one == other or (one.isascii() and foreign.same_but_for_case(one, other)):
            return SAME
        if first.amount and second.amount:
            return _OVERLAPS.get(amounts.compare(first.amount, second.amount))
        if links := self.links(first, second):
            link = links[0]
            if link.kinship in _UPWARD:
                return Tie(link.kinship, Rule.GRAPH, link.path)
            return None
        if not (one and other):
            return None
        tie = None
        derived = first.stem and second.part is Part.VERB
        if derived and (bare := self.entails(Word(first.stem, first.start, first.pos), second)):
            tie = Tie(Kinship.HYPERNYM, Rule.COMPOUND, bare.path)
        elif other in _PRONOUNS or other in one or one in other:
            tie = self._by_form(first, second)
        return tie if tie and not self.paths.blocked((), one, other) else None

    def same(self, first: Word, second: Word) -> Tie | None:
        tie = self.entails(first, second)
        return tie if tie and tie.equivalent else None

    def link(self, first: Word, second: Word, *kinships: Kinship) -> Tie | None:
        for link in self.links(first, second):
            if link.kinship in kinships:
                return Tie(link.kinship, Rule.GRAPH, link.path)
        return None

    def opposes(self, first: Word, second: Word) -> Tie | None:
        """How one thing cannot be both at once."""
        if first.amount and second.amount:
            return APART if amounts.compare(first.amount, second.amount) is Overlap.APART else None
        links = self.links(first, second)

        if not links:
            return self._opposed_compounds(first, second)
        if links[0].kinship in _UPWARD:
            return None
        # Dictionaries list 买 and 卖 as antonyms. Only as direct a fact makes converses exclusive.
        converse = next((link for link in links if link.kinship is Kinship.CONVERSE), None)
        for link in links:
            if link.kinship in OPPOSED and not (converse and len(link.path) > len(converse.path)):
                return Tie(link.kinship, Rule.GRAPH, link.path)
        return None

    def _opposed_compounds(self, first: Word, second: Word) -> Tie | None:
        """足球赛 and 篮球赛 differ only in parts that exclude each other."""
        one, other = first.text, second.text
        same_head = min(len(one), len(other)) > 1 and one[-1] == other[-1]
        if not same_head or one == other or self.paths.blocked((), one, other):
            return None
        if Pos.NAME in (first.pos, second.pos) or Part.VERB in (first.part, second.part):
            return None
        links = self._links(one[:-1], other[:-1], "", "")
        return (
            Tie(Kinship.EXCLUDES, Rule.COMPOUND, links[0].path)
            if links and links[0].kinship in OPPOSED
            else None
        )

    def related(self, first: Word, second: Word) -> bool:
        """A quick test that is true of any two words that entail, oppose or reverse each other."""
        if self.links(first, second):
            return True
        if not (first.stem or second.stem or set(first.text) & set(second.text)):
            return False
        return bool(
            self.entails(first, second)
            or self.entails(second, first)
            or self.opposes(first, second)
        )

    def is_a(self, word: Word, kind: str) -> bool:
        return word.text == kind or self.paths.cost_of_being(word.text, kind) < math.inf

    def is_person(self, word: Word) -> bool:
        if word.entity is Entity.PERSON or word.text in _PEOPLE:
            return True
        if word.pos is Pos.NAME and not self.knows(word.text):
            return word.entity is None and not word.text.endswith(_NOT_PEOPLE)
        return self._people(word.text.removesuffix("们"))

    def _people(self, noun: str) -> bool:
        return self.paths.cost_of_being(noun, "人") < _SURELY

    def _by_form(self, first: Word, second: Word) -> Tie | None:
        one, other = first.text, second.text
        if self._stands_for_any(second, first):
            return Tie(Kinship.HYPERNYM, Rule.ANYTHING)
        if one.removesuffix("们") == other.removesuffix("们") and one not in _PRONOUNS:
            return Tie(Kinship.SYNONYM, Rule.COMPOUND)
        if one.removesuffix("儿") == other.removesuffix("儿") and min(len(one), len(other)) > 1:
            return Tie(Kinship.SYNONYM, Rule.COMPOUND)
        if Pos.NAME in (first.pos, second.pos):
            if self._one_name(first, second):
                return Tie(Kinship.SYNONYM, Rule.NAME)
            if second.pos is Pos.NAME or self.knows(one):
                return None
        return Tie(Kinship.HYPERNYM, Rule.COMPOUND) if self._headed_by(first, second) else None

    def _stands_for_any(self, general: Word, word: Word) -> bool:
        """人 is true of any person, and 东西 of any thing."""
        match _PRONOUNS.get(general.text):
            case "anyone":
                return word.person
            case "others":
                return word.person and word.pos is not Pos.PRONOUN and not self.knows(word.text)
            case "anything":
                return word.part is Part.NOUN and not word.person
            case "anywhere":
                return word.entity is Entity.PLACE
        return False

    def _one_name(self, first: Word, second: Word) -> bool:
        """北京市 is 北京, and the 张 of 张老师 may be 张伟."""
        short, long = sorted((first.text, second.text), key=len)
        title = long[len(short) :]
        if len(short) > 1 and long.startswith(short) and title in _DESIGNATORS:
            return not (title in _RENAMING_ENDINGS and self.knows(long))
        return first.person and second.person and first.text[0] == second.text

    def _headed_by(self, compound: Word, head: Word) -> bool:
        """A compound is a kind of its last word. One character is too little: 熊猫 is no 猫."""
        rest = compound.text.removesuffix(head.text)
        if len(head.text) < 2 or rest == compound.text:
            return False
        if rest in _PRIVATIVES or rest[-1] in _NEGATIVE_PREFIXES:
            return False
        return compound.part is Part.NOUN and head.part is Part.NOUN and self.knows(head.text)

    def _links(self, first: str, second: str, first_pos: str, second_pos: str) -> tuple[Link, ...]:
        key = first, second, first_pos, second_pos
        if (links := self._found.get(key)) is None:
            found = self.paths.links(*key)
            links = self._found[key] = self._trusted(found) if found else ()
        return links

    def _trusted(self, found: list[Link]) -> tuple[Link, ...]:
        links = [link for link in found if link.provable]
        layer = self.paths.graph.layer
        curated = [link for link in links if any(layer(f) is Layer.CURATED for f in link.path)]
        return tuple(curated or (link for link in links if self._plausible(link)))

    @staticmethod
    def _plausible(link: Link) -> bool:
        senses = any(fact.relation is Relation.SENSE for fact in link.path)
        # A dictionary's antonyms are too loose to pass down to their hyponyms.
        inherited = senses and link.kinship is Kinship.EXCLUDES
        if inherited and all(fact.relation is not Relation.EXCLUDES for fact in link.path):
            return False
        return link.plausible
