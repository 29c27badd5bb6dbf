"""The questions that models ask of a source, each answered once and then from the cache."""

import math
import time
import uuid
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from yunhan.engine.search import patterns, snippets
from yunhan.engine.search.addresses import open_source
from yunhan.engine.search.cache import (
    DAY,
    Answer,
    Answers,
    Question,
    cache_folder,
    reporting_damage,
)
from yunhan.engine.search.findings import Failure, Finding, Probe, WordPair
from yunhan.engine.search.limits import Run
from yunhan.engine.search.settings import Web
from yunhan.engine.search.source import SearchError, Unaskable, Unavailable
from yunhan.engine.verdict import Citation
from yunhan.kb.kinship import Kinship
from yunhan.kb.spelling import checked_word, normalise

_FAILURES_IN_A_ROW = 5


class Search:
    """Threads may share one. A pickled copy shares its budget with the original."""

    def __init__(self, web: Web, folder: Path | None = None, run: Run | None = None) -> None:
        self.web = web
        self._folder, self._run = folder or cache_folder(), run or Run(uuid.uuid4().hex)
        self.source, self._limits = open_source(web, self._folder, self._run)
        self._cache = Answers(self._folder, web.cache_megabytes)

    def __reduce__(self) -> tuple[type["Search"], tuple[Web, Path, Run]]:
        return Search, (self.web, self._folder, self._run)

    @contextmanager
    def lent(self) -> Iterator["Search"]:
        """A copy for workers. It stops sending when the block ends, so Ctrl-C need not wait."""
        if not self._limits:
            yield self
            return
        copy = Search(self.web, self._folder, Run(self._run.id, uuid.uuid4().hex))
        try:
            yield copy
        finally:
            if copy._limits:
                copy._limits.stop()

    def cooccurrences(
        self, pairs: Collection[WordPair]
    ) -> dict[WordPair, Citation | Failure | None]:
        """Formula (5): for each pair, a result that holds both words and a helper word."""
        questions = {pair: ("together", *pair, *self.web.helpers) for pair in pairs}
        answers = self._answers(questions.values())
        found: dict[WordPair, Citation | Failure | None] = {}
        for pair, question in questions.items():
            if isinstance(answer := answers[question], Failure):
                found[pair] = answer
            else:
                found[pair] = Citation(*answer[0]) if answer else None
        return found

    def relations(
        self, pairs: Collection[WordPair]
    ) -> dict[WordPair, tuple[Finding, ...] | Failure]:
        """For each pair, what the source says that the second word is to the first.

        Redirects come first, then definitions, then patterns. No findings means that the source
        answered and said nothing.
        """
        articles = {word: ("article", word) for pair in pairs for word in pair}
        # The two orders of a pair are one question.
        stated = {pair: ("stated", *sorted(pair), patterns.version()) for pair in pairs}
        answers = self._answers([*articles.values(), *stated.values()])
        found: dict[WordPair, tuple[Finding, ...] | Failure] = {}
        for (first, second), question in stated.items():
            findings: list[Finding] = []
            failure = None
            for asked in (articles[first], articles[second], question):
                if isinstance(answer := answers[asked], Failure):
                    failure = answer
                elif answer and first != second:
                    findings += _findings(asked, answer, first, second)
            found[first, second] = _distinct(findings) if findings else failure or ()
        return found

    def probe(self, first: str, second: str) -> Probe:
        """Both questions, for one pair as a user wrote it. Here a failure is raised."""
        pair = checked_word(first), checked_word(second)
        if isinstance(findings := self.relations([pair])[pair], Failure):
            raise SearchError(f"search failed: {findings.reason}")
        if isinstance(together := self.cooccurrences([pair])[pair], Failure):
            raise SearchError(f"search failed: {together.reason}")
        return Probe(*pair, findings, together)

    def _answers(self, questions: Iterable[Question]) -> dict[Question, Answer | Failure]:
        since = -math.inf if self.web.offline else time.time() - self.web.expiry_days * DAY
        asked = dict.fromkeys(questions)
        with reporting_damage(self._folder):
            answers = self._cache.get(self.source.name, asked, since)
            missing = [question for question in asked if question not in answers]
            return {**answers, **(self._ask_all(missing, since) if missing else {})}

    def _ask_all(self, questions: list[Question], since: float) -> dict[Question, Answer | Failure]:
        """A source that is down is left alone until the next call."""
        answers: dict[Question, Answer | Failure] = {}
        failures: list[Failure] = []  # since the last answer
        fatal: list[Failure] = []
        pending = questions[::-1]

        def work() -> None:
            while not fatal:
                try:
                    question = pending.pop()
                except IndexError:
                    return
                try:
                    answers[question] = self._ask(question, since)
                    failures.clear()
                except Unaskable as error:
                    answers[question] = Failure(str(error))
                except SearchError as error:
                    answers[question] = failure = Failure(str(error))
                    failures.append(failure)
                    if isinstance(error, Unavailable) or len(failures) >= _FAILURES_IN_A_ROW:
                        fatal.append(failure)

        if not self._limits:
            work()
        else:
            with ThreadPoolExecutor(self.web.concurrency) as pool:
                try:
                    for worker in [pool.submit(work) for _ in range(self.web.concurrency)]:
                        worker.result()
                finally:
                    fatal.append(Failure("interrupted"))
        return answers | dict.fromkeys(pending, fatal[0]) if fatal else answers

    def _ask(self, question: Question, since: float) -> Answer:
        if not self._limits:
            return self._remember(question)
        with self._limits.claim("\t".join(question)):
            answer = self._cache.get(self.source.name, [question], since).get(question)
            return self._remember(question) if answer is None else answer

    def _remember(self, question: Question) -> Answer:
        kind, *words = question
        if kind == "together":
            answer = self._together(words[:2], words[2:])
        else:
            answer = self._article(words[0]) if kind == "article" else self._stated(*words[:2])
        self._cache.put(self.source.name, question, answer)
        return answer

    def _together(self, pair: list[str], helpers: list[str]) -> Answer:
        for helper in helpers:
            words = [*pair, helper]
            for page in self.source.search(words):
                for text in (page.text, f"{page.title}\n{page.text}"):
                    if snippet := snippets.excerpt(text, words):
                        return [(snippet, page.address)]
        return []

    def _article(self, word: str) -> Answer:
        if not (page := self.source.article(word)):
            return []
        sentence = snippets.first_sentence(page.text)
        target = normalise(page.title) if page.redirected else ""
        return [(target, normalise(sentence), sentence, page.address)]

    def _stated(self, first: str, second: str) -> Answer:
        return [
            (kinship.value, sentence, page.address)
            for page in self.source.search([first, second])
            for sentence in snippets.sentences(page.text)
            for kinship in patterns.stated(normalise(sentence), first, second)
        ]


def _findings(question: Question, answer: Answer, first: str, second: str) -> list[Finding]:
    kind, word, *_ = question
    other = second if word == first else first
    if kind == "stated":
        found = [(Kinship(name), "pattern", Citation(*cited)) for name, *cited in answer]
    else:
        [(target, normal, sentence, address)] = answer
        if target == other:
            found = [(Kinship.SYNONYM, "redirect", Citation(f"{word} → {target}", address))]
        else:
            kinships = patterns.defined(normal, target or word, other)
            found = [(kinship, "definition", Citation(sentence, address)) for kinship in kinships]
    return [Finding(k if word == first else k.reversed, rule, cited) for k, rule, cited in found]


def _distinct(findings: list[Finding]) -> tuple[Finding, ...]:
    """A definition often fits a pattern too, and is still one piece of evidence."""
    ranks = ("redirect", "definition", "pattern")
    kept: dict[tuple[Kinship, Citation], Finding] = {}
    for finding in sorted(findings, key=lambda finding: ranks.index(finding.rule)):
        kept.setdefault((finding.kinship, finding.citation), finding)
    return tuple(kept.values())
