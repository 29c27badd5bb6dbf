"""What counts as a Chinese word, and the table format that both Chinese wordnets use."""

import re
from collections.abc import Iterator
from pathlib import Path

from yunhan.kb.spelling import normalise

_WORD = re.compile(r"[A-Za-z0-9]{0,4}[一-鿿][一-鿿A-Za-z0-9·]{0,11}")


def clean(lemma: str) -> str | None:
    """The lemma in its normal spelling, unless it is foreign, a pattern or a list."""
    word = normalise(lemma)
    usable = _WORD.fullmatch(word) and " " not in lemma.strip() and normalise(word) == word
    return word if usable else None


def read_links(table: Path) -> Iterator[tuple[str, str]]:
    """Each raw lemma of an Open Multilingual Wordnet table, with its synset."""
    for line in table.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            synset, _, lemma = line.split("\t")
            yield lemma, f"wn:{synset.replace('-s', '-a')}"
