"""Personal and place names, which the segmenter often breaks into characters."""

import re
from collections.abc import Callable
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical.grammar import FUNCTION_WORDS, VERB_WORDS
from yunhan.engine.lexical.words import Word

_SURNAMES = wordlists.words("surnames")
_PLACE_ENDINGS = tuple(sorted(wordlists.words("designators", "place")))
_DIVISION = re.compile("(.{2,}?(?:自治[区州]|地区|[省市盟]))(.{2,})")
_JOINERS = ("、", "和", "与", "跟")
_BEFORE_PREDICATE = ("只", "没", "没有", "不", "都", "也", "比", "一样")
_EDGES = frozenset({*_JOINERS, *_BEFORE_PREDICATE, *",;:。!?的", "如果", "那么"})
_ASPECTS = ("过", "了")
_LONGEST = 12  # words in one name
_LONGEST_PERSON = 9  # characters

Knows = Callable[[str], bool]


def join_names(words: list[Word], knows: Knows) -> list[Word]:
    """A short run between two edges of a noun phrase is one name, if it looks like one."""
    words = _freed_predicates(words, knows)
    joined: list[Word] = []
    index = 0
    while index < len(words):
        before = words[index - 1].text if index else "。"
        end = _end_of_run(words, index) if before in _EDGES or before in _ASPECTS else index
        run, after = words[index:end], words[end].text if end < len(words) else "。"
        listed = "、" in (before, after) or (
            before in _JOINERS and bool(joined[-2:-1]) and joined[-2].pos is Pos.NAME
        )
        # Only a noun phrase can stand between the start of a clause and what leads a predicate.
        subject = before not in (*_BEFORE_PREDICATE, *_ASPECTS, "的") and after not in ",;:。!?的"
        if run and _is_address(run):
            joined += _divisions(run)
        elif run and _is_person(run, knows, certain=listed or subject):
            text = "".join(word.text for word in run)
            joined.append(Word(text, run[0].start, Pos.NAME, entity=Entity.PERSON))
        else:
            joined.append(words[index])
            end = index + 1
        index = end
    return joined


def is_place_name(word: Word) -> bool:
    return word.entity is Entity.PLACE or (
        word.pos is Pos.NAME and word.text.endswith(_PLACE_ENDINGS)
    )


def _freed_predicates(words: list[Word], knows: Knows) -> list[Word]:
    """A one-character predicate that was glued to a name: the 来 of 珍来过 and the 胖 of 比范媛胖."""
    freed: list[Word] = []
    comparing = False
    for index, word in enumerate(words):
        after = words[index + 1].text if index + 1 < len(words) else "。"
        last = word.text[-1]
        verb = after == "过" and last in wordlists.words("verb_classes", "motion")
        adjective = comparing and after in ",。" and last in wordlists.words("scales", "adjective")
        comparing = word.text == "比" or (comparing and word.text not in ",。")
        pos = Pos.VERB if verb else Pos.ADJECTIVE
        if not (verb or adjective) or word.amount or (len(word.text) > 1 and knows(word.text)):
            freed.append(word)
        elif len(word.text) == 1:
            freed.append(replace(word, pos=pos, entity=None))
        else:
            freed += (
                replace(word, text=word.text[:-1], pos=Pos.NAME),
                Word(last, word.end - 1, pos),
            )
    return freed


def _end_of_run(words: list[Word], start: int) -> int:
    """Up to the next edge, or to a verb that its aspect marker gives away."""
    for end in range(start, min(start + _LONGEST, len(words))):
        if words[end].amount:
            return start
        if words[end].text in _EDGES or (end + 1 < len(words) and words[end + 1].text in _ASPECTS):
            return end
    return len(words) if len(words) - start <= _LONGEST else start


def _is_address(run: list[Word]) -> bool:
    text = "".join(word.text for word in run)
    named = (
        run[0].pos is Pos.NAME
        or run[0].entity is Entity.PLACE
        or (len(run[0].text) > 2 and run[0].text.endswith(_PLACE_ENDINGS))
    )
    verbal = any(word.pos is Pos.PREPOSITION or word.text in VERB_WORDS for word in run)
    return (
        named and not verbal and text.endswith(_PLACE_ENDINGS) and bool(_DIVISION.fullmatch(text))
    )


def _divisions(run: list[Word]) -> list[Word]:
    """An address, as one name for each division."""
    text, start, parts = "".join(word.text for word in run), run[0].start, []
    while text:
        name, text = split.groups() if (split := _DIVISION.fullmatch(text)) else (text, "")
        parts.append(Word(name, start, Pos.NAME, entity=Entity.PLACE))
        start += len(name)
    return parts


def _is_person(run: list[Word], knows: Knows, *, certain: bool) -> bool:
    """`certain` says that the run is a noun phrase, however it was tagged."""
    text = "".join(word.text for word in run)
    if (
        not (2 <= len(text) <= _LONGEST_PERSON and text.isalpha())
        or text.isascii()
        or text.endswith(_PLACE_ENDINGS)
    ):
        return False
    if any(word.text in wordlists.words("stock_names") for word in run):
        return False
    if (
        knows(text)
        or text in FUNCTION_WORDS
        or any(
            (w.pos in (Pos.PRONOUN, Pos.TIME) and knows(w.text))
            or w.text in wordlists.words("pronouns")
            for w in run
        )
    ):
        return False
    if not certain and len(run) > 1 and run[-1].pos in (Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB):
        return False  # 张三来 and 比李四高 end in their predicate
    nameless = [
        w
        for w in run
        if w.pos is not Pos.NAME and (len(w.text) == 1 or knows(w.text) or w.text in FUNCTION_WORDS)
    ]
    trailing_grammar = len(run) > 1 and (
        run[-1].text in FUNCTION_WORDS
        or run[-1].text in VERB_WORDS
        or run[-1].pos is Pos.PREPOSITION
    )
    if trailing_grammar or (
        len(nameless) == len(run)
        and not (
            certain and len(run) > 1 and all(len(w.text) == 1 for w in run) and text[0] in _SURNAMES
        )
    ):
        return False
    if text[0] in _SURNAMES and len(text) <= 3:
        titled = run[-1].text in wordlists.words("designators", "person")
        return (
            not titled
            and not is_place_name(run[0])
            and (certain or not nameless or len(run[0].text) == 1)
        )
    ordinary = any(
        len(word.text) > 1 and (knows(word.text) or word.text in FUNCTION_WORDS) for word in run
    )
    grammar = any(
        word.text in FUNCTION_WORDS or word.text in VERB_WORDS or word.pos is Pos.PREPOSITION
        for word in nameless
    )
    named = any(word.pos is Pos.NAME for word in run)
    return (
        named
        and not ordinary
        and not grammar
        and (certain or not nameless)
        and all(w.entity in (None, Entity.PERSON) for w in run)
    ) or (named and len(run) == 1 and certain and not run[0].entity)
