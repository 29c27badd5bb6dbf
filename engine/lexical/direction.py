"""Whether one noun phrase is a case of another: its head, and the modifiers kept and dropped."""

from collections.abc import Sequence

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical import imitations, places
from yunhan.engine.lexical.amounts import Date
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match
from yunhan.engine.lexical.frames import Phrase
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.names import is_place_name
from yunhan.engine.lexical.signatures import signature_of
from yunhan.engine.lexical.ties import SAME, Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship

_OUTSIDE_ENDINGS = wordlists.words("word_formation", "outside_endings")
_OTHERS = wordlists.words("constructions", "others")
_NEIGHBOURING = wordlists.words("constructions", "neighbouring")
_SITED = wordlists.words("constructions", "sited")
_PRIVATIVES = wordlists.words("privatives")
_DESIGNATORS = wordlists.words("designators", "place", "body", "person")
_SHELLS = wordlists.words("designators", "shell")
_PLACE_DESIGNATORS = wordlists.words("designators", "place")


def narrower(
    meanings: Meanings,
    first: Phrase,
    second: Phrase,
    *,
    located: bool = False,
    nearby: Sequence[Word] = (),
) -> Attempt:
    """Whether all that the first describes, the second does too. Counts are compared elsewhere.

    `nearby` are words of the first's clause that may stand for a modifier of the second.
    """
    attempt = Attempt()
    given, wanted = first.content, second.content
    if not wanted:
        return attempt
    if len(given) != len(wanted) and _letters(given) == _letters(wanted):
        for word in wanted:
            attempt.match(given[-1], word, SAME)
        return attempt
    if _adds_shell(meanings, given, wanted):
        attempt.match(None, wanted[-1], Tie(Bond.FOLLOWS, Rule.CONSTRUCTION))
        wanted = wanted[:-1]
    head = wanted[-1] if second.head or not first.head else None
    used: list[Word] = []
    if head:
        found, tie = _head(meanings, first, head, located)
        if found and tie:
            attempt.match(found, head, tie)
            used.append(found)
        elif not (first.quantity and first.quantity.unit == head.text):
            _unmatched(meanings, attempt, head, given[-1] if given else None, located)
            used += given[-1:]
    missing: list[Word] = []
    for word in wanted[:-1] if head else wanted:
        for candidate in (*given, *nearby):
            if candidate.negated == word.negated and (
                tie := _modifier(meanings, candidate, word, located, second)
            ):
                attempt.match(candidate, word, tie)
                used.append(candidate)
                break
        else:
            missing.append(word)
    dropped = [word for word in given if word not in used]
    for word in missing:
        _missing_modifier(meanings, attempt, word, dropped)
    if not attempt.defects:
        _check_dropped(attempt, first, dropped, used, wanted[-1])
        _check_order(attempt, first, second)
        imitations.check(meanings, attempt, given, dropped)
    return attempt


def _letters(words: list[Word]) -> str:
    affirmed = [word.text for word in words if not word.negated]
    return "".join(affirmed) + "¬" * (len(words) - len(affirmed))


def _adds_shell(meanings: Meanings, given: list[Word], wanted: list[Word]) -> bool:
    """植树活动 is 植树."""
    if not given or len(wanted) < 2 or wanted[-1].text not in _SHELLS:
        return False
    return given[-1].text != wanted[-1].text and bool(meanings.same(given[-1], wanted[-2]))


def _head(
    meanings: Meanings, first: Phrase, wanted: Word, located: bool
) -> tuple[Word | None, Tie | None]:
    """The word of the phrase that supports the wanted head."""
    if not first.content or first.content[-1].negated != wanted.negated:
        return None, None
    *earlier, head = first.content
    if tie := meanings.entails(head, wanted):
        return head, tie
    if located and (tie := places.within(meanings, head, wanted)):
        return head, tie
    if earlier and _in_apposition(first) and (tie := meanings.entails(earlier[-1], wanted)):
        return earlier[-1], tie
    if located and head.text[-1] not in _OUTSIDE_ENDINGS:
        return _container(meanings, first, wanted)
    return None, None


def _in_apposition(phrase: Phrase) -> bool:
    """诗人李白 and 微软公司 name one thing twice."""
    if any(word.part is Part.DE for word in phrase.words[-2:]):
        return False
    other, head = phrase.content[-2:]
    if head.text in _DESIGNATORS and other.pos is Pos.NAME and len(other.text) > 1:
        return is_place_name(other) == (head.text in _PLACE_DESIGNATORS)
    return head.text in _SHELLS or (head.entity is Entity.PERSON and other.pos is Pos.NOUN)


def _container(meanings: Meanings, first: Phrase, wanted: Word) -> tuple[Word | None, Tie | None]:
    """学校的图书馆 is in the school, and 北京海淀区 in Beijing."""
    *earlier, head = first.content
    owned = len(earlier) == 1 and first.has_de and head.text not in _NEIGHBOURING
    if (
        owned
        and meanings.is_a(earlier[0], "地方")
        and (tie := meanings.entails(earlier[0], wanted))
    ):
        return earlier[0], Tie(Kinship.WHOLE, Rule.PLACE, tie.path)
    for other in filter(is_place_name, earlier if wanted.pos is Pos.NAME else ()):
        holds = is_place_name(head) or other is earlier[0]
        if holds and (
            tie := meanings.entails(other, wanted) or places.within(meanings, other, wanted)
        ):
            return other, Tie(Kinship.WHOLE, Rule.PLACE, tie.path)
    return None, None


def _modifier(
    meanings: Meanings, given: Word, wanted: Word, located: bool, of: Phrase
) -> Tie | None:
    if tie := meanings.entails(given, wanted):
        return tie
    both_places = is_place_name(given) and (located or is_place_name(wanted))
    tie = places.within(meanings, given, wanted) if both_places else None
    if tie and (located or _stands_there(meanings, of)):
        return tie
    # 英语老师 as one word holds its modifier 英语.
    compound = given.pos is not Pos.NAME and not given.amount
    if compound and len(wanted.text) > 1 and given.text.startswith(wanted.text):
        return Tie(Bond.SAME, Rule.COMPOUND)
    return None


def _stands_there(meanings: Meanings, phrase: Phrase) -> bool:
    """杭州的工厂 is one of 浙江, but 杭州市长 is not 浙江市长, nor its population that of 浙江."""
    head = phrase.head
    if phrase.count or not head or head.text == "人":
        return True
    return any(meanings.is_a(head, kind) for kind in _SITED)


def _other_name(meanings: Meanings, given: Word, wanted: Word) -> bool:
    """张三 is not 李四, and 上海 is no 海."""
    rival = wanted.pos is Pos.NAME or wanted.text in given.text
    return given.pos is Pos.NAME and rival and not meanings.links(given, wanted)


def _unmatched(
    meanings: Meanings, attempt: Attempt, wanted: Word, given: Word | None, located: bool
) -> None:
    if given is None:
        attempt.fail(Flaw.WORD, wanted)
    elif tie := meanings.opposes(given, wanted) or (places.apart if located else places.fellows)(
        meanings, given, wanted
    ):
        attempt.clashes.append(Match(given, wanted, tie))
    elif all(word.amount or any(map(str.isdigit, word.text)) for word in (given, wanted)):
        attempt.fail(Flaw.NUMBER, wanted, given)
    elif meanings.entails(wanted, given) or places.within(meanings, wanted, given):
        attempt.fail(Flaw.DIRECTION, wanted, given)
    elif given.text.removesuffix(wanted.text) in _PRIVATIVES:
        attempt.fail(Flaw.MODALITY, wanted, given)
    elif _other_name(meanings, given, wanted):
        attempt.fail(Flaw.NAME, wanted, given)
    else:
        attempt.fail(Flaw.WORD, wanted, given)


def _missing_modifier(
    meanings: Meanings, attempt: Attempt, wanted: Word, dropped: list[Word]
) -> None:
    for given in dropped:
        if given.negated != wanted.negated and meanings.same(given, wanted):
            dropped.remove(given)
            attempt.clashes.append(Match(given, wanted, Tie(Bond.NEGATES, Rule.NEGATION)))
            return
    dated = isinstance(wanted.amount, Date)
    alike = [w for w in dropped if w.part is wanted.part and isinstance(w.amount, Date) == dated]
    sole = alike[0] if len(alike) == 1 else None
    if rival := next((word for word in alike if meanings.opposes(word, wanted)), sole):
        dropped.remove(rival)
    _unmatched(meanings, attempt, wanted, rival, located=False)


def _check_dropped(
    attempt: Attempt, first: Phrase, dropped: list[Word], used: list[Word], wanted: Word
) -> None:
    for place, word in enumerate(first.words if dropped else ()):
        if word not in dropped:
            continue
        if _qualifies(first, place, used):
            attempt.fail(Flaw.MODALITY, wanted, word)
        elif word.part is Part.NOUN and _links_owners(first.words, place, used):
            attempt.fail(Flaw.ROLE, wanted, word)


def _qualifies(phrase: Phrase, place: int, used: list[Word]) -> bool:
    """Whether the rest of the phrase does not hold without this word: 假枪, 可能获奖的人."""
    word = phrase.words[place]
    if word.kind is Kind.OR:
        return any(each is not phrase.head for each in used)
    following = next((each for each in phrase.words[place + 1 :] if each.content), None)
    privative = word.text in _PRIVATIVES and word.text not in _OTHERS
    if word.part is Part.MODAL or (word.part is Part.VERB and not signature_of(word.text).affirms):
        return following in used and (privative or following is not phrase.head)
    return privative and following is not None


def _links_owners(words: list[Word], place: int, used: list[Word]) -> bool:
    """张三的弟弟的车 is not 张三的车."""
    owners = (each for i, each in enumerate(words[:place]) if each in used and _owner(words, i))
    return _owner(words, place) and any(
        each.pos in (Pos.NAME, Pos.PRONOUN) and not is_place_name(each) for each in owners
    )


def _owner(words: list[Word], place: int) -> bool:
    return place + 1 < len(words) and (
        words[place + 1].part is Part.DE or words[place].pos is Pos.PRONOUN
    )


def _check_order(attempt: Attempt, first: Phrase, second: Phrase) -> None:
    """喜欢张三的人 is not 张三喜欢的人, nor 爸爸的朋友的车 the same as 朋友的爸爸的车."""
    if len(second.modifiers) < 2:
        return
    pairs = [
        (m.given, m.wanted)
        for m in attempt.matches
        if m.given in first.modifiers and m.wanted in second.modifiers
    ]

    for index, (given, wanted) in enumerate(pairs):
        for later_given, _ in pairs[index + 1 :]:
            if given and later_given and later_given.start < given.start:
                parts = {given.part, later_given.part}
                owners = all(
                    _owner(first.words, first.words.index(w))
                    for w in (given, later_given)
                    if w in first.words
                )
                if parts == {Part.NOUN, Part.VERB} or (parts == {Part.NOUN} and owners):
                    attempt.fail(Flaw.ROLE, wanted, given)
                    return
