"""Doubts that the text itself asserts its words, and does not quote or report a view."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Defect, Flaw
from yunhan.engine.lexical.proofs import Proof, listed
from yunhan.engine.lexical.signatures import Signature, signature_of
from yunhan.engine.lexical.words import Part

_QUOTATION_MARKS = frozenset('“”"')
_LONGEST_SCARE = 3  # words between quotation marks


def quoted(proof: Proof) -> Defect | None:
    """A quotation may run on past a full stop, and is still only what someone said."""
    if any(signature_of(word.text) is Signature.SPEECH for word in proof.hypothesis):
        return None
    spoken: set[int] = set()
    speaking = inside = False
    for word in proof.text:
        speaking = speaking or signature_of(word.text) is Signature.SPEECH
        inside = (inside or (speaking and word.text == "“")) and word.text != "”"
        if inside:
            spoken.add(word.start)
    predicates = (m for m in proof.attempt.matches if m.wanted.part in (Part.VERB, Part.ADJECTIVE))
    match = next((m for m in predicates if m.given and m.given.start in spoken), None)
    return Defect(Flaw.MODALITY, match.wanted) if match else None


def scare_quoted(proof: Proof) -> Defect | None:
    """他是个“好人” may mean the opposite."""
    marks = [place for place, word in enumerate(proof.text) if word.text in _QUOTATION_MARKS]
    if not marks or any(word.text in _QUOTATION_MARKS for word in proof.hypothesis):
        return None
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        inside, before = proof.text[start + 1 : end], proof.text[max(0, start - 1) : start]
        titled = any(word.part is Part.NOUN for word in proof.text[end + 1 : end + 2])
        named = titled or listed(before, "naming") or any(w.pos is Pos.NAME for w in inside)
        for match in () if named or len(inside) > _LONGEST_SCARE else proof.attempt.matches:
            if match.given in inside:
                return Defect(Flaw.MODALITY, match.wanted, proof.text[start])
    return None


def seen_so(proof: Proof) -> Defect | None:
    """在他眼里，小王是坏人 does not make him one."""
    ours, theirs = ("".join([w.text for w in each]) for each in (proof.text, proof.hypothesis))
    if any(view in ours and view not in theirs for view in wordlists.words("doubts", "viewpoint")):
        return Defect(Flaw.MODALITY, None)
    return None
