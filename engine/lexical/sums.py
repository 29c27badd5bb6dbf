"""Doubts that two figures count the same things: a share, a part and a total."""

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Defect, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.proofs import Proof, listed
from yunhan.engine.lexical.words import Part


def share_of_a_total(proof: Proof) -> Defect | None:
    """两件一共三百 neither gives 每件三百 nor rules out 每件一百五."""
    figures = (m.wanted for m in proof.attempt.matches if m.wanted.quantity and m.given)
    figure = max(figures, key=lambda word: word.start, default=None)
    if not figure or not figure.quantity or figure.quantity.article:
        return None
    sentences = (proof.text, proof.hypothesis)
    ours, theirs = (listed(words, "each") for words in sentences)
    in_all = any(word.kind is Kind.EXACT for words in sentences for word in words)
    newly_apiece = theirs and not any(word.kind is Kind.FLOATING for word in proof.text)
    differ = bool(ours) != bool(theirs) and (in_all or newly_apiece)
    if differ or (proof.refutes and listed(proof.text, "remainder")):
        return Defect(Flaw.NUMBER, figure)
    return None


def part_of_a_sum(proof: Proof) -> Defect | None:
    """上午买了三本，下午买了两本 does not rule out five, and nor does 又买了三本."""
    for match in proof.attempt.matches if proof.refutes else ():
        ours, theirs = match.given and match.given.quantity, match.wanted.quantity
        if not (
            ours and theirs and ours.unit == theirs.unit and ours.interval.below(theirs.interval)
        ):
            continue
        unused = proof.unused(proof.text)
        earlier = [word for word in unused if match.given and word.start < match.given.start]
        verbs = [word.text for word in proof.text if word.part is Part.VERB]
        repeated = any(verbs.count(word.text) > 1 for word in proof.hypothesis)
        more = repeated and any(w.quantity and w.quantity.unit == ours.unit for w in unused)
        if (more and not _singled_out(proof)) or listed(earlier, "further"):
            return Defect(Flaw.NUMBER, match.wanted)
    return None


def _singled_out(proof: Proof) -> bool:
    """Whether the hypothesis has a word that only one of the text's clauses has."""
    stated = [word.text for word in proof.text]
    first = next((word for word in proof.hypothesis if word.part is Part.VERB), None)
    openings = [w for w in proof.hypothesis if first and w.start < first.start and w.content]
    return any(stated.count(w.text) == 1 and w.pos is not Pos.PRONOUN for w in openings)
