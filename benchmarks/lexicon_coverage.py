"""The share of OCNLI's content words that the bundled lexicon relates to another Chinese word.

python -m benchmarks.lexicon_coverage DATA

A word is related if it shares a synset with a Chinese word, or if one fact joins it, or one of
its synsets, to a Chinese word or to a synset that has one.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.tables import print_table
from yunhan.engine.analysis.analyzers import load_analyzer
from yunhan.engine.analysis.tokens import Pos
from yunhan.kb import bundled
from yunhan.kb.records import Fact, Node, Relation
from yunhan.kb.spelling import normalise
from yunhan.loaders.pairs import Pair, read_pairs

COUNTED = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE)
_HAN = re.compile(r"[\u4e00-\u9fff]")


def related_words(facts: Sequence[Fact]) -> set[str]:
    members: dict[Node, set[str]] = defaultdict(set)
    for fact in facts:
        if fact.relation is Relation.SENSE:
            members[fact.tail].add(str(fact.head))

    def words(node: Node) -> set[str]:
        return {node} if isinstance(node, str) else members.get(node, set())

    joined = [(synset, synset) for synset in members]
    joined += (
        (fact.head, fact.tail)
        for fact in facts
        if fact.relation not in (Relation.SENSE, Relation.BLOCKED)
    )
    return {
        word
        for ends in joined
        for near, far in (ends, ends[::-1])
        for word in words(near)
        if any(other != word and _HAN.search(other) for other in words(far))
    }


def content_words(file: Path) -> dict[Pos, list[str]]:
    """The analyser's own tokens: merging them by the graph's words would favour the graph."""
    pairs = (row for row in read_pairs(file) if isinstance(row, Pair))
    texts = sorted({normalise(text) for pair in pairs for text in (pair.text, pair.hypothesis)})
    tokens = [token for parse in load_analyzer("spacy").parse(texts) for token in parse]
    return {pos: [token.word for token in tokens if token.pos is pos] for pos in COUNTED}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder that holds ocnli/dev.json")
    found = content_words(parser.parse_args().data / "ocnli" / "dev.json")
    rows = {f"{pos}s": words for pos, words in found.items()}
    rows["all"] = [word for words in found.values() for word in words]
    compiled = list(bundled.compiled_facts())
    shipped = [record for record in bundled.records() if isinstance(record, Fact)]
    unsuppressed = [fact for fact in shipped if fact.source != bundled.CORE]
    lexicons = [related_words(facts) for facts in (compiled, unsuppressed, shipped)]
    table = []
    for name, words in rows.items():
        shares = (sum(word in related for word in words) / len(words) for related in lexicons)
        table.append((name, f"{len(words):,}", *(f"{share:.1%}" for share in shares)))
    columns = "Words", "Tokens", "Without the core", "Less suppressed facts", "With the core"
    print_table(columns, table)


if __name__ == "__main__":
    main()
