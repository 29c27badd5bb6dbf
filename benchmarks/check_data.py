"""Claims about Wikipedia paragraphs: copied by sampling, or paraphrased and corrupted by a model.

A row of `data/check_*.tsv` gives a paragraph's line in the wiki file, from 0, and the span of the
sentence that the claim is about.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpora import own_table
from yunhan.engine.analysis.splitting import split_sentences

SOURCE_CHARACTERS = 100_000
CORRUPTIONS = ("number", "name", "negation", "role")


@dataclass(frozen=True, slots=True)
class Case:
    paragraph: int
    span: tuple[int, int]
    kind: str
    claim: str


def paragraphs(wiki: Path) -> list[str]:
    with wiki.open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def written(part: str) -> list[Case]:
    return [
        Case(int(row["paragraph"]), (int(row["start"]), int(row["end"])), row["kind"], row["claim"])
        for row in own_table(f"check_{part}.tsv")
    ]


def copied(texts: list[str], count: int, seed: str) -> list[Case]:
    """Any sentence with a word in it may be drawn, however long or broken."""
    sentences = [
        Case(number, (start, end), "copied", text[start:end])
        for number, text in enumerate(texts)
        for start, end in split_sentences(text)
        if any(map(str.isalpha, text[start:end]))
    ]
    return random.Random(seed).sample(sentences, count)


def sources(texts: list[str]) -> list[tuple[str, int]]:
    """For each paragraph, the source of about 100,000 characters that holds it, and its offset."""
    found: list[tuple[str, int]] = []
    offsets, size = [], 0
    for number, text in enumerate(texts):
        offsets.append(size)
        size += len(text) + 2
        if size >= SOURCE_CHARACTERS or number + 1 == len(texts):
            source = "\n\n".join(texts[len(found) : number + 1])
            found += ((source, offset) for offset in offsets)
            offsets, size = [], 0
    return found
