"""Reasons to withhold a proof, found in words that the frames left unread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.signatures import Signature, signature_of
from yunhan.engine.lexical.ties import FREE, Rule
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import Kinship

_LICENSING = (Part.NEGATOR, Part.QUANTIFIER, Part.CONNECTIVE, Part.MODAL)


@dataclass(frozen=True, slots=True)
class Proof:
    text: list[Word]
    hypothesis: list[Word]
    attempt: Attempt
    refutes: bool

    def unused(self, words: list[Word]) -> list[Word]:
        """Those of one sentence's words that the other lacks and no step rests on."""
        ours = words is self.text
        used = {word.start for m in self.attempt.matches if (word := m.given if ours else m.wanted)}
        theirs = {word.text for word in (self.hypothesis if ours else self.text)}
        return [word for word in words if word.start not in used and word.text not in theirs]


def doubt(proof: Proof) -> Defect | None:
    return next(filter(None, (reason(proof) for reason in _REASONS)), None)


def _listed(words: Iterable[Word], kind: str) -> Word | None:
    return next((word for word in words if word.text in wordlists.words("doubts", kind)), None)


def _another_time(proof: Proof) -> Defect | None:
    """他是会长 does not exclude 他以后不是, nor 以后说 that 还没说."""
    wanted = proof.unused(proof.hypothesis)
    if word := _listed(wanted, "elsewhen"):
        return Defect(Flaw.CONSTRUCTION, word) if proof.refutes else None
    now = _listed(wanted, "present") or _listed(proof.hypothesis, "present")
    if now and _listed(proof.unused(proof.text), "pending"):
        return Defect(Flaw.CONSTRUCTION, now)
    return None


def _another_occasion(proof: Proof) -> Defect | None:
    """A clash settles nothing where a second figure differs too, as 第一次 and 第二次 do."""
    figures = [word for word in proof.unused(proof.hypothesis) if word.amount]
    for word in figures if proof.refutes else ():
        dated = not word.quantity or word.quantity.ordinal
        if dated and any(other.amount for other in proof.unused(proof.text)):
            return Defect(Flaw.NUMBER, word)
    return None


def _another_setting(proof: Proof) -> Defect | None:
    """A claim about 战争时 is not refuted by a text that tells of no war."""
    ends = [w.start for w in proof.hypothesis if w.kind in (Kind.WHEN, Kind.AFTER, Kind.BEFORE)]
    for word in proof.unused(proof.hypothesis) if proof.refutes and ends else ():
        if word.content and word.start < ends[0]:
            return Defect(Flaw.WORD, word)
    return None


def _share_of_a_total(proof: Proof) -> Defect | None:
    """两件一共三百 does not rule out 每件一百五."""
    clash = next((m for m in proof.attempt.matches if m.wanted.quantity), None)
    if not proof.refutes or not clash or clash.tie.rule is not Rule.QUANTITY:
        return None
    sentences = (proof.text, proof.hypothesis)
    apiece = [bool(_listed(words, "each")) for words in sentences]
    remainder = _listed(proof.text, "remainder")
    if remainder or (apiece[0] != apiece[1] and any(_listed(w, "total") for w in sentences)):
        return Defect(Flaw.NUMBER, clash.wanted)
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
        if "上" in (side.text, other.text) and _listed((side, other), "inside"):
            return Defect(Flaw.OPPOSITE, side, other)
    return None


def _localised(words: list[Word]) -> Iterator[tuple[str, Word]]:
    for noun, side in pairwise(words):
        if side.part is Part.LOCALISER and side.kind is Kind.AT:
            yield noun.text, side


def _quoted(proof: Proof) -> Defect | None:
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
    if placed and _listed(proof.hypothesis, "institutional"):
        return Defect(Flaw.NAME, placed.wanted, placed.given)
    return None


def _somebody_else(proof: Proof) -> Defect | None:
    """What was not done for 小夏 may have been done for 别人."""
    word = _listed(proof.hypothesis, "else")
    if word and proof.refutes and not _listed(proof.text, "else"):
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


def _any_under_negation(proof: Proof) -> Defect | None:
    """不肯吃胡萝卜 is not 不肯吃任何蔬菜: after a negation, 任何 is no free choice."""
    negated = False
    for word, noun in () if proof.refutes else pairwise(proof.hypothesis):
        negated = negated or word.part is Part.NEGATOR or signature_of(word.text).denies
        for match in proof.attempt.matches if negated and word.text == "任何" else ():
            if match.wanted is noun and match.tie.relation is Kinship.HYPERNYM:
                return Defect(Flaw.DIRECTION, noun, match.given)
    return None


def _never(proof: Proof) -> Defect | None:
    """What has stopped did once happen."""
    word, never = _listed(proof.text, "ceasing"), _listed(proof.hypothesis, "never")
    return Defect(Flaw.NEGATION, never, word) if word and never and not proof.refutes else None


def _optional(proof: Proof) -> Defect | None:
    """自愿参加 lays down no rule that one must."""
    word = _listed(proof.unused(proof.text), "optional")
    needed = next((w for w in proof.hypothesis if w.kind is Kind.NECESSARY), None)
    return Defect(Flaw.MODALITY, needed, word) if word and needed and not proof.refutes else None


def _in_part(proof: Proof) -> Defect | None:
    """不全是我做的, where the segmenter has hidden the negation in one word."""
    word = None if proof.refutes else _listed(proof.unused(proof.text), "partly")
    return Defect(Flaw.NEGATION, proof.attempt.matches[0].wanted, word) if word else None


def _unlicensed(proof: Proof) -> Defect | None:
    """A word is added freely only to a sentence that denies, generalises or supposes."""
    licensed = proof.refutes or any(
        word.part in _LICENSING or signature_of(word.text).denies for word in proof.hypothesis
    )
    added = (m.wanted for m in proof.attempt.matches if m.tie is FREE and m.wanted.content)
    word = None if licensed else next(added, None)
    return Defect(Flaw.WORD, word) if word else None


_REASONS: tuple[Callable[[Proof], Defect | None], ...] = (
    _another_time,
    _another_occasion,
    _another_setting,
    _share_of_a_total,
    _too_little_in_common,
    _on_for_in,
    _quoted,
    _unfulfilled,
    _unfinished,
    _institution_for_city,
    _somebody_else,
    _wider_all,
    _any_under_negation,
    _never,
    _in_part,
    _unlicensed,
    _optional,
)
