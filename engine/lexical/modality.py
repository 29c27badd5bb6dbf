"""Whether a fact is asserted as firmly as a claim needs, and at a time that fits it."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match
from yunhan.engine.lexical.frames import Frame, Slot
from yunhan.engine.lexical.meanings import Tie
from yunhan.engine.lexical.predicates import AT, BE, HAVE
from yunhan.engine.lexical.scope import Statement, modality_follows
from yunhan.engine.lexical.words import Part

_NEGATING = ("not", "implicative", "counterfactual")
_SUPPOSED = frozenset({"unasserted", "if", "then", "suppose", "question", "possible", "reported"})
_REALISED = frozenset({"done", "ever", "ongoing", "relative", "derived", "cleft", "passive"})
_PAST = wordlists.words("time_words", "past")


def compare(fact: Statement, claim: Statement, clash: Match | None) -> Attempt:
    """`clash` is the pair of words by which the fact denies the claim, if it does."""
    attempt = Attempt()
    needed = claim.modality
    # 可以坐五人 and 可以坐八人, or 将涨 and 将跌, clash inside whatever modal they share.
    if clash and claim.denial and (plain := claim.denied()) and plain.modality == fact.modality:
        if clash.wanted.amount or (
            "possible" not in fact.modality and "permitted" not in fact.modality
        ):
            needed = fact.modality
    modal = next((o.word for o in claim.operators if o.kind not in _NEGATING), claim.frame.anchor)
    if not _follows(fact, claim, needed):
        held = next((o.word for o in fact.operators if o.kind not in _NEGATING), None)
        if fact.modality and (
            not needed or _SUPPOSED.intersection(fact.modality).difference(needed)
        ):
            return attempt.fail(Flaw.MODALITY, claim.frame.anchor, held)
        return attempt.fail(Flaw.WORD, modal)
    if not _timely(fact, claim):
        return attempt.fail(Flaw.WORD, claim.frame.anchor)
    for operator in claim.operators:
        negating = operator.kind in _NEGATING
        twin = next((o.word for o in fact.operators if (o.kind in _NEGATING) == negating), None)
        relation = "same" if twin and twin.text == operator.word.text else "follows"
        attempt.match(
            twin, operator.word, Tie(relation, "negation" if negating and twin else "modality")
        )
    return attempt


def _follows(fact: Statement, claim: Statement, needed: tuple[str, ...]) -> bool:
    given, wanted = fact.frame, claim.frame
    if is_order(fact):
        # 完善制度 says that this must be done. It does not say that it has been, or how things stand.
        if needed in (("necessary",), ("permitted",), ("future",), ("able",)):
            return True
        return modality_follows((), needed) and not _describes_state(claim)
    if not fact.modality and fact.positive and given.verb not in (BE, HAVE):
        # What happens can happen, and a timeless 政府加强监管 is a policy.
        if needed == ("able",) or (needed == ("permitted",) and claim.denial):
            return True
        timeless = not given.aspects & _REALISED
        if (needed == ("future",) and (timeless or claim.denial)) or (
            needed == ("necessary",) and timeless and _is_policy(given)
        ):
            return True
    timed = given.find(Slot.TIME) and wanted.find(Slot.TIME)
    if (
        timed
        and {fact.modality, needed} == {(), ("future",)}
        and not (wanted.aspects | given.aspects) & {"done", "ever"}
    ):
        return True
    return modality_follows(fact.modality, needed)


def _describes_state(claim: Statement) -> bool:
    frame = claim.frame
    completed = any(operator.word.text[0] in "没未尚还" for operator in claim.operators)
    intransitive = frame.find(Slot.SUBJECT) and not frame.find(Slot.OBJECT)
    return bool(
        completed or intransitive or frame.degree or frame.aspects & {"done", "now", "ever"}
    )


def _is_policy(frame: Frame) -> bool:
    verbal = frame.predicate is not None and frame.predicate.part is Part.VERB
    subject = frame.find(Slot.SUBJECT)
    return verbal and not (
        subject and any(phrase.head and phrase.head.person for phrase in subject.phrases)
    )


def is_directive(fact: Statement) -> bool:
    """An order, or a 要 or 必须 without a subject: it is meant for whoever hears it."""
    return is_order(fact) or (fact.modality == ("necessary",) and not fact.frame.find(Slot.SUBJECT))


def is_order(fact: Statement) -> bool:
    frame = fact.frame
    verbal = (
        frame.predicate is not None
        and frame.predicate.part is Part.VERB
        and frame.verb not in (BE, HAVE, AT)
    )
    return (
        verbal
        and fact.positive
        and not fact.modality
        and (not frame.find(Slot.SUBJECT) or "ordered" in frame.aspects)
        and not frame.aspects & _REALISED
    )


def _timely(fact: Statement, claim: Statement) -> bool:
    given, wanted = fact.frame.aspects, claim.frame.aspects
    if "now" in wanted and _formerly(fact.frame):
        return False
    if claim.denial or not claim.positive:
        return "fragment" not in given and not ("now" in wanted and "derived" in given)
    if "always" in wanted and not given & {"always", "never"}:
        return False
    return not (
        "ongoing" in wanted
        and given & {"done", "ever"}
        and "ongoing" not in given
        and "derived" not in given
    )


def _formerly(frame: Frame) -> bool:
    words = [
        *frame.adverbs,
        *(w for a in frame.arguments if a.slot is Slot.TIME for p in a.phrases for w in p.content),
    ]
    return any(word.text in _PAST for word in words) or (
        "ever" in frame.aspects and "derived" not in frame.aspects
    )
