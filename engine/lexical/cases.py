"""A batch, read and put to the prover."""

from dataclasses import dataclass

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.lexical import cutting
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.mismatches import mismatched
from yunhan.engine.lexical.prover import Outcome, prove
from yunhan.engine.lexical.reading import read_pair
from yunhan.engine.model import Batch


@dataclass(frozen=True, slots=True)
class Case:
    meanings: Meanings
    text: Sentence
    hypothesis: Sentence
    given: Reading
    wanted: Reading
    outcome: Outcome
    mismatch: bool  # no estimate may say entailment


def try_cases(batch: Batch) -> list[Case]:
    words = [{w for each in pair for w in cutting.pieces(each.tokens)} for pair in batch.pairs]
    batch.graph.load(set().union(*words))
    cases = []
    for (text, hypothesis), own in zip(batch.pairs, words, strict=True):
        meanings = Meanings(batch.graph.paths.within(own))
        given, wanted = read_pair(meanings, text, hypothesis)
        outcome = prove(meanings, given, wanted)
        mismatch = not outcome.label and mismatched(meanings, given, wanted, outcome.attempt)
        cases.append(Case(meanings, text, hypothesis, given, wanted, outcome, mismatch))
    return cases
