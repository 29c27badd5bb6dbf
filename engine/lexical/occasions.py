"""Doubts that the two sentences speak of one occasion."""

from itertools import takewhile

from yunhan.engine.lexical.attempts import Defect, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.proofs import Proof, listed
from yunhan.engine.lexical.words import Part, Word

_OCCASIONS = (Kind.WHEN, Kind.AFTER, Kind.BEFORE)
_RULING = (Kind.NECESSARY, Kind.PERMITTED)


def another_time(proof: Proof) -> Defect | None:
    """他是会长 does not exclude 他以后不是, nor 以后说 that 还没说."""
    wanted = proof.unused(proof.hypothesis)
    if word := listed(wanted, "elsewhen"):
        return Defect(Flaw.CONSTRUCTION, word) if proof.refutes else None
    now = listed(wanted, "present") or listed(proof.hypothesis, "present")
    if now and listed(proof.unused(proof.text), "pending"):
        return Defect(Flaw.CONSTRUCTION, now)
    return None


def another_occasion(proof: Proof) -> Defect | None:
    """A clash settles nothing where a second figure differs too, as 第一次 and 第二次 do."""
    figures = [word for word in proof.unused(proof.hypothesis) if word.amount]
    for word in figures if proof.refutes else ():
        dated = not word.quantity or word.quantity.ordinal
        if dated and any(other.amount for other in proof.unused(proof.text)):
            return Defect(Flaw.NUMBER, word)
    return None


def another_setting(proof: Proof) -> Defect | None:
    """A claim about 战争时 is not refuted by a text that tells of no war."""
    ends = [w.start for w in proof.hypothesis if w.kind in _OCCASIONS]
    for word in proof.unused(proof.hypothesis) if proof.refutes and ends else ():
        if word.content and word.start < ends[0]:
            return Defect(Flaw.WORD, word)
    return None


def only_then(proof: Proof) -> Defect | None:
    """他喝酒时不开车 is not 他不开车, nor 出现皮疹者应停药 a rule for everyone."""
    for match in proof.attempt.matches:
        word = match.given
        if not word or not (
            word.kind in _RULING or (word.part is Part.NEGATOR and word.text[0] == "不")
        ):
            continue
        earlier = (each for each in reversed(proof.text) if each.start < word.start)
        sentence = list(takewhile(lambda each: each.text not in "。;", earlier))
        if (occasion := _occasion(sentence)) and not _occasion(proof.hypothesis):
            return Defect(Flaw.DIRECTION, match.wanted, occasion)
    return None


def _occasion(words: list[Word]) -> Word | None:
    return next((word for word in words if word.kind in _OCCASIONS), listed(words, "limiting"))
