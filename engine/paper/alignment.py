"""Sections 3.2 and 3.3: for each word of a hypothesis, the text's word that bears most on it."""

from collections.abc import Mapping

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.terms import Stop, Term
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.paper import formulas
from yunhan.engine.paper.evidence import NOTHING, Searched, WordEvidence
from yunhan.engine.search.findings import Failure, WordPair
from yunhan.engine.verdict import Citation, Step

MAX_QUESTIONS = 2_000
"""The most pairs of words that one text and hypothesis may search for."""
_TOO_MANY = Failure(f"over {MAX_QUESTIONS:,} pairs of words to search for; shorten the text")


class Alignment:
    """One step for each counted term of the hypothesis: from identity and the graph at first."""

    def __init__(
        self, text: Sentence, hypothesis: Sentence, evidence: WordEvidence, smoothing: bool
    ) -> None:
        self._text, self._hypothesis = text, hypothesis
        self._evidence, self._smoothing = evidence, smoothing
        # Terms alike in all that (8) looks at tie, and the first would win.
        candidates = {
            (t.word, t.negated, *(text.terms[i].word for i in t.arguments)): t
            for t in reversed(counted(text))
        }
        self._candidates = sorted(candidates.values(), key=lambda term: term.span)
        self.terms = counted(hypothesis)
        self.steps = [self._step(term, {}) for term in self.terms]
        self.failures: dict[str, Failure] = {}  # by the hypothesis's word

    def questions(self) -> list[WordPair]:
        """The pairs that a search could raise. Words that no longer fit are marked as failed."""
        given = dict.fromkeys(t.word for t in self._candidates if t.stop is Stop.NONE)
        pairs: list[WordPair] = []
        for word in dict.fromkeys(self.terms[place].word for place in self._open()):
            if len(pairs) + len(given) > MAX_QUESTIONS:
                self.failures[word] = _TOO_MANY
            else:
                pairs += ((t, word) for t in given if abs(self._evidence.p(t, word, {}).p) < 1)
        return pairs

    def revise(self, answers: Mapping[WordPair, Citation | Failure | None]) -> None:
        self.failures |= {pair[1]: a for pair, a in answers.items() if isinstance(a, Failure)}
        if searched := {pair: a for pair, a in answers.items() if isinstance(a, Citation)}:
            raised = {word for _, word in searched}
            for place in self._open():
                # Formula (7) makes a verb depend on its arguments too.
                if (term := self.terms[place]).word in raised or term.arguments:
                    self.steps[place] = self._step(term, searched)

    def _open(self) -> list[int]:
        """A word already at 1 or -1 is settled, since search loses a tie."""
        return [
            place
            for place, term in enumerate(self.terms)
            if term.stop is Stop.NONE and abs(self.steps[place].value) < 1
        ]

    def _step(self, term: Term, searched: Searched) -> Step:
        """(8) and (9): the text's word that bears most on this one, and their joint polarity."""
        text, hypothesis, evidence = self._text, self._hypothesis, self._evidence
        best, best_p, best_found, best_key = None, 0.0, NOTHING, (0.0, False, 0, False)
        for candidate in self._candidates:
            found = evidence.p(candidate.word, term.word, searched)
            if not found.p:
                continue
            shared = sum(
                any(
                    evidence.p(text.terms[given].word, hypothesis.terms[wanted].word, searched).p
                    > 0
                    for given in candidate.arguments
                )
                for wanted in term.arguments
            )
            smoothed = self._smoothing and term.pos is Pos.VERB
            p = formulas.p_arg(found.p, shared, len(term.arguments)) if smoothed else found.p
            key = (abs(p), not found.citation, shared, candidate.negated == term.negated)
            if key > best_key:
                best, best_p, best_found, best_key = candidate, p, found, key
        if best is None:
            return Step(hypothesis.mention(term.span), None, NOTHING.relation, NOTHING.rule, 0.0)
        sign = formulas.neg(best.negated) * formulas.neg(term.negated)
        rules = (
            [best_found.rule] + ["arguments"] * (best_p != best_found.p) + ["negation"] * (sign < 0)
        )
        return Step(
            hypothesis.mention(term.span),
            text.mention(best.span),
            str(best_found.relation),
            "+".join(rules),
            best_p * sign,
            best_found.path,
            best_found.citation,
        )


def counted(sentence: Sentence) -> list[Term]:
    return [term for term in sentence.terms if term.stop is not Stop.FULL]
