"""A batch, read and put to the prover."""

from dataclasses import dataclass

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.lexical import clauses, cutting
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.mismatches import mismatched
from yunhan.engine.lexical.prover import Outcome, prove
from yunhan.engine.lexical.reading import pair_words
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
    # A stage at a time, so that its code stays in the processor's cache.
    meanings = [Meanings(batch.graph.paths.within(own)) for own in words]
    worded = [pair_words(m, *pair) for m, pair in zip(meanings, batch.pairs, strict=True)]
    readings = [(clauses.read(given), clauses.read(wanted)) for given, wanted in worded]
    outcomes = [prove(m, *pair) for m, pair in zip(meanings, readings, strict=True)]
    return [
        Case(m, *pair, *read, outcome, not outcome.label and mismatched(m, *read, outcome.attempt))
        for m, pair, read, outcome in zip(meanings, batch.pairs, readings, outcomes, strict=True)
    ]
