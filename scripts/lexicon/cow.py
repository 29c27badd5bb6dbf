"""The Chinese Open Wordnet: Chinese lemmas for WordNet's synsets."""

import re
from collections.abc import Iterator
from pathlib import Path

from scripts.lexicon.lemmas import clean, read_links

SOURCE = "cow"
# Adjectives are written 快+的 and adverbs 快+地, though the plus is sometimes missing.
_PARTICLES = {"a": re.compile(r"\+的$|(?<=..)的$"), "r": re.compile(r"(\+的)?\+[地的]$|(?<=..)地$")}


def links(corpora: Path) -> Iterator[tuple[str, str]]:
    for lemma, synset in read_links(corpora / "omw-1.4/cow/wn-data-cmn.tab"):
        particle = _PARTICLES.get(synset[-1])
        if word := clean(particle.sub("", lemma) if particle else lemma):
            yield word, synset
