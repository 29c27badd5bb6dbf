"""Reasons to withhold a proof, found in words that the frames left unread."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import foreign, occasions, quotations, sums
from yunhan.engine.lexical.attempts import Defect, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.proofs import Proof, listed
from yunhan.engine.lexical.ties import Rule
from yunhan.engine.lexical.words import Part, Word

_ELSE = wordlists.words("pronouns", "others")


def doubt(proof: Proof, *, compared: bool) -> Defect | None:
    """`compared` says that the proof rests on orderings, and on no frame."""
    reasons = _OF_ANY_PROOF if compared else (*_OF_ANY_PROOF, *_OF_FRAMES)
    return next(filter(None, (reason(proof) for reason in reasons)), None)


def _foreign(proof: Proof) -> Defect | None:
    """他来了❌, 他not来了, or two sentences of another language with the same words."""
    if not foreign.has_chinese(proof.hypothesis):
        return Defect(Flaw.CONSTRUCTION, None)
    if added := next(foreign.displaced(proof.hypothesis, proof.text), None):
        return Defect(Flaw.CONSTRUCTION, added)
    used = {match.given for match in proof.attempt.matches}
    for word in foreign.displaced(proof.text, proof.hypothesis):
        if not used.isdisjoint(foreign.reach(proof.text, word)):
            return Defect(Flaw.CONSTRUCTION, None, word)
    return None


def _too_little_in_common(proof: Proof) -> Defect | None:
    """One shared word is no ground to refute a sentence that says much else."""
    content = [word for word in proof.hypothesis if word.content and word.text]
    backed = {m.wanted.start for m in proof.attempt.matches if m.given and m.wanted.content}
    if proof.refutes and len(backed) < min(2, len(content)):
        return Defect(Flaw.CONSTRUCTION, content[0])
    return None


def _on_for_in(proof: Proof) -> Defect | None:
    """盒子上 is not 盒子里."""
    given = dict(_localised(proof.text))
    for noun, side in _localised(proof.hypothesis):
        other = given.get(noun, side)
        if "上" in (side.text, other.text) and listed((side, other), "inside"):
            return Defect(Flaw.OPPOSITE, side, other)
    return None


def _localised(words: list[Word]) -> Iterator[tuple[str, Word]]:
    for noun, side in pairwise(words):
        if side.part is Part.LOCALISER and side.kind is Kind.AT:
            yield noun.text, side


def _unfulfilled(proof: Proof) -> Defect | None:
    """去买牛奶，但是没买到 takes back what it began to say."""
    failed = {
        verb.text[0]
        for negator, verb in pairwise(proof.text)
        if negator.text in ("没", "没有", "没能") and verb.text[1:] in ("到", "成", "着", "上")
    }
    for match in () if proof.refutes else proof.attempt.matches:
        negated = any(word.part is Part.NEGATOR for word in proof.hypothesis)
        if match.wanted.part is Part.VERB and match.wanted.text in failed and not negated:
            return Defect(Flaw.NEGATION, match.wanted)
    return None


def _unfinished(proof: Proof) -> Defect | None:
    """正在盖房子 is not yet 盖了房子."""
    under_way = {
        verb.text for mark, verb in pairwise(proof.text) if mark.text in ("正在", "正", "在")
    }
    for verb, mark in () if proof.refutes else pairwise(proof.hypothesis):
        if verb.part is Part.VERB and verb.text in under_way and mark.text == "了":
            return Defect(Flaw.MODALITY, verb)
    return None


def _institution_for_city(proof: Proof) -> Defect | None:
    """毕业于北京大学 is not 毕业于北京."""
    placed = next((m for m in proof.attempt.matches if m.tie.rule is Rule.PLACE), None)
    if placed and listed(proof.hypothesis, "institutional"):
        return Defect(Flaw.NAME, placed.wanted, placed.given)
    return None


def _somebody_else(proof: Proof) -> Defect | None:
    """What was not done for 小夏 may have been done for 别人."""
    word = next((word for word in proof.hypothesis if word.text in _ELSE), None)
    if word and proof.refutes and all(word.text not in _ELSE for word in proof.text):
        return Defect(Flaw.WORD, word)
    return None


def _wider_all(proof: Proof) -> Defect | None:
    """金庸所有的小说 is not 所有小说, where the parser has left 金庸 outside the phrase."""
    unused = [word for word in proof.unused(proof.text) if word.part is Part.NOUN]
    ranged = _ranged_over(proof.hypothesis) if unused and not proof.refutes else []
    sources = {m.given for m in proof.attempt.matches if m.wanted in ranged}
    spelled = {word.text for word in ranged}
    nouns = [word for word in proof.text if word.part not in (Part.DE, Part.QUANTIFIER)]
    for before, noun in pairwise(nouns):
        restricts = before in unused and before.pos is not Pos.PRONOUN
        if restricts and (noun in sources or noun.text in spelled):
            return Defect(Flaw.DIRECTION, ranged[0], before)
    return None


def _ranged_over(words: list[Word]) -> list[Word]:
    """The nouns that follow a 所有 or 每, or come just before 都."""
    kept = [word for word in words if word.part is not Part.DE]
    after = [second for first, second in pairwise(kept) if first.kind is Kind.ALL]
    before = [first for first, second in pairwise(kept) if second.kind is Kind.FLOATING]
    return [word for word in (*after, *before) if word.part is Part.NOUN]


def _optional(proof: Proof) -> Defect | None:
    """自愿参加 lays down no rule that one must."""
    word = listed(proof.unused(proof.text), "optional")
    needed = next((w for w in proof.hypothesis if w.kind is Kind.NECESSARY), None)
    return Defect(Flaw.MODALITY, needed, word) if word and needed and not proof.refutes else None


_Reasons = tuple[Callable[[Proof], Defect | None], ...]
_OF_ANY_PROOF: _Reasons = (_foreign, quotations.quoted, quotations.scare_quoted, quotations.seen_so)
_OF_FRAMES: _Reasons = (
    occasions.another_time,
    occasions.another_occasion,
    occasions.another_setting,
    sums.share_of_a_total,
    sums.part_of_a_sum,
    _too_little_in_common,
    _on_for_in,
    occasions.only_then,
    _unfulfilled,
    _unfinished,
    _institution_for_city,
    _somebody_else,
    _wider_all,
    _optional,
)
