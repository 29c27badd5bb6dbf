"""A batch, read and put to the prover."""

from dataclasses import dataclass

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.lexical import cutting
from yunhan.engine.lexical.attempts import MISMATCHES, Defect, Flaw
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.prover import Outcome, prove
from yunhan.engine.lexical.reading import read_pair
from yunhan.engine.lexical.words import Part
from yunhan.engine.model import Batch


@dataclass(frozen=True, slots=True)
class Case:
    text: Sentence
    hypothesis: Sentence
    given: Reading
    wanted: Reading
    outcome: Outcome

    @property
    def mismatch(self) -> bool:
        """Whether the two are known to differ in a number, name, negation, role or modality."""
        return any(
            defect.flaw in MISMATCHES or (defect.flaw is Flaw.DIRECTION and _says_more(defect))
            for defect in self.outcome.attempt.defects
        )


def _says_more(defect: Defect) -> bool:
    """The graph has the hypothesis's noun on the wrong side of the text's, as 小说 is of 书."""
    return all(word and word.part is Part.NOUN for word in (defect.given, defect.wanted))


def try_cases(batch: Batch) -> tuple[Meanings, list[Case]]:
    sentences = [sentence for pair in batch.pairs for sentence in pair]
    batch.graph.load({word for sentence in sentences for word in cutting.pieces(sentence.tokens)})
    meanings = Meanings(batch.graph.paths)
    cases = []
    for text, hypothesis in batch.pairs:
        given, wanted = read_pair(meanings, text, hypothesis)
        cases.append(Case(text, hypothesis, given, wanted, prove(meanings, given, wanted)))
    return meanings, cases
