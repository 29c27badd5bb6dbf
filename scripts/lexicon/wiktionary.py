"""Wiktionary's Chinese translations, which a program aligned with WordNet's synsets."""

from collections.abc import Iterator
from pathlib import Path

from scripts.lexicon.lemmas import clean, read_links

SOURCE = "wiktionary"


def links(corpora: Path) -> Iterator[tuple[str, str]]:
    for lemma, synset in read_links(corpora / "extended_omw/wikt/wn-wikt-cmn.tab"):
        if word := clean(lemma.removesuffix("的") if synset.endswith("a") else lemma):
            yield word, synset
