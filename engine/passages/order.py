"""Whether the words that a claim shares with its evidence stand in the same relations.

Chinese marks roles by order, so this needs only the place of each shared run of characters.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Pos, Token
from yunhan.engine.passages.excerpt import Span
from yunhan.engine.passages.tiling import Tile

_PASSIVE = re.compile("被|由(?!于)|遭")
_SYMMETRIC = frozenset("的是在于和与及、")  # the parties around these may change places
_MOST_PARTIES = 12
_BETTER = 3  # runs of characters
_PAUSE = re.compile("[,;。]")


class Order:
    def __init__(self, claim: Sentence, premise: Sentence, tiles: Sequence[Tile], home: Span):
        self._claim, self._premise, self._tiles = claim, premise, tiles
        self._wanted, self._given = claim.spelling.text, premise.spelling.text
        self._turned = bool(_PASSIVE.search(self._wanted)) != bool(
            _PASSIVE.search(self._given, *home)
        )

    def faults(self, is_name: Callable[[Token], bool]) -> Iterator[Span]:
        """The places in the claim of words that have another role in the premise."""
        parties = [t for t in self._claim.tokens if is_name(t) or t.pos is Pos.NOUN]
        placed = [tile for tile in self._tiles if any(_overlap(tile, t) for t in parties)]
        found = list(self._other_owner())
        if self._turned:
            found += self._unturned(placed)
        else:
            found += (*self._exchanged(placed), *self._other_party(is_name))
            yield from self._better_swapped(parties)
        yield from ((tile.claim, tile.claim + tile.length) for tile in found)

    def _better_swapped(self, parties: Sequence[Token]) -> Iterator[Span]:
        """A party whose swap with another brings the claim nearer to the premise's wording."""
        text = self._wanted
        told = (t.word for t in self._claim.tokens if t.pos in (Pos.VERB, Pos.ADJECTIVE))
        if any(word not in self._given for word in told):
            return  # 乙比甲矮 and 乙买了甲的书 turn the order rightly
        shared = [party for party in parties if party.word in self._given][:_MOST_PARTIES]
        fit = self._fit(text)
        for one, other in combinations(shared, 2):
            between = text[one.end : other.start]
            swapped = f"{text[: one.start]}{other.word}{between}{one.word}{text[other.end :]}"
            if set(between) - _SYMMETRIC and self._fit(swapped) >= fit + _BETTER:
                yield one.start, one.end
                return

    def _fit(self, claim: str) -> int:
        """How many of its runs of two or three characters the premise has."""
        runs = (claim[i : i + size] for size in (2, 3) for i in range(len(claim) - size + 1))
        return sum(run in self._given for run in runs)

    def _unturned(self, placed: Sequence[Tile]) -> Iterator[Tile]:
        """甲被乙任命 has the parties in the order of 甲任命乙, though only one is passive."""
        marker = self._wanted.find("被")
        patient = next((t for t in reversed(placed) if t.claim + t.length == marker), None)
        agent = next((tile for tile in placed if tile.claim == marker + 1), None)
        verb = next((t for t in self._claim.tokens if t.pos is Pos.VERB and t.start > marker), None)
        if marker > 0 and patient and agent and verb:
            inner = self._given[patient.premise + patient.length : agent.premise]
            if verb.word in inner and not _PAUSE.search(inner):
                yield patient

    def _exchanged(self, placed: Sequence[Tile]) -> Iterator[Tile]:
        """Two parties that have changed places around a third word."""
        for first, second in combinations(placed, 2):
            between = set(self._wanted[first.claim + first.length : second.claim]) - _SYMMETRIC
            inner = self._given[second.premise + second.length : first.premise]
            if any(char in between for char in inner if char.isalpha()):
                yield first
                return

    def _other_owner(self) -> Iterator[Tile]:
        """In 甲是乙的儿子, 乙 must come before 的儿子 in the premise, and 甲 not between them."""
        for owner, owned in pairwise(self._tiles):
            end = owner.claim + owner.length
            marks = self._wanted[end : owned.claim + 3], self._given[: owned.premise + 3][-4:]
            if owned.claim - end > 1 or not all("的" in each for each in marks):
                continue
            usurped = any(
                rival.claim < owner.claim
                and rival.premise < owned.premise
                and not rival.premise < owner.premise < owned.premise
                and not _PAUSE.search(self._given, rival.premise, owned.premise)
                for rival in self._tiles
            )
            if usurped or (owned.premise < owner.premise and end == owned.claim):
                yield owner

    def _other_party(self, is_name: Callable[[Token], bool]) -> Iterator[Tile]:
        """A name before a verb that only follows it, or one after it that is another verb's."""
        names = [(t, tile) for t in self._claim.tokens if is_name(t) for tile in self._over(t)]
        for verb in (t for t in self._claim.tokens if t.pos is Pos.VERB and len(t.word) > 1):
            for tile in self._over(verb):
                place = tile.premise + verb.start - tile.claim
                pause = _PAUSE.search(self._given, place)
                end = pause.start() if pause else len(self._given)
                for name, its in names:
                    if name.start < verb.start:
                        earlier = (
                            self._wanted[its.claim : its.claim + its.length] in self._given[:place]
                        )
                        relative = (
                            its.premise < end and "的" in self._given[its.premise - 1 : its.premise]
                        )
                        if its.premise > place and not (earlier or relative):
                            yield its
                    elif (
                        its.premise > end
                        and name.start - verb.end < 2
                        and any(
                            is_name(t) and place < t.start < end and t.word not in self._wanted
                            for t in self._premise.tokens
                        )
                    ):
                        yield its

    def _over(self, token: Token) -> list[Tile]:
        return [tile for tile in self._tiles if _overlap(tile, token)][:1]


def _overlap(tile: Tile, token: Token) -> bool:
    return tile.claim < token.end and token.start < tile.claim + tile.length
