"""Tokens into words: amounts become one word, and grammar that was glued to a word comes off it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Parse, Pos
from yunhan.engine.lexical import dates, quantities
from yunhan.engine.lexical.amounts import Date, Quantity
from yunhan.engine.lexical.grammar import FUNCTION_WORDS, VERB_WORDS
from yunhan.engine.lexical.words import Word

_GLUE = re.compile("(没有|那么|如果|一样|[、,没只比和都的了过]|(?<=.)[不被把是])")
_GLUE_POS = {"、": Pos.PUNCTUATION, ",": Pos.PUNCTUATION, "和": Pos.CONJUNCTION, "是": Pos.VERB}
_GLUE_POS |= dict.fromkeys("比被把", Pos.PREPOSITION) | dict.fromkeys("的了过", Pos.PARTICLE)
_FUSED = re.compile(
    "(并?不|并?没有?|尚?未|毫?无|很|太|最|更|挺|也|都|还|就|已|只|正|所|每|这|那|该)(.+)"
)
_ASPECT = re.compile("(.+)([了过着])")
_POTENTIAL = re.compile("(.{1,2})不([到了起动完懂见清住下上开出掉着]|[出起下上过进][来去])")
_ENGLISH = re.compile("[A-Za-z][A-Za-z0-9]*(?:[ '’-][A-Za-z0-9]+)+")
_PERIOD = re.compile(
    "[这上下本那每]个?(?:月|星期|礼拜|学期|季度|周末|周(?![围边])|赛季)|[这那]辈子|[这那]天(?![气空])|[上下]半[年场]"
)
_UNBROKEN = {
    "一样",
    *wordlists.words("comparatives", "less"),
    *(w for w in wordlists.words("false_negators") if len(w) > 2),
}
_NUMERIC = frozenset({Pos.NUMERAL, Pos.TIME, Pos.MEASURE, Pos.DETERMINER})
_PREDICATIVE = frozenset({Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB})


def pieces(parse: Parse) -> Iterator[str]:
    """Every word that `cut` may ask about."""
    for token in (each for whole in parse for each in (whole, *whole.parts)):
        yield token.word
        if len(token.word) > 1:
            yield from (token.word[:-1], token.word[-1])
        if fused := _FUSED.fullmatch(token.word):
            yield fused[2]


def cut(text: str, parse: Parse, knows: Callable[[str], bool]) -> list[Word]:
    words = [Word(t.word, t.start, t.pos, t.dependency, t.entity) for t in parse]
    for run in _ENGLISH.finditer(text):
        # We cannot read another language's grammar, so none of its words may be dropped.
        words = overlay(words, Word(run[0], run.start(), Pos.NAME))
    words = _with_amounts(text, words, knows)
    for period in _PERIOD.finditer(text):
        if not any(
            word.amount and word.start < period.end() and period.start() < word.end
            for word in words
        ) and any(w.start == period.start() for w in words):
            words = overlay(words, Word(period[0], period.start(), Pos.TIME))
    return _joined([piece for word in words for piece in _unglued(word, knows)])


def overlay(words: list[Word], new: Word) -> list[Word]:
    """The words with `new` in place of whatever it covers."""
    start, end = new.start, new.end
    before = [word for word in words if word.start < start]
    after = [word for word in words if word.end > end]
    if before and before[-1].end > start:
        before[-1] = replace(before[-1], text=before[-1].text[: start - before[-1].start])
    if after and after[0].start < end:
        rest = after[0].text[end - after[0].start :]
        after[0] = Word(rest, end, Pos.NOUN if after[0].pos in _NUMERIC else after[0].pos)
    return [*before, new, *after]


def _with_amounts(text: str, words: list[Word], knows: Callable[[str], bool]) -> list[Word]:
    owner = {place: word for word in words for place in range(word.start, word.end)}
    bounds = {len(text), *(word.start for word in words), *(word.end for word in words)}

    def numeric(number: int, end: int, amount: Quantity | Date) -> bool:
        """Whether these characters are a number here, and not part of 一起, 十分 or 张三."""
        first, last = owner.get(number), owner.get(end - 1)
        if (
            not first
            or not last
            or (
                first.pos is Pos.NAME
                and first.text[0].isascii()
                and len(first.text) > 1
                and not first.text[0].isdigit()
            )
        ):
            return False
        if text[number].isascii():
            return not first.text[0].isalpha() and not (first.end > end and knows(first.text))
        if first.text in FUNCTION_WORDS and first.end >= end:
            return False
        if isinstance(amount, Date):
            return first.pos is not Pos.NAME and (end in bounds or not knows(last.text))
        if last.pos is Pos.MEASURE and last.end == end and first.end == last.start:
            return first.pos is not Pos.NAME
        if first.pos in _NUMERIC:
            return first.end <= end or not knows(first.text) or first.pos is Pos.NUMERAL
        whole = number == first.start and end in bounds and first.pos is not Pos.NAME
        return whole and bool(amount.unit) and (first is not last or not knows(first.text))

    masked = text
    for start, end, date in dates.find(text):
        if numeric(start, end, date):
            words = overlay(words, Word(text[start:end], start, Pos.TIME, amount=date))
            masked = masked[:start] + "_" * (end - start) + masked[end:]
    for start, number, end, quantity in quantities.find(masked, bounds):
        if numeric(number, end, quantity):
            words = overlay(words, Word(text[start:end], start, Pos.NUMERAL, amount=quantity))
    return words


def _unglued(word: Word, knows: Callable[[str], bool]) -> Sequence[Word]:
    text = word.text
    if (
        len(text) == 1
        or word.amount
        or text in FUNCTION_WORDS
        or text in VERB_WORDS
        or text in _UNBROKEN
    ):
        return (word,)
    if text in wordlists.words("false_negators"):
        return (word,)
    if text in ("有人", "有权") and word.pos is not Pos.NOUN:
        return (
            (word,)
            if text in FUNCTION_WORDS
            else (Word("有", word.start, Pos.VERB), Word("人", word.start + 1, Pos.NOUN))
        )
    known = knows(text)
    if (fused := _FUSED.fullmatch(text)) and word.pos is not Pos.NAME:
        first, rest = fused.groups()
        negation = first[-1] in "不没有" and word.pos in _PREDICATIVE and len(text) < 5
        if (not known or negation) and (knows(rest) or rest in FUNCTION_WORDS or len(rest) == 1):
            pos = Pos.VERB if word.pos is Pos.ADVERB else word.pos
            pos = Pos.ADJECTIVE if first in "很太最更挺" else pos
            pos = Pos.NOUN if first[-1] in "没无" and rest in "人钱" else pos
            pointing = first in "每这那该"
            if pointing:
                pos = (
                    Pos.MEASURE
                    if rest in wordlists.words("measures") and rest != "人"
                    else Pos.NOUN
                )
            tail = Word(rest, word.start + len(first), pos, word.dependency)
            head = Word(first, word.start, Pos.DETERMINER if pointing else Pos.ADVERB)
            return (head, *_unglued(tail, knows))
    if word.pos is Pos.VERB and (potential := _POTENTIAL.fullmatch(text)):
        return _split(word, (potential[1], "不", potential[2]), Pos.VERB)
    if word.pos is Pos.VERB and (aspect := _ASPECT.fullmatch(text)):
        if not known or aspect[2] == "了" or aspect[1] in wordlists.words("verb_classes", "motion"):
            return _split(word, aspect.groups(), Pos.VERB)
    if not known and _GLUE.search(text):
        parts = [part for part in _GLUE.split(text) if part]
        # Inside a foreign name such as 努比亚, 比 is only a sound.
        if word.entity is not Entity.PERSON or any(
            part in ("、", ",", "没", "只", "那么", "如果") for part in parts
        ):
            return _split(word, parts, word.pos)
    return (word,)


def _split(word: Word, parts: Sequence[str], pos: Pos) -> list[Word]:
    words, start = [], word.start
    for part in parts:
        if _GLUE.fullmatch(part) or part in "不着被把是":
            words.append(Word(part, start, _GLUE_POS.get(part, Pos.ADVERB)))
        else:
            words.append(Word(part, start, pos, word.dependency, word.entity))
        start += len(part)
    return words


def _joined(words: list[Word]) -> list[Word]:
    """Function words and listed verbs that the segmenter cut up, such as 差 点儿 or 是 不 是."""
    joined: list[Word] = []
    for word in words:
        joined.append(word)
        for length in (3, 2):
            if len(joined) >= length:
                text = "".join([each.text for each in joined[-length:]])
                listed = text in FUNCTION_WORDS or text in VERB_WORDS or text in _UNBROKEN
                if (
                    listed
                    and (
                        (text in FUNCTION_WORDS and text[0] == "有")
                        or not any(each.pos is Pos.NOUN for each in joined[-length:])
                    )
                    and not any(each.amount for each in joined[-length:])
                ):
                    pos = Pos.VERB if text in VERB_WORDS else Pos.ADVERB
                    joined[-length:] = [Word(text, joined[-length].start, pos)]
                    break
    return joined
