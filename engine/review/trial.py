"""Trying one lead: the pairs that it touches are judged again on a draft of the graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from yunhan.engine import batching
from yunhan.engine.analysis.tokens import Analyzer, Parse, Pos
from yunhan.engine.evaluation import is_right
from yunhan.engine.pipeline import Pipeline, Settings
from yunhan.engine.review.flips import Flip, flips
from yunhan.engine.review.leads import (
    Lead,
)
from yunhan.engine.review.suggestions import Suggestion
from yunhan.engine.search.findings import Finding
from yunhan.engine.verdict import Verdict
from yunhan.kb.curation.draft import Draft
from yunhan.kb.curation.knowledge_base import KnowledgeBase
from yunhan.kb.entries import members
from yunhan.kb.errors import InputError
from yunhan.kb.neighbourhood import Neighbourhood
from yunhan.kb.records import Relation, Suppression
from yunhan.kb.store import Store
from yunhan.loaders.lexicons.notation import write_node
from yunhan.loaders.pairs import Pair

_MOST_PAIRS = 60  # judged again for one lead
_THINGS = {Pos.NOUN, Pos.NAME}
_PREDICATES = {Pos.VERB, Pos.ADJECTIVE}


class Trial:
    """`rows` are the pairs, each with its two sentences in their normal spelling."""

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
        """`support` are the rows that point to the lead. None if the edit cannot be made."""
        content = lead.content
        if lead.action == "add":
            fitted = content if finding else self._fitted(content, self._rows[support[0]][0])
            # A suppression says that the curator has already judged the fact wrong.
            if not fitted or fitted in self._settings.store.stated([fitted]):
                return None
            content = fitted
        head, relation, tail = content.head, content.relation, content.tail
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
        touched = {*support, *self._containing(first) & self._containing(second)}
        found = self._flips(_spread(sorted(touched), _MOST_PAIRS), draft.store)
        meaning = ""
        if not (isinstance(head, str) and isinstance(tail, str)):
            meaning = f"{'/'.join(first) or head} {relation} {'/'.join(second) or tail}"
        proofs = sum(map(_mends, found))
        return Suggestion(lead.action, *arguments, meaning, proofs, tuple(found), finding)

    def _fitted(self, content: Suppression, pair: Pair) -> Suppression | None:
        """Only like parts of speech are related, and things exclude where qualities oppose."""
        (sentences,) = self._present.analyse([(pair.text, pair.hypothesis)]).pairs
        ends = content.head, content.tail
        tags = {token.pos for each in sentences for token in each.tokens if token.word in ends}
        if tags <= _THINGS and content.relation is Relation.ANTONYM:
            return replace(content, relation=Relation.EXCLUDES)
        return content if tags <= _THINGS or tags <= _PREDICATES else None

    def _flips(self, chosen: list[int], draft: Store) -> list[Flip]:
        """Those that mend a proof come first."""
        fresh = [index for index in chosen if index not in self._before]
        self._before.update(zip(fresh, self._judge(self._present, fresh), strict=True))
        after = self._judge(Pipeline(replace(self._settings, store=draft)), chosen)
        both = zip(chosen, after, strict=True)
        found = flips((self._rows[i][0], self._before[i], verdict) for i, verdict in both)
        return sorted(found, key=lambda flip: not _mends(flip))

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
    """An analyser that parses no sentence twice, however many leads touch it."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.name, self.segment = analyzer.name, analyzer.segment
        self._analyzer = analyzer
        self._parses: dict[str, Parse] = {}

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        if fresh := [text for text in texts if text not in self._parses]:
            self._parses.update(zip(fresh, self._analyzer.parse(fresh), strict=True))
        return [self._parses[text] for text in texts]
