"""Section 3.1: how strongly one word entails another."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from yunhan.engine.paper.formulas import maxabs, p_identify
from yunhan.engine.paper.syn import WordSets
from yunhan.engine.search.findings import WordPair
from yunhan.engine.verdict import Citation
from yunhan.kb.graph import View
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.records import Fact, Relation
from yunhan.kb.spelling import normalise

_HAN = re.compile("[\u4e00-\u9fff]")
# A shared synset wins a tie, then an antonym, then the rest.
_TIES = {Kinship.SYNONYM: 0, Kinship.ANTONYM: 1, Kinship.EXCLUDES: 1}


@dataclass(frozen=True, slots=True)
class Evidence:
    p: float
    relation: str
    rule: str
    path: tuple[Fact, ...] = ()
    citation: Citation | None = None


NOTHING = Evidence(0.0, "none", "unmatched")

Searched: TypeAlias = Mapping[WordPair, Citation]
"""(5): the pairs whose p_web is 1."""


class WordEvidence:
    """Formula (6) for the words of one batch."""

    def __init__(self, graph: View, segment: Callable[[str], list[str]], depth: int) -> None:
        self._graph = graph
        self._segment = segment
        self._word_sets = WordSets(graph.neighbourhood, graph.paths, depth)
        self._defining = cache(self._defining_words)
        self._local = cache(self._local_evidence)

    def p(self, text_word: str, hypothesis_word: str, searched: Searched) -> Evidence:
        """(6): the strongest of identity, the graph and search, in that order on a tie."""
        local = self._local(text_word, hypothesis_word)
        if citation := searched.get((text_word, hypothesis_word)):
            return _strongest(local, Evidence(1.0, "co-occurs", "search", citation=citation))
        return local

    def _local_evidence(self, text_word: str, hypothesis_word: str) -> Evidence:
        if p_identify(text_word, hypothesis_word):
            return Evidence(1.0, "same" if text_word == hypothesis_word else "affix", "identity")
        return _strongest(NOTHING, *self._p_ccd(text_word, hypothesis_word))

    def _p_ccd(self, text_word: str, hypothesis_word: str) -> Iterator[Evidence]:
        """(4), over all the senses of the text's word."""
        links = self._word_sets.links(text_word, hypothesis_word)
        for link in sorted(links, key=lambda link: _TIES.get(link.kinship, 2)):
            yield Evidence(
                -1.0 if link.kinship in OPPOSED else 1.0, link.kinship, "graph", link.path
            )
        sense = self._defining(text_word).get(hypothesis_word)
        if sense and not self._graph.paths.blocked((), text_word, hypothesis_word):
            yield Evidence(0.5, "definition", "graph", (sense,))

    def _defining_words(self, word: str) -> dict[str, Fact]:
        """The whole words of the Chinese definitions and notes of a word's senses."""
        graph = self._graph.neighbourhood
        found: dict[str, Fact] = {}
        for sense in graph.facts(word):
            if sense.relation is Relation.SENSE and (synset := graph.synsets.get(str(sense.tail))):
                for prose in filter(_HAN.search, (synset.definition, synset.note)):
                    found = dict.fromkeys(self._segment(normalise(prose)), sense) | found
        return found


def _strongest(*candidates: Evidence) -> Evidence:
    p = maxabs(candidate.p for candidate in candidates)
    return next(candidate for candidate in candidates if candidate.p == p)
