"""Finding words in a source's text, and keeping a user's words from being read as operators."""

import re
from collections.abc import Iterable, Sequence

from yunhan.kb.spelling import respell

_SENTENCE = re.compile(r"[^。！？!?\n]+[。！？!?]?")
_OPERATOR = re.compile(r"(?!(?<=\d)[.,]\d)[\W_]")
_LATIN = re.compile("[a-z0-9]")
_MARGIN = 30  # characters shown around the words


def query(words: Iterable[str]) -> str:
    """Words that no search engine reads as syntax. Empty if one of them has nothing to look for.

    Engines ignore punctuation, so it is dropped; quotes then disarm OR, NOT and their like.
    """
    bare = [" ".join(_OPERATOR.sub(" ", word).split()) for word in words]
    quoted = (f'"{word}"' if re.search("[ -~]", word) else word for word in bare)
    return " ".join(quoted) if all(bare) else ""


def sentences(text: str) -> list[str]:
    return [sentence for match in _SENTENCE.finditer(text) if (sentence := match[0].strip())]


def first_sentence(text: str) -> str:
    """The first that has a full stop, since headings and captions come before it."""
    found = sentences(text)
    return next((sentence for sentence in found if sentence[-1] == "。"), found[0] if found else "")


def excerpt(text: str, words: Sequence[str]) -> str | None:
    """The stretch of the text that holds every word, each at a place of its own."""
    # A line break must part words, and the normal spelling has none.
    spelling = respell(text.replace("\n", "¶"))
    rest = spelling.text.replace("İ", "I").lower()  # the one letter that lengthens
    spans: list[tuple[int, int]] = []
    for word in sorted(map(str.lower, words), key=len, reverse=True):
        if not (places := _places(word, rest)):
            return None
        place = min(places, key=lambda place: abs(place - spans[0][0])) if spans else places[0]
        spans.append(spelling.span(place, place + len(word)))
        rest = rest.replace(word, "\0" * len(word))
    start, end = min(spans)[0] - _MARGIN, max(spans)[1] + _MARGIN
    shown = " ".join(text[max(0, start) : end].split())
    return f"{'…' * (start > 0)}{shown}{'…' * (end < len(text))}"


def _places(word: str, text: str) -> list[int]:
    """Where the word stands, other than inside a longer Latin word or number."""
    places, place = [], text.find(word)
    while place >= 0:
        end = place + len(word)
        edges = ((word[0], text[place - 1 : place]), (word[-1], text[end : end + 1]))
        if not any(_LATIN.match(own) and _LATIN.match(other) for own, other in edges):
            places.append(place)
        place = text.find(word, end)
    return places
