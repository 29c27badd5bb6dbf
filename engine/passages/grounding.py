"""Whether a claim that was not proved keeps to its evidence, word by word.

The prover often loses its way in a long written sentence, and an estimate then passes a claim
that shares most of its words. These checks need no parse to be right.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.analysis.segmentation import looks_like_name
from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import NOMINAL, Entity, Pos, Token
from yunhan.engine.passages.clauses import reaches_on
from yunhan.engine.passages.excerpt import Span
from yunhan.engine.passages.figures import figures
from yunhan.engine.passages.layout import hedge_before
from yunhan.engine.passages.order import Order
from yunhan.engine.passages.tiling import tiles
from yunhan.engine.verdict import Decider, Gap, GapKind, Verdict
from yunhan.kb.graph import View
from yunhan.kb.kinship import OPPOSED, Kinship

LONGEST = 300  # characters of a claim that can be compared
_CLAUSE = re.compile(r"(?:[^,;。!?]|(?<=\d),(?=\d{3}))+")
_IMPLYING = {Kinship.SYNONYM, Kinship.HYPERNYM, Kinship.ENTAILS, Kinship.WHOLE, Kinship.ATTRIBUTE}
_BOUNDS = tuple(wordlists.words("bounds"))  # 不到4000元 denies nothing
_NEGATOR = re.compile("[不没未无非]")


@dataclass(frozen=True, slots=True)
class Grounding:
    gaps: tuple[Gap, ...]  # where the claim departs from the premise
    complete: bool  # there is no gap, and the premise has the predicates too, as plain fact


def ground(
    claim: Sentence, premise: Sentence, verdict: Verdict, theme: str, view: View
) -> Grounding:
    """`theme` is how the premise's paragraph opens, which names what it is about."""
    comparison = _Comparison(claim, premise, verdict, theme, view)
    departures = (
        *comparison.numbers(),
        *comparison.nouns(),
        *comparison.negations(),
        *comparison.roles(),
    )
    gaps = (
        Gap(GapKind.NOT_STATED, claim.mention(claim.spelling.span(*span)), reason)
        for reason, span in departures
    )
    # The evidence has every word of a claim with two roles exchanged, which sways an estimate.
    estimated = verdict.decided_by is Decider.ESTIMATE
    known = (gap for gap in verdict.gaps if estimated and gap.reason in ("role", "opposite"))
    found = tuple(dict.fromkeys((*gaps, *known)))
    return Grounding(found, not found and comparison.states_predicates())


class _Comparison:
    """Spans here are in the normal spellings."""

    def __init__(
        self, claim: Sentence, premise: Sentence, verdict: Verdict, theme: str, view: View
    ) -> None:
        self._claim, self._premise, self._theme, self._view = claim, premise, theme, view
        self._wanted, self._given = claim.spelling.text, premise.spelling.text
        self._matched = [step.hypothesis.span for step in verdict.steps if step.value > 0]
        self._tiles = tiles(self._wanted, self._given)
        self._figures = figures(self._wanted)
        view.load(token.word for token in (*claim.tokens, *premise.tokens))
        clauses = [clause.span() for clause in _CLAUSE.finditer(self._given)] or [(0, 0)]
        # The clause that the claim's predicate restates; later characters weigh more.
        self._home = max(clauses, key=self._likeness)

    def numbers(self) -> Iterator[tuple[str, Span]]:
        given = figures(self._given)
        for figure in self._figures:
            same = [other for other in given if figure.restates(other)]
            rivals = [
                other
                for other in given
                if other.unit == figure.unit
                and self._at_home(other.span[0])
                and not any(own.restates(other) for own in self._figures)
            ]
            borrowed = rivals and not any(self._at_home(other.span[0]) for other in same)
            if borrowed if same else not self._is_matched(figure.span):
                yield "number", figure.span

    def nouns(self) -> Iterator[tuple[str, Span]]:
        if not self._tiles and not self._matched:
            yield "word", (0, len(self._wanted))
        opening = True
        for token in self._claim.tokens:
            if _is_noun(token) and not self._in_figure(token):
                named = _is_name(token)
                themed = opening and token.word in self._theme
                if not (self._is_stated(token, loosely=not named) or themed):
                    yield "name" if named else "word", (token.start, token.end)
                elif self._has_sibling(token) or (named and self._is_misplaced(token)):
                    yield "role", (token.start, token.end)
            elif token.pos in (Pos.VERB, Pos.ADJECTIVE) and self._is_opposed(token):
                yield "word", (token.start, token.end)
            opening = opening and (token.pos is not Pos.VERB or token.word in self._theme)

    def negations(self) -> Iterator[tuple[str, Span]]:
        last = max(self._tiles, key=lambda tile: tile.claim, default=None)
        start, end = self._home
        if last and self._at_home(last.premise):
            end = min(end, last.premise + len(self._wanted) - last.claim)
        negators = _negators(self._claim, 0, len(self._wanted))
        denied = [span for span in negators if not self._wanted.startswith(_BOUNDS, span[0])]
        if bool(denied) != bool(_negators(self._premise, start, end)):
            shared = all(self._wanted[i : j + 1] in self._given for i, j in denied)
            if not (denied and shared):
                yield "negation", denied[0] if denied else (0, len(self._wanted))
        if "?" in self._wanted and "?" not in self._given:
            yield "modality", (0, len(self._wanted))

    def roles(self) -> Iterator[tuple[str, Span]]:
        order = Order(self._claim, self._premise, self._tiles, self._home)
        return (("role", span) for span in order.faults(_is_name))

    def states_predicates(self) -> bool:
        hedge = hedge_before(self._given, 0, len(self._given))
        if not self._tiles or (hedge and self._given[slice(*hedge)] not in self._wanted):
            return False
        opening, last = self._tiles[0], max(tile.premise for tile in self._tiles)
        said = wordlists.words("implicatives", "said")
        # A wish or a modal in an earlier clause reaches only a clause without a subject.
        start = min(self._home[0], opening.premise)
        before = [
            token
            for token in self._premise.tokens
            if token.start <= max(last, self._home[0] + 2)
            and token.word not in f"{self._wanted}:"
            and (token.start >= start or token.word in said)
        ]
        after = opening.premise + opening.length
        following = min((t.premise for t in self._tiles if t.premise >= after), default=after)
        # 张三看见李四买书 has all the words of 张三买书.
        if reaches_on(before) or any(
            after <= token.start < following and self._at_home(token.start) and _is_party(token)
            for token in before
        ):
            return False
        strong = wordlists.words("quantifiers", "all", "many", "floating", "only")
        strong |= wordlists.words("discourse", "absolute") - {"已"}
        return all(
            token.word in _light_verbs() or self._is_stated(token, loosely=token.word not in strong)
            for token in self._claim.tokens
            if token.pos in (Pos.VERB, Pos.ADJECTIVE) or token.word in strong
            if token.word.removeprefix("一") not in wordlists.words("measures")
        )

    def _likeness(self, clause: Span) -> float:
        text, wanted = self._given[slice(*clause)], self._wanted
        return sum(
            (1 + 2 * place / len(wanted)) * ((char in text) + (wanted[place : place + 2] in text))
            for place, char in enumerate(wanted)
            if char.isalpha()
        )

    def _at_home(self, place: int) -> bool:
        return self._home[0] <= place < self._home[1]

    def _in_figure(self, token: Token) -> bool:
        return any(f.span[0] < token.end and token.start < f.span[1] + 1 for f in self._figures)

    def _is_matched(self, span: Span) -> bool:
        start, end = self._claim.spelling.span(*span)
        return any(left <= start and end <= right for left, right in self._matched)

    def _is_stated(self, token: Token, *, loosely: bool) -> bool:
        if token.word in self._given or self._is_matched((token.start, token.end)):
            return True
        scope = self._given if _is_noun(token) else self._given[slice(*self._home)]
        found = sum(char in scope for char in token.word)
        needed = len(token.word) if _is_noun(token) else (len(token.word) + 1) // 2
        # The recogniser often runs a name on into the next word, such as 是.
        pieces = len(token.parts) > 1 and all(
            part.word in _light_verbs() or self._is_stated(part, loosely=not _is_name(part))
            for part in token.parts
        )
        if (loosely and found >= needed) or pieces or self._kinships(token.word) & _IMPLYING:
            return True
        names = (
            t.word for t in self._premise.tokens if _is_name(t) and token.word.startswith(t.word)
        )
        return any(
            rest in _light_verbs() or (len(rest) > 1 and self._kinships(rest) & _IMPLYING)
            for rest in map(token.word.removeprefix, names)
        )

    def _is_opposed(self, token: Token) -> bool:
        return not self._is_stated(token, loosely=False) and bool(
            self._kinships(token.word) & OPPOSED
        )

    def _kinships(self, word: str) -> set[Kinship]:
        self._view.load([word])
        others = {other.word for other in self._premise.tokens if other.pos is not Pos.PUNCTUATION}
        return {link.kinship for other in others for link in self._view.paths.links(other, word)}

    def _is_misplaced(self, name: Token) -> bool:
        return self._is_displaced(name) or self._only_owns(name)

    def _has_sibling(self, noun: Token) -> bool:
        """Whether the claim says of another clause's 雄鸟 what the home clause says of 雌鸟."""
        word, home = noun.word, self._given[slice(*self._home)]
        if len(word) < 2 or word in home or word not in self._given:
            return False
        return any(
            self._at_home(token.start)
            and len(token.word) == len(word)
            and token.word[1:] == word[1:]
            and token.word not in self._wanted
            for token in self._premise.tokens
        )

    def _only_owns(self, name: Token) -> bool:
        """Whether the claim says of 张三 what the premise says of 张三的弟弟."""
        owned = re.findall(f"{re.escape(name.word)}(的.)?", self._given)
        subject = name.start == 0 and self._wanted[name.end : name.end + 1] != "的"
        return (
            subject and bool(owned) and all(each and each[1] not in self._wanted for each in owned)
        )

    def _is_displaced(self, name: Token) -> bool:
        """Whether the name comes from elsewhere, and the home clause has another in its stead."""
        home = self._given[slice(*self._home)]
        if name.word in home:
            return False
        shared = [tile for tile in self._tiles if self._at_home(tile.premise)]
        side = sum(tile.claim < name.start for tile in shared)
        return any(
            _is_name(token)
            and (
                _is_party(token) if _is_party(name) else name.entity and token.entity is name.entity
            )
            and self._at_home(token.start)
            and token.word not in self._wanted
            and sum(tile.premise < token.start for tile in shared) == side
            for token in self._premise.tokens
        )


def _is_name(token: Token) -> bool:
    latin = token.word.isascii() and token.word[0].isalpha()
    named = token.entity or token.pos is Pos.NAME or latin or looks_like_name(token.word)
    return bool(named) and (latin or len(token.word) > 1)


def _is_party(token: Token) -> bool:
    return token.pos is Pos.PRONOUN or token.entity is Entity.PERSON or looks_like_name(token.word)


def _is_noun(token: Token) -> bool:
    return _is_name(token) or token.pos in NOMINAL - {Pos.TIME, Pos.PRONOUN}


def _negators(sentence: Sentence, start: int, end: int) -> list[Span]:
    false = wordlists.words("false_negators")
    return [
        (token.start + found.start(), token.start + found.end())
        for token in sentence.tokens
        if start <= token.start < end and token.word not in false and not _is_noun(token)
        if (found := _NEGATOR.search(token.word))
    ]


@cache
def _light_verbs() -> frozenset[str]:
    return wordlists.words("verb_classes", "copula", "have", "amount", "light", "located")
