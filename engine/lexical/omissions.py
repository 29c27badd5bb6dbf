"""What the text says and a claim leaves out, where leaving it out changes the claim."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.frames import Argument, Frame, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.modality import TIMELESS
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part

_UNREAL_PLACES = wordlists.words("constructions", "unreal_places")
_HEDGES = wordlists.words("constructions", "hedges")
_SEEMING = wordlists.words("verb_classes", "seem")
_BEFALLING = wordlists.words("verb_classes", "befall")
_CONTENT_NOUNS = wordlists.words("constructions", "content_nouns")


def check(
    attempt: Attempt, fact: Statement, wanted: Frame, used: list[Argument], *, opposite: bool
) -> None:
    """`used` are the arguments that the attempt matched. `opposite` says the predicates clash."""
    given = fact.frame
    matched = [match.given for match in attempt.matches]
    for argument in given.arguments:
        words = [word for phrase in argument.phrases for word in phrase.stated]
        unused = argument not in used and not any(word in matched for word in words)
        if words and unused and _restricts(argument, fact, wanted, opposite):
            attempt.fail(Flaw.DIRECTION, wanted.predicate, words[-1])
    for adverb in (adverb for adverb in given.adverbs if adverb not in matched):
        # 他写得好 is not 他好.
        how_done = adverb.part is Part.VERB and adverb.text not in _SEEMING
        how_done = how_done and given.degree is not None and given.by_a_person
        if how_done or (adverb.negated and not fact.positive):
            attempt.fail(Flaw.DIRECTION, wanted.predicate, adverb)
        elif adverb.text in _HEDGES or (adverb.text == "快" and Aspect.DONE in given.aspects):
            attempt.fail(Flaw.MODALITY, wanted.predicate, adverb)
    # 不是因为生病才请假 denies only the reason.
    for link in () if wanted.links else given.links:
        if any(o.kind is Kind.NOT and o.word.end == link.word.start for o in given.operators):
            attempt.fail(Flaw.NEGATION, wanted.predicate, link.word)


def _restricts(argument: Argument, fact: Statement, wanted: Frame, opposite: bool) -> bool:
    slot, given = argument.slot, fact.frame
    not_even_one = argument.universal and argument.phrases[0].figure  # 一本也没读
    if argument.inherited or (not_even_one and argument.phrases[0].article):
        return False
    if slot is Slot.PLACE and argument.content and argument.content[-1].text in _UNREAL_PLACES:
        return True
    if slot is Slot.OBJECT and given.verb in _BEFALLING and argument.content:
        return not wanted.find(Slot.OBJECT)
    if slot in (Slot.SUBJECT, Slot.TOPIC) and _names_a_case(argument):
        return True
    if slot is Slot.SUBJECT and argument.personal and not argument.phrases[0].pronoun:
        # 孕妇禁止服用 and 会员可以停车 lay down no rule for everyone.
        forbidden = Kind.NECESSARY in fact.modality and not fact.positive
        return forbidden or Kind.PERMITTED in fact.modality
    if slot is Slot.THAN:  # 比他高 is not 高
        return opposite or given.adjectival or wanted.degree is not None
    if fact.positive or slot in (Slot.SUBJECT, Slot.TOPIC):
        return False
    if slot is Slot.TIME:
        habit = any(o.word.text == "不" for o in given.operators)  # 周末不上班
        widened = habit or argument.negated or bool(wanted.aspects & TIMELESS)
        return widened and Aspect.LIFE not in given.aspects
    return True


def _names_a_case(argument: Argument) -> bool:
    """前提是他同意 and 逾期未付的应赔偿 do not hold without their first words."""
    words = argument.phrases[0].words
    return bool(words) and (words[-1].text in _CONTENT_NOUNS or words[-1].part is Part.DE)
