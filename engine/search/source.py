"""What anything that can be searched must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from yunhan.kb.errors import YunhanError

RESULTS = 20
"""How many results of a query are read."""


class SearchError(YunhanError):
    """A source gave no usable answer."""


class Unavailable(SearchError):
    """The next question would fare no better."""


class Unaskable(SearchError):
    """The fault lies with this question alone."""


@dataclass(frozen=True, slots=True)
class Page:
    """A title and a stretch of plain text under it."""

    title: str
    text: str
    address: str
    redirected: bool = False  # whether the title that was asked for leads here by a redirect


class Source(Protocol):
    @property
    def name(self) -> str:
        """Sources of one name give the same answers, so they share them in the cache."""

    def search(self, words: Sequence[str]) -> list[Page]:
        """The best results for all the words. They need not really contain them."""

    def article(self, title: str) -> Page | None:
        """The opening of the article with this title."""
