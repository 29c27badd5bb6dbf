"""What speaks for or against an option, as numbers."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.compiled.arrays import Floats
from yunhan.engine.analysis.vectors import Vectors, analyzer_vectors, unit
from yunhan.engine.exams.discourse import clause_stresses, markers
from yunhan.engine.exams.reading import Reading
from yunhan.kb.spelling import normalise

_CONTENT_TAGS = tuple("nvailjbzste")  # how jieba's tags of content words begin
_NOUN_PHRASE = re.compile("[^是]*的[^的是]{1,6}")
_OPTION_MARKERS = ("comparing", "absolute", "hedging", "explaining", "defining", "negating")


@dataclass(frozen=True, slots=True)
class Cues:
    entailment: float  # the model's score for the summary and the option
    summary: float  # how much of the summary's meaning it holds, by word vectors
    stressed_characters: float  # its likeness to the clauses that markers stress
    stressed_bigrams: float
    topic: float  # its share of the bigrams that several sentences repeat
    copied: float  # how much of it is in the passage, letter for letter
    local: float  # how much of it is in one sentence
    ends: float  # its bigrams in the first sentence or in the last, whichever are fewer
    middle: float  # its bigrams that only the sentences between have
    central: float  # its likeness to the other options, which are written as variants of the key
    least_central: float  # its likeness to the furthest of them
    length: float
    phrase: float  # it only names a topic: 1 if the question asks for one, and else -1
    urging: float  # it gives advice: 1 if the passage does too, and else -1
    comparing: float
    absolute: float
    hedging: float
    explaining: float
    defining: float
    negating: float


def cues(reading: Reading, entailments: Sequence[float]) -> list[Cues]:
    sentences = [normalise(sentence.word) for sentence in reading.sentences]
    options = [normalise(option) for option in reading.question.options]
    vectors = analyzer_vectors(reading.analyzer)
    summary = [_meanings(normalise(sentence.word), vectors) for sentence in reading.summary]
    clauses = list(clause_stresses(sentences))
    characters = {c: math.log1p(stress) for c, stress in _stressed(clauses, _characters).items()}
    bigrams = _stressed(clauses, _bigrams)
    by_sentence = [_bigrams(sentence) for sentence in sentences]
    repeated = Counter(bigram for each in by_sentence for bigram in each)
    topic = {bigram: math.log(count) for bigram, count in repeated.items()}
    advises = any("advice" in markers(sentence) for sentence in sentences)
    asked = normalise(reading.question.question)
    describes = any(word in asked for word in wordlists.words("exam_questions", "describing"))
    first, last = by_sentence[0], by_sentence[-1]
    found = []
    for place, (option, entailment) in enumerate(zip(options, entailments, strict=True)):
        own, meanings, kinds = _bigrams(option), _meanings(option, vectors), markers(option)
        others = options[:place] + options[place + 1 :]
        likenesses = [_jaccard(_characters(option), _characters(other)) for other in others]
        found.append(
            Cues(
                entailment,
                fmean(float((meanings @ words.T).max(0).mean()) for words in summary),
                _cosine(_characters(option), characters),
                _cosine(own, bigrams),
                _total(own, topic) / (1 + sum(topic.values())),
                _share(own, repeated),
                max(_share(own, each) for each in by_sentence),
                math.sqrt(min(len(own & first), len(own & last))),
                math.sqrt(len(own.intersection(repeated) - first - last)),
                fmean(likenesses),
                min(likenesses),
                math.log(len(option)),
                bool(_NOUN_PHRASE.fullmatch(option)) * (1 if describes else -1),
                bool(kinds & {"urging", "advice"}) * (1 if advises else -1),
                *(kind in kinds for kind in _OPTION_MARKERS),
            )
        )
    return found


def _meanings(text: str, vectors: Vectors) -> Floats:
    words = [word for word, tag in dictionary.tagged(text) if tag.startswith(_CONTENT_TAGS)]
    return unit(vectors.of(words or [text]))


def _characters(text: str) -> set[str]:
    return {char for char in text if char.isalnum() and char not in "的了是在和与"}


def _bigrams(text: str) -> set[str]:
    pairs = (text[place : place + 2] for place in range(len(text) - 1))
    return {pair for pair in pairs if pair.isalnum() and "的" not in pair}


def _stressed(
    clauses: Sequence[tuple[str, float]], units: Callable[[str], set[str]]
) -> dict[str, float]:
    usual = fmean(stress for _, stress in clauses)
    totals: dict[str, float] = {}
    for clause, stress in clauses:
        for each in units(clause):
            totals[each] = totals.get(each, 0) + stress / usual
    return totals


def _total(units: set[str], weights: Mapping[str, float]) -> float:
    return math.fsum(weights.get(each, 0) for each in units)


def _cosine(units: set[str], weights: Mapping[str, float]) -> float:
    return _total(units, weights) / (math.sqrt(len(units)) * math.hypot(*weights.values()) or 1)


def _share(units: set[str], among: Iterable[str]) -> float:
    return len(units.intersection(among)) / (len(units) or 1)


def _jaccard(first: set[str], second: set[str]) -> float:
    return _share(first | second, first & second)
