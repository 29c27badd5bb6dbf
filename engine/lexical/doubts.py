"""Reasons to withhold a proof, found in words that the frames left unread."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical import foreign
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.signatures import Signature, signature_of
from yunhan.engine.lexical.ties import Rule
from yunhan.engine.lexical.words import Part, Word

_ELSE = wordlists.words("pronouns", "others")
_OCCASIONS = (Kind.WHEN, Kind.AFTER, Kind.BEFORE)
_RULING = (Kind.NECESSARY, Kind.PERMITTED)
_QUOTATION_MARKS = frozenset('“”"')
_LONGEST_SCARE = 3  # words between quotation marks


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


def doubt(proof: Proof, *, compared: bool) -> Defect | None:
    """`compared` says that the proof rests on orderings, and on no frame."""
    reasons = _OF_ANY_PROOF if compared else (*_OF_ANY_PROOF, *_OF_FRAMES)
    return next(filter(None, (reason(proof) for reason in reasons)), None)


def _listed(words: Iterable[Word], kind: str) -> Word | None:
    return next((word for word in words if word.text in wordlists.words("doubts", kind)), None)


def _foreign(proof: Proof) -> Defect | None:
    """他来了❌, 他not来了, or two sentences of another language with the same words."""
    if not foreign.has_chinese(proof.hypothesis):
        return Defect(Flaw.CONSTRUCTION, None)
    used = {match.given for match in proof.attempt.matches}
    for word in foreign.displaced(proof.text, proof.hypothesis):
        if not used.isdisjoint(foreign.reach(proof.text, word)):
            return Defect(Flaw.CONSTRUCTION, None, word)
    return None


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
    ends = [w.start for w in proof.hypothesis if w.kind in _OCCASIONS]
    for word in proof.unused(proof.hypothesis) if proof.refutes and ends else ():
        if word.content and word.start < ends[0]:
            return Defect(Flaw.WORD, word)
    return None


def _share_of_a_total(proof: Proof) -> Defect | None:
    """两件一共三百 neither gives 每件三百 nor rules out 每件一百五."""
    figures = (m.wanted for m in proof.attempt.matches if m.wanted.quantity and m.given)
    figure = max(figures, key=lambda word: word.start, default=None)
    if not figure or not figure.quantity or figure.quantity.article:
        return None
    sentences = (proof.text, proof.hypothesis)
    ours, theirs = (_listed(words, "each") for words in sentences)
    in_all = any(word.kind is Kind.EXACT for words in sentences for word in words)
    newly_apiece = theirs and not any(word.kind is Kind.FLOATING for word in proof.text)
    differ = bool(ours) != bool(theirs) and (in_all or newly_apiece)
    if differ or (proof.refutes and _listed(proof.text, "remainder")):
        return Defect(Flaw.NUMBER, figure)
    return None


def _part_of_a_sum(proof: Proof) -> Defect | None:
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
        if (more and not _singled_out(proof)) or _listed(earlier, "further"):
            return Defect(Flaw.NUMBER, match.wanted)
    return None


def _singled_out(proof: Proof) -> bool:
    """Whether the hypothesis has a word that only one of the text's clauses has."""
    stated = [word.text for word in proof.text]
    first = next((word for word in proof.hypothesis if word.part is Part.VERB), None)
    openings = [w for w in proof.hypothesis if first and w.start < first.start and w.content]
    return any(stated.count(w.text) == 1 and w.pos is not Pos.PRONOUN for w in openings)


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


def _scare_quoted(proof: Proof) -> Defect | None:
    """他是个“好人” may mean the opposite."""
    marks = [place for place, word in enumerate(proof.text) if word.text in _QUOTATION_MARKS]
    if not marks or any(word.text in _QUOTATION_MARKS for word in proof.hypothesis):
        return None
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        inside, before = proof.text[start + 1 : end], proof.text[max(0, start - 1) : start]
        titled = any(word.part is Part.NOUN for word in proof.text[end + 1 : end + 2])
        named = titled or _listed(before, "naming") or any(w.pos is Pos.NAME for w in inside)
        for match in () if named or len(inside) > _LONGEST_SCARE else proof.attempt.matches:
            if match.given in inside:
                return Defect(Flaw.MODALITY, match.wanted, proof.text[start])
    return None


def _seen_so(proof: Proof) -> Defect | None:
    """在他眼里，小王是坏人 does not make him one."""
    ours, theirs = ("".join([w.text for w in each]) for each in (proof.text, proof.hypothesis))
    if any(view in ours and view not in theirs for view in wordlists.words("doubts", "viewpoint")):
        return Defect(Flaw.MODALITY, None)
    return None


def _only_then(proof: Proof) -> Defect | None:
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
    return next((word for word in words if word.kind in _OCCASIONS), _listed(words, "limiting"))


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
    word = _listed(proof.unused(proof.text), "optional")
    needed = next((w for w in proof.hypothesis if w.kind is Kind.NECESSARY), None)
    return Defect(Flaw.MODALITY, needed, word) if word and needed and not proof.refutes else None


_Reasons = tuple[Callable[[Proof], Defect | None], ...]
_OF_ANY_PROOF: _Reasons = (_foreign, _quoted, _scare_quoted, _seen_so)
_OF_FRAMES: _Reasons = (
    _another_time,
    _another_occasion,
    _another_setting,
    _share_of_a_total,
    _part_of_a_sum,
    _too_little_in_common,
    _on_for_in,
    _only_then,
    _unfulfilled,
    _unfinished,
    _institution_for_city,
    _somebody_else,
    _wider_all,
    _optional,
)
