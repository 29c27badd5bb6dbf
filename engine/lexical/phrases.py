"""A clause as a row of noun phrases and of the words between them."""

from dataclasses import dataclass, replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.amounts import Date
from yunhan.engine.lexical.ellipsis import Row
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.relatives import nominal_spans
from yunhan.engine.lexical.words import Part, Word

_PRONOUNS = wordlists.words("pronouns")
_SHARES = wordlists.words("constructions", "shares")
_LABELS = wordlists.words("constructions", "labels")
_COPULAS = wordlists.words("constructions", "copulas")


@dataclass(frozen=True, slots=True)
class Relative:
    words: list[Word]
    phrase: Phrase  # the one that it describes


def chunk(words: list[Word]) -> tuple[Row, list[Relative]]:
    inside, starts = nominal_spans(words)
    embedded = {place for de, start in starts.items() for place in range(start, de + 1)}
    row: Row = []
    relatives: list[Relative] = []
    index = 0
    while index < len(words):
        if not inside[index]:
            row.append(words[index])
            index += 1
            continue
        end = _phrase_end(words, inside, embedded, starts, index)
        phrase = _phrase(words[index:end], {words[p] for p in range(index, end) if p in embedded})
        relatives += (
            Relative(words[s:de], phrase) for de, s in starts.items() if index <= de < end
        )
        _append(row, phrase)
        index = end
    return row, relatives


def is_time(word: Word) -> bool:
    if word.amount:
        return isinstance(word.amount, Date)
    return word.pos is Pos.TIME or word.kind is Kind.TIME


def _phrase_end(
    words: list[Word], inside: list[bool], embedded: set[int], starts: dict[int, int], start: int
) -> int:
    for end in range(start + 1, len(words)):
        if not inside[end]:
            return end
        before, word = words[end - 1], words[end]
        if Part.DE in (before.part, word.part) or (end in embedded and end - 1 in embedded):
            continue
        named = before.pos in (Pos.PRONOUN, Pos.NAME)
        opens_relative = named and word.part is Part.VERB and end in starts.values()
        if (
            opens_relative
            or _opens_phrase(words, start, end)
            or _stands_apart(words, inside, start, end)
        ):
            return end
    return len(words)


def _opens_phrase(words: list[Word], start: int, place: int) -> bool:
    """A time stands alone, and a pronoun, quantifier or count after a noun starts afresh."""
    before, word = words[place - 1], words[place]
    following = words[place + 1] if place + 1 < len(words) else None
    modifies = following is not None and following.part is Part.DE
    if is_time(before) and not (is_time(word) and modifies):
        return True
    if is_time(word) and not modifies and before.part is not Part.QUANTIFIER:
        return True
    if not (before.part is Part.NOUN or is_time(before)) or word.text == "自己":
        return False
    if word.part is Part.QUANTIFIER or word.pos is Pos.PRONOUN or word.kind is Kind.WHICH:
        return True
    rate = words[start].text == "每" and place - start == 2  # 每桶37美元
    return word.part is Part.AMOUNT and not (modifies or rate or _labels(word, following))


def _stands_apart(words: list[Word], inside: list[bool], start: int, place: int) -> bool:
    """她数学 and 妈妈下班路上 are a person and then a topic, unless 的 or a kinship binds them."""
    before = words[place - 1]
    if not before.person or words[place].part is not Part.NOUN:
        return False
    if before.pos is Pos.NOUN and before.dependency is Dependency.ATTRIBUTE:
        return False
    if any(word.part in (Part.VERB, Part.PREPOSITION) for word in words[:start]):
        return False
    end = next((index for index in range(place, len(words)) if not inside[index]), len(words))
    if any(word.person or word.part is Part.DE for word in words[place:end]):
        return False
    return any(word.part is Part.VERB and word.text not in _COPULAS for word in words[end:])


def _labels(word: Word, following: Word | None) -> bool:
    """Whether a number only tells which one is meant, as in 地铁10号线."""
    return bool(following and word.quantity and word.quantity.unit in _LABELS)


def _counts(word: Word, following: Word | None) -> bool:
    """三本书 and 三成的学生 are counted. 第三本书 and 三岁的孩子 are described."""
    quantity = word.quantity
    if not quantity or quantity.ordinal or _labels(word, following):
        return False
    return quantity.unit in _SHARES or not (following and following.part is Part.DE)


def _describes(word: Word) -> bool:
    qualifies = word.part in (Part.MODAL, Part.QUANTIFIER)
    return (
        word.content
        or qualifies
        or word.kind in (Kind.WHICH, Kind.OR, Kind.HIGH, Kind.BEFORE, Kind.AFTER)
    )


def _phrase(words: list[Word], embedded: set[Word]) -> Phrase:
    phrase = Phrase(None, words=words)
    negated = False
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        own = word not in embedded
        if word.part is Part.NEGATOR:
            negated = not negated
        elif word.part is Part.DE:
            negated = False
            owner = words[index - 1]
            if phrase.quantified is Kind.THIS and owner.part is Part.NOUN:
                phrase.quantifier = None  # in 这位导演的电影 it points at the director
        elif word.part is Part.QUANTIFIER and own and phrase.quantified in (Kind.NONE, Kind.THIS):
            phrase.quantifier = word
        elif own and not phrase.count and _counts(word, following):
            phrase.count = word
        elif _describes(word):
            word.negated = negated and (
                word.part is not Part.NOUN or any(each.part is Part.DE for each in words[index:])
            )
            phrase.modifiers.append(word)
    if phrase.modifiers and words[-1].part is not Part.DE and words[-1] is not phrase.count:
        phrase.head = phrase.modifiers.pop()
    return phrase


def _append(row: Row, phrase: Phrase) -> None:
    """As an argument of its own, or as the next item of a list."""
    if row and isinstance(row[-1], Argument) and _sums_up(phrase, row[-1]):
        return
    slot = Slot.TIME if phrase.head and is_time(phrase.head) else Slot.OBJECT
    match row[-2:]:
        case [Argument() as listed, Word(part=Part.COORDINATOR) as joiner] if listed.slot is slot:
            row.pop()
            _extend(listed, joiner, phrase)
        case _:
            row.append(Argument([phrase], slot))


def _extend(listed: Argument, joiner: Word, phrase: Phrase) -> None:
    listed.disjunctive = listed.disjunctive or joiner.kind is Kind.OR
    first = listed.phrases[0]
    determined = first.count or first.quantifier or phrase.count or phrase.quantifier
    if phrase.has_de and not determined and not any(each.has_de for each in listed.phrases):
        # In 张三和李四的孩子 the list may lie inside the phrase; read so, it proves the least.
        phrase.modifiers[:0] = listed.content + [joiner] * (joiner.kind is Kind.OR)
        phrase.words[:0] = [word for each in listed.phrases for word in each.words] + [joiner]
        listed.phrases, listed.disjunctive = [phrase], False
    elif first.has_de and _is_bare_noun(phrase):  # 他的书和笔
        de = max(word.start for word in first.words if word.part is Part.DE)
        listed.phrases.append(
            replace(phrase, modifiers=[m for m in first.modifiers if m.start < de])
        )
    else:
        listed.phrases.append(phrase)


def _is_bare_noun(phrase: Phrase) -> bool:
    if not phrase.head or phrase.modifiers or phrase.count:
        return False
    return phrase.head.pos is not Pos.NAME and phrase.head.text not in _PRONOUNS


def _sums_up(phrase: Phrase, listed: Argument) -> bool:
    """Whether it only counts what was just named, as in 高原、林峰两位同学 and 老板一个人."""
    quantity, size = phrase.quantity, len(listed.phrases)
    if not quantity or any(each.count for each in listed.phrases):
        return False
    if not quantity.interval.low <= size <= quantity.interval.high:
        return False
    if size > 1 and phrase.quantifier:
        return True
    persons = phrase.person if phrase.head else quantity.unit == "人"
    people = persons and all(each.person for each in listed.phrases)
    return people and (size > 1 or phrase.spelling == "一个人")
