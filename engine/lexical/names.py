"""Personal and place names, which the segmenter often breaks into characters."""

from collections.abc import Callable

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Entity, Pos
from yunhan.engine.lexical.grammar import FUNCTION_WORDS, VERB_WORDS
from yunhan.engine.lexical.words import Word

_SURNAMES = wordlists.words("surnames")
_PLACE_ENDINGS = tuple(wordlists.words("designators", "place"))
_EDGES = frozenset("、,;:。!?和与跟比只没不都也的") | {"没有", "一样", "如果", "那么"}
_LONGEST_ITEM = 12


def join_names(words: list[Word], knows: Callable[[str], bool]) -> list[Word]:
    """A short run between two edges of a noun phrase is one name if it looks like one."""
    joined: list[Word] = []
    index = 0
    while index < len(words):
        at_edge = not index or words[index - 1].text in _EDGES or words[index - 1].text in "过了"
        end = _end_of_run(words, index) if at_edge else index
        run = words[index:end]
        listed = "、" in (
            words[index - 1].text if index else "",
            words[end].text if end < len(words) else "",
        )
        if run and (entity := _kind_of_name(run, knows, listed)):
            text = "".join(word.text for word in run)
            if entity is Entity.PLACE:
                joined += _place_parts(run)
            else:
                joined.append(Word(text, run[0].start, Pos.NAME, Dependency.OTHER, entity))
            index = end
        else:
            joined.append(words[index])
            index += 1
    return joined


def is_place_name(word: Word) -> bool:
    return word.entity is Entity.PLACE or (
        word.pos is Pos.NAME and word.text.endswith(_PLACE_ENDINGS)
    )


def _end_of_run(words: list[Word], start: int) -> int:
    """Up to the next edge, or to a verb that its aspect marker gives away."""
    for end in range(start, min(start + _LONGEST_ITEM, len(words))):
        if words[end].text in _EDGES or words[end].amount:
            return start if words[end].amount else end
        if end + 1 < len(words) and words[end + 1].text in "过了":
            return end
    return len(words) if len(words) - start <= _LONGEST_ITEM else start


def _kind_of_name(run: list[Word], knows: Callable[[str], bool], listed: bool) -> Entity | None:
    text = "".join(word.text for word in run)
    if (
        len(text) < 2
        or not text.isalpha()
        or (len(run) == 1 and (knows(text) or text in FUNCTION_WORDS))
    ):
        return None
    divisions = sum(word.text.endswith(_PLACE_ENDINGS) for word in run)
    if divisions > 1 and text.endswith(_PLACE_ENDINGS) and run[0].text.endswith(_PLACE_ENDINGS):
        if all(word.pos is not Pos.PREPOSITION and word.text not in VERB_WORDS for word in run):
            return Entity.PLACE
    named = [word.pos is Pos.NAME or (len(word.text) > 1 and not knows(word.text)) for word in run]
    if len(run) > 1 and run[-1].pos in (Pos.ADJECTIVE, Pos.VERB, Pos.ADVERB) and not listed:
        # 张三来 and 比李四高 end in their predicate.
        if len(text) > 3 or named[0] or text[0] not in _SURNAMES:
            return None
    if (
        text[0] in _SURNAMES
        and len(text) <= 3
        and (any(named) or listed)
        and not is_place_name(run[0])
    ):
        grammatical = any(
            word.text in FUNCTION_WORDS or word.pos is Pos.PREPOSITION for word in run
        )
        return Entity.PERSON if listed or not grammatical else None
    foreign = all(each or len(word.text) == 1 for word, each in zip(run, named, strict=True))
    if foreign and len(text) <= 9 and any(word.entity is Entity.PERSON for word in run):
        plain = all(word.pos in (Pos.NAME, Pos.NOUN) for word in run)
        if listed or (plain and all(named)):
            return Entity.PERSON
    return None


def _place_parts(run: list[Word]) -> list[Word]:
    """An address, as one name for each division."""
    parts: list[Word] = []
    for word in run:
        if parts and not (parts[-1].text.endswith(_PLACE_ENDINGS) and len(word.text) > 1):
            parts[-1].text += word.text
        else:
            parts.append(Word(word.text, word.start, Pos.NAME, Dependency.OTHER, Entity.PLACE))
    return parts
