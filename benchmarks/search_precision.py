"""The precision of patterns and definitions on Wikipedia paragraphs.

python -m benchmarks.search_precision DATA [--draw tuning|held-out]

The search is asked about the title with each term of a first sentence, and about every two terms
of any sentence that fit a pattern.
`--draw` prints a random sample to label. Without it, the labelled sample is asked again and scored.
"""

import argparse
import hashlib
import random
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import own_table
from benchmarks.paper_inputs import analysed, wiki_documents, wiki_search
from benchmarks.tables import print_table, with_interval
from yunhan.engine.analysis.terms import Stop
from yunhan.engine.search import patterns, snippets
from yunhan.engine.search.evidence import Search
from yunhan.engine.search.findings import Failure, Finding, WordPair
from yunhan.kb.kinship import Kinship
from yunhan.kb.spelling import is_blank, normalise
from yunhan.loaders.documents import Document

_DOCUMENTS = 400
_SIZE = 150


def candidates(documents: list[Document], scratch: Path) -> Iterator[WordPair]:
    titles = {snippets.first_sentence(d.text): normalise(d.title) for d in documents}
    sentences = (s for d in documents for s in snippets.sentences(d.text) if not is_blank(s))
    for batch in analysed(((sentence, sentence) for sentence in sentences), scratch):
        for sentence, _ in batch.pairs:
            words = {term.word for term in sentence.terms if term.stop is Stop.NONE}
            if title := titles.get(sentence.original):
                words.add(title)
            for pair in combinations(sorted(words), 2):
                if title in pair or patterns.stated(sentence.spelling.text, *pair):
                    yield pair


def findings(search: Search, pairs: list[WordPair]) -> dict[tuple[str, str, str], Finding]:
    """By the fact that each states, with the narrower word first."""
    found: dict[tuple[str, str, str], Finding] = {}
    for (first, second), answer in search.relations(pairs).items():
        assert not isinstance(answer, Failure), answer
        for finding in answer:
            if (kinship := finding.kinship) in (Kinship.HYPONYM, Kinship.PART):
                found.setdefault((second, kinship.reversed, first), finding)
            else:
                found.setdefault((first, kinship, second), finding)
    return found


def draw(data: Path, search: Search, scratch: Path, held_out: bool) -> None:
    half = [
        d
        for d in wiki_documents(data)
        if hashlib.sha256(d.title.encode()).digest()[0] % 2 == held_out
    ]
    chance = random.Random(0)
    pairs = sorted(set(candidates(chance.sample(half, _DOCUMENTS), scratch)))
    places = {document.address for document in half}
    found = [each for each in findings(search, pairs).items() if each[1].citation.address in places]
    print(f"{len(found):,} findings for {len(pairs):,} pairs from {_DOCUMENTS} paragraphs")
    for fact, finding in chance.sample(found, min(_SIZE, len(found))):
        print(*fact, finding.rule, finding.citation.snippet, sep="\t")


def score(search: Search) -> None:
    rows = own_table("search_findings.tsv")
    found = findings(search, [(row["first"], row["second"]) for row in rows])
    groups: dict[str, list[bool]] = {"all": []}
    for row in rows:
        if finding := found.get((row["first"], row["relation"], row["second"])):
            for group in ("all", f"by {finding.rule}", row["relation"]):
                groups.setdefault(group, []).append(row["right"] == "yes")
    print_table(
        ("Findings", "Sample", "Precision (95% interval)"),
        (
            (name, len(groups[name]), with_interval(sum(groups[name]), len(groups[name])))
            for name in sorted(groups)
        ),
    )
    print(f"{len(groups['all'])} of the {len(rows)} labelled findings are still found.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draw", choices=("tuning", "held-out"))
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        search = wiki_search(arguments.data, Path(scratch))
        if arguments.draw:
            draw(arguments.data, search, Path(scratch), arguments.draw == "held-out")
        else:
            score(search)


if __name__ == "__main__":
    main()
