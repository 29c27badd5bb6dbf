"""Whether one noun phrase is a case of another, and which way a sentence needs that to run."""

from collections.abc import Sequence
from enum import Enum, auto

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical import places
from yunhan.engine.lexical.amounts import Date
from yunhan.engine.lexical.attempts import Attempt, Flaw, Match
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.grammar import SIGNATURES
from yunhan.engine.lexical.meanings import SAME, Meanings, Tie
from yunhan.engine.lexical.names import is_place_name
from yunhan.engine.lexical.scope import Statement
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.paths import Kinship

_PRIVATIVES = wordlists.words("privatives")
_DESIGNATORS = wordlists.words("designators", "place", "body", "person")
_SHELLS = wordlists.words("designators", "shell")
_OTHERS = ("其他", "其它", "别的", "另", "另外", "其余")


class Force(Enum):
    """What a statement claims of the things that a phrase describes."""

    ALL = auto()
    SOME = auto()
    THE = auto()  # it names them


def force(statement: Statement, argument: Argument, phrase: Phrase) -> Force:
    """With every negation moved inside: "not all" is "some ... not", and "no" is "all ... not"."""
    kind = phrase.quantifier.kind if phrase.quantifier else ""
    named = is_named(phrase)
    situates = argument.slot is Slot.PLACE or (argument.slot is Slot.TIME and not named)
    free = (kind == "all" and phrase.quantifier and phrase.quantifier.text == "任何") or any(
        w.kind == "which" for w in phrase.words
    )
    if free and not argument.universal and not argument.preverbal:
        return (
            Force.ALL if not statement.positive or (kind and not statement.denial) else Force.SOME
        )
    flipped = (
        statement.denial
        ^ argument.negated
        ^ (statement.entered_negative and not argument.inherited)
    )
    if (
        argument.universal
        and flipped
        and not statement.denial
        and (named or len(argument.phrases) > 1)
    ):
        return Force.SOME  # 他们没有都来
    if kind == "all" or (
        argument.universal
        and not named
        and kind in ("", "many")
        and not situates
        and (not phrase.count or (phrase.quantity and phrase.quantity.article))
    ):
        return (
            Force.SOME if flipped and kind != "many" else Force.ALL if kind != "many" else Force.THE
        )
    if kind == "some" or (
        argument.slot is Slot.SUBJECT and not argument.preverbal and not named and kind != "this"
    ):
        return Force.ALL if flipped else Force.SOME
    # 禁止货车通行 and 避免文件被泄露 speak of any truck and any file.
    governed = (argument.negated and argument.slot is Slot.SUBJECT) or (
        statement.entered_negative and not argument.inherited and not argument.marked
    )
    if situates or not (
        named or kind in ("this", "many", "few") or (argument.preverbal and not governed)
    ):
        return Force.SOME if statement.positive else Force.ALL
    return Force.THE


def is_named(phrase: Phrase) -> bool:
    head = phrase.head
    return (
        head is not None
        and (head.pos in (Pos.NAME, Pos.PRONOUN) or head.entity is not None)
        and head.kind != "which"
    )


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
    if (
        len(wanted) > 1
        and wanted[-1].text in _SHELLS
        and given
        and given[-1].text != wanted[-1].text
        and meanings.same(given[-1], wanted[-2])
    ):
        attempt.match(None, wanted[-1], Tie("follows", "construction"))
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
                tie := _modifier(meanings, candidate, word, located)
            ):
                attempt.match(candidate, word, tie)
                used.append(candidate)
                break
        else:
            missing.append(word)
    dropped = [word for word in given if word not in used]
    for word in missing:
        _missing_modifier(meanings, attempt, word, dropped, used)
    if not attempt.defects:
        _check_dropped(attempt, first, dropped, used, wanted[-1])
        _check_order(attempt, first, second)
    return attempt


def _letters(words: list[Word]) -> str:
    return "".join([word.text for word in words if not word.negated]) + "¬" * sum(
        w.negated for w in words
    )


def _head(
    meanings: Meanings, first: Phrase, wanted: Word, located: bool
) -> tuple[Word | None, Tie | None]:
    if not first.content:
        return None, None
    *earlier, head = first.content
    if head.negated != wanted.negated:
        return None, None
    if tie := meanings.entails(head, wanted) or (located and places.within(meanings, head, wanted)):
        return head, tie
    # 诗人李白 and 微软公司 name one thing twice; in 北京海淀区 the first name holds the second.
    if earlier and all(word.part is not Part.DE for word in first.words[-2:]):
        other = earlier[-1]
        titled = (
            head.text in _DESIGNATORS
            and other.pos is Pos.NAME
            and len(other.text) > 1
            and (is_place_name(other) == (head.text in wordlists.words("designators", "place")))
        )
        described = head.entity is Entity.PERSON and other.pos is Pos.NOUN
        if (titled or described or head.text in _SHELLS) and (
            tie := meanings.entails(other, wanted)
        ):
            return other, tie
    if (
        located
        and len(earlier) == 1
        and any(w.part is Part.DE for w in first.words)
        and meanings.is_a(earlier[0], "地方")
        and not (head.text[-1] in "边面外旁近围" or head.text in ("隔壁", "对门", "门口"))
    ):
        if tie := meanings.entails(earlier[0], wanted):
            return earlier[0], Tie(
                Kinship.WHOLE, "place", tie.path
            )  # 学校的图书馆 is in the school
    if located and wanted.pos is Pos.NAME:
        for other in earlier:
            if (
                is_place_name(other)
                and (is_place_name(head) or other is earlier[0])
                and head.text[-1] not in "边面外旁近围"
            ):
                if tie := meanings.entails(other, wanted) or places.within(meanings, other, wanted):
                    return other, Tie(Kinship.WHOLE, "place", tie.path)
    return None, None


def _modifier(meanings: Meanings, given: Word, wanted: Word, located: bool) -> Tie | None:
    if tie := meanings.entails(given, wanted):
        return tie
    if (
        is_place_name(given)
        and (tie := places.within(meanings, given, wanted))
        and (located or is_place_name(wanted))
    ):
        return tie
    # 英语老师 as one word holds its modifier 英语.
    if (
        len(wanted.text) > 1
        and given.text.startswith(wanted.text)
        and given.pos is not Pos.NAME
        and not given.amount
    ):
        return Tie("same", "compound")
    return None


def _unmatched(
    meanings: Meanings, attempt: Attempt, wanted: Word, given: Word | None, located: bool
) -> None:
    if given is None:
        attempt.fail(Flaw.WORD, wanted)
    elif tie := meanings.opposes(given, wanted) or (places.apart if located else places.fellows)(
        meanings, given, wanted
    ):
        attempt.clashes.append(Match(given, wanted, tie))
    elif given.amount and wanted.amount:
        attempt.fail(Flaw.NUMBER, wanted, given)
    elif meanings.entails(wanted, given) or places.within(meanings, wanted, given):
        attempt.fail(Flaw.DIRECTION, wanted, given)
    elif given.text.removesuffix(wanted.text) in _PRIVATIVES:
        attempt.fail(Flaw.MODALITY, wanted, given)
    elif (
        given.pos is Pos.NAME
        and (wanted.pos is Pos.NAME or wanted.text in given.text)
        and not meanings.links(given, wanted)
    ):
        attempt.fail(Flaw.NAME, wanted, given)
    else:
        attempt.fail(Flaw.WORD, wanted, given)


def _missing_modifier(
    meanings: Meanings, attempt: Attempt, wanted: Word, dropped: list[Word], used: list[Word]
) -> None:
    for given in dropped:
        if given.negated != wanted.negated and meanings.same(given, wanted):
            dropped.remove(given)
            attempt.clashes.append(Match(given, wanted, Tie("negates", "negation")))
            return
    alike = [
        w
        for w in dropped
        if w.part is wanted.part and isinstance(w.amount, Date) == isinstance(wanted.amount, Date)
    ]
    given = next(
        (w for w in alike if meanings.opposes(w, wanted)), alike[0] if len(alike) == 1 else None
    )
    if given:
        dropped.remove(given)
    _unmatched(meanings, attempt, wanted, given, located=False)


def _check_dropped(
    attempt: Attempt, first: Phrase, dropped: list[Word], used: list[Word], wanted: Word
) -> None:
    words = first.words
    for word in dropped:
        if word not in words:
            continue
        place = words.index(word)
        following = next((each for each in words[place + 1 :] if each.content), None)
        governs = word.part is Part.MODAL or (
            word.part is Part.VERB and SIGNATURES.get(word.text, "+")[0] != "+"
        )
        if (
            (
                word.text in _PRIVATIVES
                and word.text not in _OTHERS
                and following is not None
                and (following in used or not governs)
            )
            or (governs and following in used and following is not first.head)
            or (word.kind == "or" and any(each is not first.head for each in used))
        ):
            attempt.fail(Flaw.MODALITY, wanted, word)
        elif word.part is Part.NOUN and _owner(words, place):
            # 张三的弟弟的车 is not 张三的车.
            if any(
                each in used
                and each.pos in (Pos.NAME, Pos.PRONOUN)
                and not is_place_name(each)
                and _owner(words, i)
                for i, each in enumerate(words[:place])
            ):
                attempt.fail(Flaw.ROLE, wanted, word)


def _owner(words: list[Word], place: int) -> bool:
    return place + 1 < len(words) and (
        words[place + 1].part is Part.DE or words[place].pos is Pos.PRONOUN
    )


def _check_order(attempt: Attempt, first: Phrase, second: Phrase) -> None:
    """喜欢张三的人 is not 张三喜欢的人, nor 爸爸的朋友的车 the same as 朋友的爸爸的车."""
    pairs = [
        (m.given, m.wanted)
        for m in attempt.matches
        if m.given in first.modifiers and m.wanted in second.modifiers
    ]
    if len(pairs) < 2:
        return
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
