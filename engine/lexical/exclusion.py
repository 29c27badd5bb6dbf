"""When two opposed words make two statements exclusive: 喜欢游泳 does not exclude 喜欢滑雪."""

from collections.abc import Sequence

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.amounts import Date
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw, Match
from yunhan.engine.lexical.frames import AT, BE, Argument, Frame, Reading, Slot
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship
from yunhan.kb.records import Relation

_LABELS = wordlists.words("constructions", "labels")
_OBTAINING = wordlists.words("constructions", "obtaining")
_ONCE = wordlists.words("verb_classes", "once")
_ONE_WAY = wordlists.words("verb_classes", "one_way")
_SINGLE = wordlists.words("verb_classes", "single")
_MANY = wordlists.words("verb_classes", "many")
_OTHER_TIMES = wordlists.words("time_words", "past", "sometimes")
_SITUATING = (Slot.PLACE, Slot.TIME, Slot.SOURCE, Slot.GOAL)


def excludes(
    given: Frame, wanted: Frame, clash: Match, arguments: Sequence[tuple[Argument, Argument]]
) -> bool:
    """The frames agree in all but `clash`, which lies in `arguments` if it lies in any."""
    if clash.tie.rule is Rule.ROLES:
        return True
    in_subject = bool(arguments) and arguments[0][0].slot is Slot.SUBJECT
    if not in_subject and _of_someone(wanted):
        return False
    if arguments and arguments[0][0].disjunctive:
        return False
    if quantity := clash.wanted.quantity:
        counts = quantity.unit not in _LABELS and any(
            clash.wanted is p.count for p in wanted.phrases()
        )
        return counts or not (in_subject or (quantity.ordinal and Aspect.EVER in given.aspects))
    if Aspect.EVER in given.aspects | wanted.aspects or not _same_time(given, wanted):
        return False
    if not arguments:
        return True
    first, second = arguments[0]
    if len(first.phrases) > 1:
        return False
    if in_subject:
        head = second.phrases[0].head
        return clash.wanted is head and _identifies(given, wanted, second, clash.wanted)
    if isinstance(clash.wanted.amount, Date):
        # 列车九点到站 gives its one time of day, but 公司2018年裁员 may recur in another year.
        timetabled = not given.by_a_person and any(
            name in ("clock", "time") for name, _ in clash.wanted.amount.fields
        )
        return _happens_once(given) or timetabled
    is_head = clash.wanted is second.phrases[0].head
    if first.slot is Slot.MEANS:
        return is_head and Aspect.CLEFT in given.aspects
    if first.slot in _SITUATING or (first.slot is Slot.PARTY and not clash.wanted.person):
        return is_head and (
            _happens_once(given)
            or (Aspect.ONGOING in given.aspects and first.slot is not Slot.TIME)
        )
    if given.verb == BE or given.verb in _SINGLE:
        # One may be 德国的盟友 and 法国的盟友 at once.
        owner = clash.wanted.pos is Pos.NAME and not is_head and second.phrases[0].has_de
        return not first.preverbal and not owner
    # 买了一件红毛衣 and 买了一件蓝毛衣 may both be true, but 带来积极影响 names the one effect.
    return (
        clash.wanted.part is Part.ADJECTIVE
        and clash.tie.relation in (Kinship.ANTONYM, Bond.NEGATES)
        and not first.phrases[0].count
    )


def by_roles(meanings: Meanings, given: Frame, wanted: Frame, attempt: Attempt) -> list[Match]:
    """Takes from the attempt, as one clash, a difference of roles that rules the claim out.

    That is so of a relation that has a converse, such as 击败, and of a cleft about one thing,
    such as 这笔钱是他付给我的.
    """
    flaws = [defect.flaw for defect in attempt.defects]
    defect = attempt.defects[0] if flaws else None
    if not defect or not defect.wanted or not given.predicate:
        return []
    facts = meanings.paths.facts(given.verb)
    converse = next(
        (f for f in facts if f.relation is Relation.CONVERSE and meanings.paths.graph.provable(f)),
        None,
    )
    singled_out = Aspect.CLEFT in given.aspects and Aspect.CLEFT in wanted.aspects
    subject = wanted.find(Slot.SUBJECT)
    two_parties = not (given.find(Slot.PARTY) and given.find(Slot.OBJECT))
    other_name = flaws == [Flaw.NAME] and defect.given and defect.wanted.pos is Pos.NAME
    one_way = (converse and two_parties) or (given.verb in _ONE_WAY and _one_event(given, wanted))
    if flaws == [Flaw.ROLE, Flaw.ROLE] and (singled_out or one_way):
        path = () if singled_out or not converse else (converse,)
    elif other_name and _identifies(given, wanted, subject, defect.wanted):
        path = ()
    else:
        return []
    attempt.defects.clear()
    return [Match(defect.given, defect.wanted, Tie(Kinship.EXCLUDES, Rule.ROLES, path))]


def _one_event(given: Frame, wanted: Frame) -> bool:
    aspects = given.aspects | wanted.aspects
    return Aspect.EVER not in aspects and bool(aspects & {Aspect.DONE, Aspect.PASSIVE})


def _identifies(given: Frame, wanted: Frame, subject: Argument | None, name: Word) -> bool:
    """Whether the name answers "who": 晚饭是张三做的, 手术由张三主刀, 冠军是张三."""
    if subject and name in subject.phrases[0].content and len(subject.phrases) == 1:
        theirs = given.find(Slot.SUBJECT)
        owner = subject.phrases[0].has_de and name is not subject.phrases[0].head
        alone = theirs is not None and len(theirs.phrases) == 1 and not owner
        return alone and all(
            (Aspect.CLEFT in frame.aspects and frame.find(Slot.TOPIC))
            or Aspect.AGENTIVE in frame.aspects
            for frame in (given, wanted)
        )
    value, theirs = wanted.find(Slot.OBJECT), given.find(Slot.OBJECT)
    if not value or not theirs or len(theirs.phrases) > 1:
        return False
    one_value = given.verb == BE or (given.verb in _SINGLE and given.verb not in _OBTAINING)
    return one_value and name is value.phrases[0].head


def _happens_once(frame: Frame) -> bool:
    subject = frame.find(Slot.SUBJECT)
    if frame.verb == AT and (not subject or subject.inherited):
        return False  # 在二战中，… only sets the scene
    stem = frame.predicate.stem if frame.predicate else ""
    return (
        frame.verb in (AT, BE)
        or frame.verb in _ONCE
        or stem in _ONCE
        or Aspect.CLEFT in frame.aspects
    )


def _same_time(given: Frame, wanted: Frame) -> bool:
    """What was so formerly, or is so at times, may be otherwise now."""
    timed = wanted.find(Slot.TIME) or wanted.adverbs
    return bool(timed) or all(word.text not in _OTHER_TIMES for word in given.timing())


def _of_someone(frame: Frame) -> bool:
    """有人很高 and 有人很矮 need not speak of the same people."""
    if not (subject := frame.find(Slot.SUBJECT)):
        return False
    phrase = subject.phrases[0]
    return phrase.quantified is Kind.SOME or (phrase.spelling == "人" and not subject.preverbal)


def compatible(meanings: Meanings, text: Reading, hypothesis: Reading, attempt: Attempt) -> bool:
    """All that differs is what someone likes or knows, and one can like or know many things."""
    words = [*text.words, *hypothesis.words]
    if any(w.part is Part.NEGATOR or w.kind is Kind.ONLY or w.text[:1] == "最" for w in words):
        return False
    match attempt.defects:
        case [Defect(Flaw.OPPOSITE | Flaw.WORD, Word() as wanted, rival)]:
            # One of the two may have been read as a verb, and so not as the other's rival.
            stated = {word.text for word in hypothesis.words}
            rivals = (w for w in text.words if w.content and w.text not in stated)
            if not (given := rival or next(rivals, None)):
                return False
            tie = meanings.opposes(given, wanted)
            verbs = {w.text for w in text.words if w.start < given.start} & _MANY
            shared = any(w.text in verbs for w in hypothesis.words if w.start < wanted.start)
            return shared and not (tie and tie.relation is Kinship.ANTONYM)
    return False
