"""A proof beside the words of both sentences, as the doubts about it see it."""

from collections.abc import Iterable
from dataclasses import dataclass

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt
from yunhan.engine.lexical.words import Word


@dataclass(frozen=True, slots=True)
class Proof:
    text: list[Word]
    hypothesis: list[Word]
    attempt: Attempt
    refutes: bool

    def unused(self, words: list[Word]) -> list[Word]:
        """Those of one sentence's words that the other lacks and no step rests on."""
        ours = words is self.text
        used = {word.start for m in self.attempt.matches if (word := m.given if ours else m.wanted)}
        theirs = {word.text for word in (self.hypothesis if ours else self.text)}
        return [word for word in words if word.start not in used and word.text not in theirs]


def listed(words: Iterable[Word], kind: str) -> Word | None:
    """The first of these words that doubts.txt has under this kind."""
    return next((word for word in words if word.text in wordlists.words("doubts", kind)), None)
