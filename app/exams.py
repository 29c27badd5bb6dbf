"""Multiple-choice reading questions, as users call them."""

from enum import StrEnum
from typing import TypeVar

from yunhan.api import Engine
from yunhan.engine.exams import cseq
from yunhan.engine.exams.answering import Answer, Method, choose
from yunhan.engine.exams.reading import Summary, read
from yunhan.kb.errors import InputError
from yunhan.loaders.questions import Question

Setting = TypeVar("Setting", bound=StrEnum)


def answer(
    engine: Engine,
    question: Question,
    *,
    method: Method | str = Method.CUES,
    summary: Summary | str = Summary.THESIS,
    sentences: int = 2,
) -> Answer:
    """Summarise the passage, judge each option against the summary, and choose one."""
    analyzer = engine.settings.analyzer
    named = analyzer if isinstance(analyzer, str) else "spacy"
    reading = read(question, _setting(Summary, summary), sentences, named)
    verdicts = engine.judge_many((reading.premise, option) for option in question.options)
    return choose(reading, list(verdicts), _setting(Method, method))


def exam_pairs(
    question: Question,
    *,
    summary: Summary | str = Summary.THESIS,
    sentences: int = 2,
    analyzer: str = "spacy",
) -> list[cseq.ExamPair]:
    """A question as an entailment and a contradiction to train on, or as nothing."""
    return cseq.pairs(read(question, _setting(Summary, summary), sentences, analyzer))


def _setting(kind: type[Setting], given: str) -> Setting:
    if given not in list(kind):
        raise InputError(f"unknown {kind.__name__.lower()} {given!r}; use {', '.join(kind)}")
    return kind(given)
