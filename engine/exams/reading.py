"""What a question asks for, and which sentences it is answered from."""

from dataclasses import dataclass
from enum import StrEnum
from operator import mul

from yunhan.engine import textrank, wordlists
from yunhan.engine.exams.discourse import sentence_stresses
from yunhan.engine.verdict import Mention
from yunhan.kb.spelling import normalise
from yunhan.loaders.questions import Question


class Kind(StrEnum):
    NEGATED = "negated"  # which option is false, or is not mentioned
    MAIN = "main"
    DETAIL = "detail"


class Summary(StrEnum):
    THESIS = "thesis"  # TextRank's weights, times the stress of the discourse markers
    VECTORS = "vectors"  # the paper's TextRank
    OVERLAP = "overlap"  # the original TextRank
    NONE = "none"  # the whole passage


@dataclass(frozen=True, slots=True)
class Reading:
    question: Question
    kind: Kind
    sentences: tuple[Mention, ...]
    summary: tuple[Mention, ...]
    analyzer: str  # whose word vectors to use

    @property
    def premise(self) -> str:
        """The summary as one text. A line break keeps sentences without a stop apart."""
        ended = (s.word + "\n" * (s.word[-1] not in "。！？”") for s in self.summary)
        return "".join(ended).rstrip()


def kind_of(asked: str) -> Kind:
    spelled = normalise(asked)
    for kind in Kind:
        if any(word in spelled for word in wordlists.words("exam_questions", kind)):
            return kind
    return Kind.MAIN


def read(question: Question, summary: Summary, count: int, analyzer: str = "spacy") -> Reading:
    """A detail can be anywhere, so only a question about the main idea gets a summary."""
    kind = kind_of(question.question)
    chosen = sentences = textrank.sentences(question.passage)
    if kind is Kind.MAIN and summary is not Summary.NONE:
        from yunhan.engine.analysis.vectors import analyzer_vectors

        texts = [normalise(sentence.word) for sentence in sentences]
        if summary is Summary.OVERLAP:
            weights = textrank.rank(texts, summary)
        else:
            weights = textrank.rank(texts, vectors=analyzer_vectors(analyzer))
        if summary is Summary.THESIS:
            weights = list(map(mul, weights, sentence_stresses(texts)))
        chosen = textrank.top(sentences, weights, count)
    return Reading(question, kind, tuple(sentences), tuple(chosen), analyzer)
