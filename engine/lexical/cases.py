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
    text: Sentence
    hypothesis: Sentence
    given: Reading
    wanted: Reading
    outcome: Outcome
    mismatch: bool  # no estimate may say entailment


def try_cases(batch: Batch) -> tuple[Meanings, list[Case]]:
    sentences = [sentence for pair in batch.pairs for sentence in pair]
    batch.graph.load({word for sentence in sentences for word in cutting.pieces(sentence.tokens)})
    meanings = Meanings(batch.graph.paths)
    cases = []
    for text, hypothesis in batch.pairs:
        given, wanted = read_pair(meanings, text, hypothesis)
        outcome = prove(meanings, given, wanted)
        mismatch = not outcome.label and mismatched(meanings, given, wanted, outcome.attempt)
        cases.append(Case(text, hypothesis, given, wanted, outcome, mismatch))
    return meanings, cases
