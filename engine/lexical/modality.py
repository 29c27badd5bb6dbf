"""Whether a fact is asserted as firmly as a claim needs, and at a time that fits it."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match
from yunhan.engine.lexical.frames import AT, BE, HAVE, Frame, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.scope import Modality, Statement, modality_follows
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Word

_FUTURE_TIMES = wordlists.words("constructions", "future_times")
_FORMER_TIMES = wordlists.words("constructions", "former_times")
_UNFINISHED_NEGATORS = wordlists.words("word_formation", "unfinished_negators")
_PERFECTIVE = wordlists.words("word_formation", "perfective_negators")
_SOON = wordlists.words("constructions", "soon")
_NEGATING = (Kind.NOT, Kind.IMPLICATIVE, Kind.COUNTERFACTUAL)
_SUPPOSED = frozenset(
    {Kind.UNASSERTED, Kind.IF, Kind.THEN, Kind.SUPPOSE, Kind.QUESTION, Kind.POSSIBLE, Kind.REPORTED}
)
_REALISED = frozenset(
    {
        Aspect.DONE,
        Aspect.EVER,
        Aspect.ONGOING,
        Aspect.RELATIVE,
        Aspect.DERIVED,
        Aspect.CLEFT,
        Aspect.PASSIVE,
    }
)
TIMELESS = frozenset({Aspect.NEVER, Aspect.ALWAYS, Aspect.EVER, Aspect.LIFE})
_SOMETIMES = wordlists.words("time_words", "sometimes")
_PAST = wordlists.words("time_words", "past")


def compare(fact: Statement, claim: Statement, clash: Match | None) -> Attempt:
    """`clash` is the pair of words by which the fact denies the claim, if it does."""
    attempt = Attempt()
    needed = claim.modality

    if clash and claim.denial and _clashes_inside(fact, claim, clash):
        needed = fact.modality
    modal = next((o.word for o in claim.operators if o.kind not in _NEGATING), claim.frame.anchor)
    if not _follows(fact, claim, needed):
        held = next((o.word for o in fact.operators if o.kind not in _NEGATING), None)
        unasserted = fact.modality and (
            not needed or _SUPPOSED.intersection(fact.modality).difference(needed)
        )
        stronger = fact.modality == (Kind.PERMITTED,) and needed == (Kind.NECESSARY,)
        if unasserted or stronger or Kind.QUESTION in needed:
            return attempt.fail(Flaw.MODALITY, claim.frame.anchor, held)
        return attempt.fail(Flaw.WORD, modal)
    if other_time := _other_time(fact, claim):
        return attempt.fail(Flaw.MODALITY, claim.frame.anchor, other_time)
    if not _timely(fact, claim):
        return attempt.fail(Flaw.WORD, claim.frame.anchor)
    negators = [operator.word for operator in fact.operators if operator.kind is Kind.NOT]
    for operator in claim.operators:
        negating = operator.kind in _NEGATING
        twin = next((o.word for o in fact.operators if (o.kind in _NEGATING) == negating), None)
        relation = Bond.SAME if twin and twin.text == operator.word.text else Bond.FOLLOWS
        tie = Tie(relation, Rule.NEGATION if negating and twin else Rule.MODALITY)
        if claim.denial and twin in negators and not claim.frame.negations:
            tie = Tie(Bond.NEGATES, Rule.NEGATION)  # 不能 against 可以
        attempt.match(twin, operator.word, tie)
    return attempt


def _follows(fact: Statement, claim: Statement, needed: Modality) -> bool:
    given, wanted = fact.frame, claim.frame
    if is_order(fact):
        # 完善制度 says that this must be done: not that it has been, or how things stand.
        if needed in ((Kind.NECESSARY,), (Kind.PERMITTED,), (Kind.FUTURE,), (Kind.ABLE,)):
            return True
        return modality_follows((), needed) and not _describes_state(claim)
    if not fact.modality and fact.positive and given.verb not in (BE, HAVE):
        # What happens can happen, and a timeless 政府加强监管 is a policy.
        if needed == (Kind.ABLE,) or (needed == (Kind.PERMITTED,) and claim.denial):
            return True
        timeless = not given.aspects & _REALISED
        if (needed == (Kind.FUTURE,) and (timeless or claim.denial)) or (
            needed == (Kind.NECESSARY,) and timeless and given.verbal and not given.by_a_person
        ):
            return True
    timed = given.find(Slot.TIME) and wanted.find(Slot.TIME)
    past = (wanted.aspects | given.aspects) & {Aspect.DONE, Aspect.EVER}
    if timed and not past and {fact.modality, needed} == {(), (Kind.FUTURE,)}:
        return True
    return modality_follows(fact.modality, needed)


def _describes_state(claim: Statement) -> bool:
    frame = claim.frame
    completed = any(operator.word.text[0] in _UNFINISHED_NEGATORS for operator in claim.operators)
    intransitive = frame.find(Slot.SUBJECT) and not frame.find(Slot.OBJECT)
    return bool(
        completed
        or intransitive
        or frame.degree
        or frame.aspects & {Aspect.DONE, Aspect.NOW, Aspect.EVER}
    )


def is_directive(fact: Statement) -> bool:
    """An order, or a 要 or 必须 without a subject: it is meant for whoever hears it."""
    return is_order(fact) or (
        fact.modality == (Kind.NECESSARY,) and not fact.frame.find(Slot.SUBJECT)
    )


def is_order(fact: Statement) -> bool:
    frame = fact.frame
    if not fact.positive or fact.modality or not frame.action or frame.verb == AT:
        return False
    place = frame.find(Slot.PLACE)
    if place and place.preverbal and not (frame.find(Slot.OBJECT) or frame.complements):
        return False  # 大厅里鸦雀无声 describes the place
    addressed = not frame.find(Slot.SUBJECT) or Aspect.ORDERED in frame.aspects
    return addressed and not frame.aspects & _REALISED


def _clashes_inside(fact: Statement, claim: Statement, clash: Match) -> bool:
    """可以坐五人 and 可以坐八人, or 将涨 and 将跌, clash inside whatever modal they share."""
    plain = claim.denied()
    if not plain or plain.modality != fact.modality:
        return False
    either_way = Kind.POSSIBLE in fact.modality or Kind.PERMITTED in fact.modality
    return bool(clash.wanted.amount) or not either_way


def _timely(fact: Statement, claim: Statement) -> bool:
    given, wanted = fact.frame.aspects, claim.frame.aspects
    if Aspect.NOW in wanted and _formerly(fact.frame):
        return False
    if claim.denial and any(word.text in _SOMETIMES for word in claim.frame.timing()):
        return False  # 有时喝酒 and 有时不喝酒
    if (
        not fact.positive
        and wanted & TIMELESS
        and not given & TIMELESS
        and _for_a_time(fact, claim)
    ):
        return False
    if Aspect.AIMED in given and wanted & {Aspect.DONE, Aspect.EVER}:
        return False
    if claim.denial or not claim.positive:
        return Aspect.FRAGMENT not in given and not (
            Aspect.NOW in wanted and Aspect.DERIVED in given
        )
    if Aspect.ALWAYS in wanted and not given & {Aspect.ALWAYS, Aspect.NEVER}:
        return False
    over = given & {Aspect.DONE, Aspect.EVER} and not given & {Aspect.ONGOING, Aspect.DERIVED}
    return not (over and Aspect.ONGOING in wanted)


def _for_a_time(fact: Statement, claim: Statement) -> bool:
    """Whether a denial falls short of "never": what has stopped did once happen."""
    if claim.frame.aspects & {Aspect.NEVER, Aspect.ALWAYS}:
        return not claim.denial
    perfective = any(o.word.text.lstrip("并还尚")[:1] in _PERFECTIVE for o in fact.operators)
    counted = any(a.slot is Slot.TOPIC and a.phrases[0].figure for a in fact.frame.arguments)
    return counted or not perfective


def _formerly(frame: Frame) -> bool:
    experienced = Aspect.EVER in frame.aspects and Aspect.DERIVED not in frame.aspects
    return experienced or any(word.text in _PAST for word in frame.timing())


def _other_time(fact: Statement, claim: Statement) -> Word | None:
    """The 明天 of what is claimed to have happened, or the 以前 of a state claimed to hold now."""
    given, wanted = fact.frame, claim.frame
    if not fact.positive or claim.denial or wanted.timing():
        return None
    if wanted.aspects & {Aspect.DONE, Aspect.EVER}:
        times = _FUTURE_TIMES if Aspect.DONE in given.aspects else _FUTURE_TIMES | _SOON
    elif given.action and given.verb not in (AT, "住"):
        return None
    elif Aspect.EVER in given.aspects and Aspect.DERIVED not in given.aspects:
        return given.anchor  # 曾经是
    else:
        times = _FORMER_TIMES
    return next((word for word in given.timing() if word.text in times), None)
