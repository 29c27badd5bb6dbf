"""Personal and place names, which the segmenter often breaks into characters."""

import re
from collections.abc import Callable
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Pos
from yunhan.engine.lexical.grammar import FUNCTION_WORDS, VERB_WORDS
from yunhan.engine.lexical.words import Word

_NAME_JOINERS = wordlists.words("constructions", "name_joiners")
_COMPLETION_MARKERS = wordlists.words("constructions", "completion_markers")
_CLAUSE_JOINERS = wordlists.words("constructions", "clause_joiners")
_AFTER_SUBJECTS = wordlists.words("constructions", "after_subjects")
_SURNAMES = wordlists.words("surnames")
_PLACE_ENDINGS = tuple(sorted(wordlists.words("designators", "place")))
_PLACE_FINALS = tuple({ending[-1] for ending in _PLACE_ENDINGS})
_DIVISION = re.compile("(.{2,}?(?:自治[区州]|地区|[省市盟]))(.{2,})")
_LONGEST = 12  # words in one name
_LONGEST_PERSON = 9  # characters

Knows = Callable[[str], bool]
_PAUSES = frozenset(",。")
_STOPS = frozenset(",;:。!?")
_EDGES = _NAME_JOINERS | _AFTER_SUBJECTS | _CLAUSE_JOINERS | _STOPS | {"的"}
_INSIDE_CLAUSE = _AFTER_SUBJECTS | _COMPLETION_MARKERS | {"的"}
_STOCK_NAMES = wordlists.words("stock_names")
_PRONOUNS = wordlists.words("pronouns")
_FAMILIAR = wordlists.words("word_formation", "familiar_prefixes")
_TITLES = wordlists.words("designators", "person")


def join_names(words: list[Word], knows: Knows) -> list[Word]:
    """A short run between two edges of a noun phrase is one name, if it looks like one."""
    words = _freed_predicates(words, knows)
    joined: list[Word] = []
    index = 0
    while index < len(words):
        before = words[index - 1].text if index else "。"
        end = (
            _end_of_run(words, index)
            if before in _EDGES or before in _COMPLETION_MARKERS
            else index
        )
        run, after = words[index:end], words[end].text if end < len(words) else "。"
        listed = "、" in (before, after) or (
            before in _NAME_JOINERS and bool(joined[-2:-1]) and joined[-2].pos is Pos.NAME
        )
        # Only a noun phrase can stand between the start of a clause and what leads a predicate.
        subject = before not in _INSIDE_CLAUSE and after not in _STOPS and after != "的"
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


def is_familiar(word: Word) -> bool:
    """小李, 老周 and 张三, which a dictionary may know without knowing them for people."""
    prefix, rest = word.text[:1], word.text[1:]
    return word.text in _STOCK_NAMES or (
        word.pos is Pos.NAME and prefix in _FAMILIAR and rest in _SURNAMES
    )


def is_place_name(word: Word) -> bool:
    return word.entity is Entity.PLACE or (
        word.pos is Pos.NAME and word.text.endswith(_PLACE_ENDINGS)
    )


def _freed_predicates(words: list[Word], knows: Knows) -> list[Word]:
    """A one-character predicate glued to a name: the 来 of 珍来过, the 胖 of 比范媛胖."""
    freed: list[Word] = []
    comparing = False
    for index, word in enumerate(words):
        after = words[index + 1].text if index + 1 < len(words) else "。"
        if not (comparing or word.text == "比" or after in _COMPLETION_MARKERS):
            freed.append(word)
            continue
        last = word.text[-1]
        verb = after == "过" and last in wordlists.words("verb_classes", "motion")
        # A name that opens its clause is not followed by 了: 李强娶了.
        opens = not index or words[index - 1].text in _STOPS
        verb = verb or (after == "了" and opens and word.pos is Pos.NAME and len(word.text) > 2)
        adjective = (
            comparing and after in _PAUSES and last in wordlists.words("scales", "adjective")
        )
        comparing = word.text == "比" or (comparing and word.text not in _PAUSES)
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
        if words[end].text in _EDGES or (
            end + 1 < len(words) and words[end + 1].text in _COMPLETION_MARKERS
        ):
            return end
    return len(words) if len(words) - start <= _LONGEST else start


def _is_address(run: list[Word]) -> bool:
    if not run[-1].text.endswith(_PLACE_FINALS):
        return False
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
    if not _may_be_name(text, knows) or any(_is_phrase_alone(word, knows) for word in run):
        return False
    predicated = not certain and run[-1].pos in (Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB)
    if len(run) > 1 and (predicated or _is_grammar(run[-1])):
        return False  # 张三来 and 比李四高 end in their predicate
    nameless = [
        w for w in run if w.pos is not Pos.NAME and (len(w.text) == 1 or _is_common(w, knows))
    ]
    spelt_out = certain and len(run) == len(text) and text[0] in _SURNAMES  # 王 小 二
    if len(nameless) == len(run) and not spelt_out:
        return False
    if text[0] in _SURNAMES and len(text) <= 3:
        if run[-1].text in _TITLES or is_place_name(run[0]):
            return False
        return certain or not nameless or len(run[0].text) == 1
    if all(word.pos is not Pos.NAME for word in run):
        return False
    if any(len(w.text) > 1 and _is_common(w, knows) for w in run) or any(
        map(_is_grammar, nameless)
    ):
        return False
    return (certain or not nameless) and all(w.entity in (None, Entity.PERSON) for w in run)


def _may_be_name(text: str, knows: Knows) -> bool:
    shaped = 2 <= len(text) <= _LONGEST_PERSON and text.isalpha() and not text.isascii()
    return shaped and not (text.endswith(_PLACE_ENDINGS) or text in FUNCTION_WORDS or knows(text))


def _is_phrase_alone(word: Word, knows: Knows) -> bool:
    if word.text in _STOCK_NAMES or word.text in _PRONOUNS:
        return True
    return word.pos in (Pos.PRONOUN, Pos.TIME) and knows(word.text)


def _is_common(word: Word, knows: Knows) -> bool:
    return word.text in FUNCTION_WORDS or knows(word.text)


def _is_grammar(word: Word) -> bool:
    return word.text in FUNCTION_WORDS or word.text in VERB_WORDS or word.pos is Pos.PREPOSITION
