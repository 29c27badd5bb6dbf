"""A clause as a row of noun phrases and of the words between them."""

from dataclasses import dataclass, replace
from itertools import takewhile

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.amounts import Date, Quantity
from yunhan.engine.lexical.frames import Argument, Phrase, Slot
from yunhan.engine.lexical.relatives import nominal_spans
from yunhan.engine.lexical.words import Part, Word

_PREDICATES = (Part.VERB, Part.ADJECTIVE)


@dataclass(frozen=True, slots=True)
class Relative:
    words: list[Word]
    phrase: Phrase  # the one that it describes


def chunk(words: list[Word]) -> tuple[list[Word | Argument], list[Relative]]:
    inside, starts = nominal_spans(words)
    embedded = {place for de, start in starts.items() for place in range(start, de + 1)}
    row: list[Word | Argument] = []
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
    return word.pos is Pos.TIME or word.kind == "time"


def _phrase_end(
    words: list[Word], inside: list[bool], embedded: set[int], starts: dict[int, int], start: int
) -> int:
    end = start + 1
    while end < len(words):
        before, word = words[end - 1], words[end]
        following = words[end + 1] if end + 1 < len(words) else None
        modifies = following is not None and following.part is Part.DE
        if not inside[end]:
            return end
        if (
            word.part is Part.DE
            or before.part is Part.DE
            or (end in embedded and end - 1 in embedded)
        ):
            end += 1
            continue
        has_noun = before.part is Part.NOUN or is_time(before)
        opens = word.part is Part.QUANTIFIER or word.pos is Pos.PRONOUN or word.kind == "which"
        rate = words[start].text == "每" and end - start == 2  # 每桶37美元
        opens = opens or (
            word.part is Part.AMOUNT and not modifies and not rate and not _labels(word, following)
        )
        if (has_noun and opens and word.text != "自己") or (
            is_time(word) and not modifies and before.part is not Part.QUANTIFIER
        ):
            return end
        # 她数学 and 妈妈下班路上 are a person and then a topic, unless 的 or a kinship binds them.
        if (
            before.person
            and word.part is Part.NOUN
            and not word.person
            and _stands_apart(words, inside, start, end)
        ):
            return end
        if is_time(before) and not (is_time(word) and modifies):
            return end
        if (
            end in starts.values()
            and before.pos in (Pos.PRONOUN, Pos.NAME)
            and word.part is Part.VERB
        ):
            return end
        end += 1
    return end


def _stands_apart(words: list[Word], inside: list[bool], start: int, place: int) -> bool:
    rest = [
        word
        for word, _ in takewhile(
            lambda each: each[1], zip(words[place:], inside[place:], strict=True)
        )
    ]
    after_verb = any(word.part in (Part.VERB, Part.PREPOSITION) for word in words[:start])
    verb_follows = any(
        word.part is Part.VERB and word.text not in ("是", "为")
        for word in words[place + len(rest) :]
    )
    compound = (
        words[place - 1].pos is Pos.NOUN and words[place - 1].dependency is Dependency.ATTRIBUTE
    )
    return (
        verb_follows
        and not after_verb
        and not compound
        and not any(word.person or word.part is Part.DE for word in rest)
    )


def _labels(word: Word, following: Word | None) -> bool:
    """Whether a number only tells which one is meant, as in 地铁10号线."""
    quantity = word.amount
    return (
        isinstance(quantity, Quantity) and quantity.unit in ("号", "班", "级") and bool(following)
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
            if phrase.quantifier and phrase.quantifier.kind == "this" and owner.part is Part.NOUN:
                phrase.quantifier = None  # in 这位导演的电影 it points at the director
        elif (
            word.part is Part.QUANTIFIER
            and own
            and not (phrase.quantifier and phrase.quantifier.kind != "this")
        ):
            phrase.quantifier = word
        elif (
            isinstance(word.amount, Quantity)
            and own
            and not phrase.count
            and not word.amount.ordinal
            and not _labels(word, following)
            and (word.amount.unit in ("%", "成") or not (following and following.part is Part.DE))
        ):
            phrase.count = word
        elif (
            word.content
            or word.kind == "which"
            or word.part in (Part.MODAL, Part.QUANTIFIER)
            or word.kind in ("or", "high", "before", "after")
        ):
            word.negated = negated and (
                word.part is not Part.NOUN or any(each.part is Part.DE for each in words[index:])
            )
            phrase.modifiers.append(word)
    if phrase.modifiers and words[-1].part is not Part.DE and words[-1] is not phrase.count:
        phrase.head = phrase.modifiers.pop()
    return phrase


def _append(row: list[Word | Argument], phrase: Phrase) -> None:
    """As an argument of its own, or as the next item of a list."""
    timed = phrase.head is not None and is_time(phrase.head)
    if row and isinstance(row[-1], Argument) and _sums_up(phrase, row[-1]):
        return
    joiner = row[-1] if len(row) > 1 else None
    previous = row[-2] if len(row) > 1 else None
    if not (
        isinstance(joiner, Word)
        and joiner.part is Part.COORDINATOR
        and isinstance(previous, Argument)
    ) or (timed != (previous.slot is Slot.TIME)):
        row.append(Argument([phrase], Slot.TIME if timed else Slot.OBJECT))
        return
    row.pop()
    previous.disjunctive = previous.disjunctive or joiner.kind == "or"
    first = previous.phrases[0]
    if (
        _has_de(phrase)
        and not any(map(_has_de, previous.phrases))
        and not (first.count or first.quantifier or phrase.count or phrase.quantifier)
    ):
        # In 张三和李四的孩子 the list may lie inside the phrase; read so, it proves the least.
        earlier = [word for each in previous.phrases for word in each.content]
        phrase.modifiers[:0] = earlier + [joiner] * (joiner.kind == "or")
        phrase.words[:0] = [word for each in previous.phrases for word in each.words] + [joiner]
        previous.phrases, previous.disjunctive = [phrase], False
    elif (
        _has_de(first)
        and not phrase.modifiers
        and not phrase.count
        and phrase.head
        and phrase.head.pos is not Pos.NAME
        and phrase.head.text not in wordlists.words("pronouns")
    ):
        de = max(word.start for word in first.words if word.part is Part.DE)
        previous.phrases.append(
            replace(phrase, modifiers=[m for m in first.modifiers if m.start < de])
        )
    else:
        previous.phrases.append(phrase)


def _sums_up(phrase: Phrase, listed: Argument) -> bool:
    """Whether it only counts what was just named, as in 高原、林峰两位同学 and 老板一个人."""
    quantity, size = phrase.quantity, len(listed.phrases)
    if (
        not quantity
        or any(each.count for each in listed.phrases)
        or not quantity.interval.low <= size <= quantity.interval.high
    ):
        return False
    people = all(each.head and each.head.person for each in listed.phrases)
    persons = phrase.head.person if phrase.head else quantity.unit == "人"
    return (people and persons and (size > 1 or phrase.spelling == "一个人")) or (
        size > 1 and phrase.quantifier is not None
    )


def _has_de(phrase: Phrase) -> bool:
    return any(word.part is Part.DE for word in phrase.words)
