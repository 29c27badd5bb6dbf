"""Ranking edits by what they do to labelled pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from yunhan.engine import batching
from yunhan.engine.analysis.tokens import Analyzer, Parse, Pos
from yunhan.engine.analysis.vectors import analyzer_vectors
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.review.flips import Effect, Flip, flips, is_right, tally
from yunhan.engine.review.leads import (
    Lead,
    found_lead,
    leads,
    opposed_leads,
    plausibility,
    unrelated_words,
)
from yunhan.engine.search.findings import Finding
from yunhan.engine.verdict import Verdict
from yunhan.kb.curation.draft import Draft
from yunhan.kb.curation.knowledge_base import KnowledgeBase
from yunhan.kb.entries import members
from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import Node, Relation, Suppression
from yunhan.kb.spelling import normalise
from yunhan.loaders.lexicons.notation import write_node
from yunhan.loaders.pairs import Pair

_EDIT = ("action", "head", "relation", "tail", "meaning", "proofs")
_EVIDENCE = ("better", "worse", "text", "hypothesis", "gold", "verdict", "snippet", "address")
_TRIED = 4  # leads for each suggestion asked for
_FEWEST_TRIED = 100
_MOST_PAIRS = 60  # judged again for one lead
_EXAMPLES = 3
_THINGS = {Pos.NOUN, Pos.NAME}
_PREDICATES = {Pos.VERB, Pos.ADJECTIVE}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`head`, `relation` and `tail` are the arguments for `kb.add` or `kb.remove`."""

    action: str
    head: str
    relation: str
    tail: str
    meaning: str  # the fact in words, where an end is a synset
    proofs: int  # right proofs completed, or wrong ones stopped
    flips: tuple[Flip, ...]  # those proofs first
    finding: Finding | None = None

    @property
    def gain(self) -> int:
        counts = tally(self.flips)
        return counts[Effect.BETTER] - counts[Effect.WORSE]

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: getattr(self, name) for name in _EDIT},
            **tally(self.flips),
            "examples": [flip.to_dict() for flip in self.flips[:_EXAMPLES]],
            "finding": self.finding and self.finding.to_dict(),
        }

    def to_row(self) -> dict[str, object]:
        """A row of a curator's table, not yet ticked."""
        example = self.flips[0]
        cells = self.to_dict() | example.to_dict() | {"verdict": example.movement}
        cells |= self.finding.citation.to_dict() if self.finding else {}
        return {column: cells.get(column, "") for column in ("accept", *_EDIT, *_EVIDENCE)}

    def __str__(self) -> str:
        counts = tally(self.flips)
        edit = f"{self.action} {self.head} {self.relation} {self.tail}"
        lines = [f"{edit}: {counts[Effect.BETTER]} better, {counts[Effect.WORSE]} worse"]
        source = self.finding and self.finding.citation
        notes = self.meaning, self.flips[0], source and f"{source.snippet} ({source.address})"
        return "\n  ".join(lines + [str(note) for note in notes if note])


def suggest(
    settings: Settings, judged: Iterable[tuple[Pair, Verdict]], top: int
) -> list[Suggestion]:
    """Try the leads that most pairs point to, one at a time, and keep those that help."""
    rows: list[tuple[Pair, str]] = []
    support: defaultdict[Lead, list[int]] = defaultdict(list)
    against: Counter[Lead] = Counter()
    unrelated: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for pair, verdict in judged:
        if pair.label:
            for lead in leads(pair.label, verdict):
                support[lead].append(len(rows))
            against.update(opposed_leads(pair.label, verdict))
            for words in unrelated_words(verdict) if settings.search else ():
                unrelated[words].append(len(rows))
            rows.append((pair, normalise(f"{pair.text} {pair.hypothesis}")))
    if not rows:
        raise InputError("suggestions need pairs with gold labels; add a label column")
    findings: dict[Lead, Finding] = {}
    for words, answer in settings.search.relations(unrelated).items() if settings.search else ():
        if isinstance(answer, tuple) and answer and (found := found_lead(words, answer[0])):
            findings[found] = answer[0]
            support[found] = sorted({*support[found], *unrelated[words]})

    vectors = analyzer_vectors(settings.analyzer if isinstance(settings.analyzer, str) else "spacy")
    prior = {lead: 1.0 if lead in findings else plausibility(lead, vectors) for lead in support}

    def promise(lead: Lead) -> tuple[float, bool, str]:
        """A word's sense is removed only where no narrower fact does as well."""
        hoped = (len(support[lead]) - against[lead]) * prior[lead]
        return -hoped, lead.content.relation is Relation.SENSE, str(lead)

    trial = _Trial(settings, rows)
    helpful = [
        (each.gain * prior[lead], each)
        for lead in sorted(support, key=promise)[: max(_TRIED * top, _FEWEST_TRIED)]
        if (each := trial.of(lead, support[lead], findings.get(lead)))
        if each.proofs and each.gain > 0
    ]
    helpful.sort(key=lambda scored: -scored[0])
    return list(_distinct(each for _, each in helpful))[:top]


def _distinct(ranked: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """One relation for two words, and one fact of those that the same wrong proofs rest on."""
    related: set[frozenset[str]] = set()
    mended: set[int] = set()
    for each in ranked:
        ends, pairs = (
            frozenset((each.head, each.tail)),
            {id(f.pair) for f in each.flips[: each.proofs]},
        )
        if ends not in related and not pairs <= mended:
            related.add(ends)
            mended |= pairs
            yield each


class _Trial:
    """Judges pairs again on a draft of the graph. No sentence is parsed twice."""

    def __init__(self, settings: Settings, rows: list[tuple[Pair, str]]) -> None:
        self._analyzer = _Remembering(Pipeline(settings).analyzer)
        self._settings = replace(settings, analyzer=self._analyzer, search=None)
        self._present = Pipeline(self._settings)
        self._rows = rows
        self._before: dict[int, Verdict] = {}
        self._with: defaultdict[str, list[int]] = defaultdict(list)
        for index, (_, spelled) in enumerate(rows):
            for character in set(spelled):
                self._with[character].append(index)

    def of(self, lead: Lead, support: list[int], finding: Finding | None) -> Suggestion | None:
        head, relation, tail = lead.content.head, lead.content.relation, lead.content.tail
        if lead.action == "add":
            tags = self._tags(self._rows[support[0]][0], head, tail)
            if not finding and not (tags <= _THINGS or tags <= _PREDICATES):
                return None
            if relation is Relation.ANTONYM and not finding and tags <= _THINGS:
                relation = Relation.EXCLUDES
            content = Suppression(head, relation, tail)
            if content in self._settings.store.stated([content]):
                return None  # the curator has already judged it wrong
        arguments = write_node(head), relation.value, write_node(tail)
        draft = KnowledgeBase(Draft(self._settings.store))
        try:
            (draft.add if lead.action == "add" else draft.remove)(*arguments)
        except InputError:
            return None
        graph = Neighbourhood(self._settings.store)
        graph.fetch([head, tail])
        first, second = members(graph, head), members(graph, tail)
        if relation is Relation.SENSE:
            second = tuple(word for word in second if word != head)
        others = sorted((self._containing(first) & self._containing(second)) - {*support})
        chosen = _spread(sorted({*support, *others}), _MOST_PAIRS)
        fresh = [index for index in chosen if index not in self._before]
        self._before.update(zip(fresh, self._judge(self._present, fresh), strict=True))
        after = self._judge(Pipeline(replace(self._settings, store=draft.store)), chosen)
        found = flips(
            (self._rows[i][0], self._before[i], v) for i, v in zip(chosen, after, strict=True)
        )
        found.sort(key=lambda flip: not _mends(flip))
        meaning = ""
        if not (isinstance(head, str) and isinstance(tail, str)):
            meaning = f"{'/'.join(first) or head} {relation} {'/'.join(second) or tail}"
        proofs = sum(map(_mends, found))
        return Suggestion(lead.action, *arguments, meaning, proofs, tuple(found), finding)

    def _tags(self, pair: Pair, *words: Node) -> set[Pos]:
        (sentences,) = self._present.analyse([(pair.text, pair.hypothesis)]).pairs
        return {token.pos for each in sentences for token in each.tokens if token.word in words}

    def _containing(self, words: Iterable[str]) -> set[int]:
        return {i for word in words for i in self._with[word[0]] if word in self._rows[i][1]}

    def _judge(self, pipeline: Pipeline, chosen: list[int]) -> list[Verdict]:
        pairs = ((self._rows[i][0].text, self._rows[i][0].hypothesis) for i in chosen)
        return [verdict for batch in batching.batches(pairs) for verdict in pipeline.judge(batch)]


def _spread(indices: list[int], most: int) -> list[int]:
    return indices[:: -(-len(indices) // most)]


def _mends(flip: Flip) -> bool:
    """Whether a right proof appears or a wrong one goes."""
    gold, before, after = flip.pair.label, flip.before, flip.after
    assert gold
    gained = after.proved and is_right(gold, after.label)
    return gained or (before.proved and not after.proved and not is_right(gold, before.label))


class _Remembering:
    def __init__(self, analyzer: Analyzer) -> None:
        self.name, self.segment = analyzer.name, analyzer.segment
        self._analyzer = analyzer
        self._parses: dict[str, Parse] = {}

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        if fresh := [text for text in texts if text not in self._parses]:
            self._parses.update(zip(fresh, self._analyzer.parse(fresh), strict=True))
        return [self._parses[text] for text in texts]
