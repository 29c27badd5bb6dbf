"""Finding where noun phrases reach: what stands before 的 belongs to the noun after it."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.signatures import SIGNATURES, signature_of
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_STATIVE_VERBS = wordlists.words("constructions", "stative_verbs")
_ONLY_RELATIVE = wordlists.words("constructions", "only_relative")
_NEGATIVE_VERBS = wordlists.words("constructions", "negative_verbs")
_COPULAS = wordlists.words("constructions", "copulas")
_ASPECT_MARKERS = wordlists.words("constructions", "aspect_markers")
_PREVERBAL = (Part.ADVERB, Part.NEGATOR, Part.MODAL, Part.DEGREE, Part.FILLER)
_NOUNS = (Part.NOUN, Part.AMOUNT)


def nominal_spans(words: list[Word]) -> tuple[list[bool], dict[int, int]]:
    """Which words are inside a noun phrase, and each relative clause's start by its 的."""
    inside = [_nominal(word) for word in words]
    relatives: dict[int, int] = {}
    last = max((i for i, word in enumerate(words) if word.part is not Part.FILLER), default=0)
    for index, word in enumerate(words):
        if word.part is Part.DE and 0 < index < last:
            start = _modifier_start(words, inside, index)
            if any(word.part in PREDICATES for word in words[start:index]):
                relatives[index] = start
            inside[start : index + 1] = [True] * (index + 1 - start)
            _take_head(words, inside, index + 1)
    for index in range(len(words) - 2, -1, -1):
        if not inside[index] and inside[index + 1] and _attributive(words, inside, index):
            inside[index] = True
    return inside, relatives


def _nominal(word: Word) -> bool:
    if word.part is Part.QUANTIFIER:
        return word.kind not in (Kind.FLOATING, Kind.ONLY)
    return word.part in _NOUNS or word.kind is Kind.WHICH or word.pos is Pos.MEASURE


def _predicates(words: list[Word], inside: list[bool], places: range) -> list[int]:
    return [
        i
        for i in places
        if not inside[i] and (words[i].part in PREDICATES or words[i].text in _NEGATIVE_VERBS)
    ]


def _modifier_start(words: list[Word], inside: list[bool], de: int) -> int:
    last = de - 1
    while last and words[last].part in (Part.FILLER, Part.LOCALISER):
        last -= 1
    if words[last].part is Part.VERB and not last:
        return last
    if words[last].part is Part.ADJECTIVE and not _completes_verb(words, last):
        while last and _qualifies_adjective(words[last - 1]):
            last -= 1
        return last
    if not (verbs := _predicates(words, inside, range(de))):
        return last
    verb = verbs[-1]
    while _completes_verb(words, verb):
        verb -= 1
    adjacent = verbs[-1] == last
    if not adjacent and not _heads_relative(words, inside, verb, de):
        return last
    return _clause_start(words, verb, with_subject=adjacent)


def _completes_verb(words: list[Word], place: int) -> bool:
    """The 干净 of 洗干净."""
    after_verb = place > 0 and words[place - 1].part is Part.VERB
    return after_verb and words[place].dependency is Dependency.COMPLEMENT


def _qualifies_adjective(word: Word) -> bool:
    return word.part in (Part.DEGREE, Part.ADVERB, Part.ADJECTIVE) or word.text == "不"


def _heads_relative(words: list[Word], inside: list[bool], verb: int, de: int) -> bool:
    """Whether 吃 in 吃午饭的人 describes the noun, rather than taking it as its object."""
    text = words[verb].text
    if text in _COPULAS or text == "不是":
        return False
    later = _predicates(words, inside, range(de + 2, len(words)))
    if words[verb].dependency is Dependency.ATTRIBUTE or (later and text in _ONLY_RELATIVE):
        needs_no_verb = words[-1].part is Part.LOCALISER or words[-1].amount
        return bool(later or needs_no_verb or _predicates(words, inside, range(verb)))
    opens_clause = all(word.part not in _NOUNS for word in words[:verb])
    if not (later and opens_clause) or text in SIGNATURES:
        return False
    main = later[0]
    aspect = main + 1 < len(words) and words[main + 1].part is Part.FILLER
    return aspect or not inside[main - 1] or words[main].text in _STATIVE_VERBS


def _clause_start(words: list[Word], verb: int, *, with_subject: bool) -> int:
    start = verb
    while start:
        before = words[start - 1]
        ends_main_verb = before.text in _ASPECT_MARKERS or before.text == "不是"
        if before.part in _PREVERBAL and not ends_main_verb:
            if before.part is Part.MODAL and start == 1 and before.kind is not Kind.ABLE:
                break
            start -= 1
            continue
        noun = start
        while noun and words[noun - 1].part in (Part.NOUN, Part.LOCALISER):
            noun -= 1
        if not _marked_within(words, noun, with_subject):
            return noun if with_subject else start
        start = noun - 1
    return start


def _marked_within(words: list[Word], noun: int, with_subject: bool) -> bool:
    """Whether a preposition before this noun belongs to the relative clause: 在北京工作的人."""
    marker = words[noun - 1]
    if (
        not noun
        or marker.part is not Part.PREPOSITION
        or marker.kind in (Kind.OBJECT, Kind.THAN, Kind.ABOUT)
    ):
        return False
    if noun > 1 and words[noun - 2].part is Part.VERB:
        return False
    return words[noun].pos is not Pos.PRONOUN or not with_subject or marker.kind is Kind.AGENT


def _take_head(words: list[Word], inside: list[bool], index: int) -> None:
    """After 的, a verb or adjective is the noun, as in 经济的发展, unless the clause needs it."""
    end = index
    while (
        end < len(words)
        and words[end].part in (*PREDICATES, Part.ADVERB)
        and words[end].text != "是"
    ):
        end += 1
    if end == index or (end < len(words) and words[end].part is Part.FILLER):
        return
    others = _predicates(words, inside, range(index)) + _predicates(
        words, inside, range(end, len(words))
    )
    if not others and words[end - 1].part is Part.ADJECTIVE and end == len(words):
        end -= 1
    elif not others and end - index > 1:
        end = index + 1
    elif not others:
        return
    for place in range(index, end):
        inside[place] = True


def _attributive(words: list[Word], inside: list[bool], index: int) -> bool:
    """Whether a word straight before a noun describes it."""
    word, noun = words[index], words[index + 1]
    if word.part in (Part.DEGREE, Part.NEGATOR):
        return noun.part is Part.ADJECTIVE and (word.part is Part.DEGREE or word.text == "不")
    if (
        word.part not in PREDICATES
        or noun.part not in (Part.NOUN, Part.ADJECTIVE)
        or noun.pos is Pos.PRONOUN
    ):
        return False
    others = len(_predicates(words, inside, range(len(words)))) > 1
    if word.part is Part.VERB:
        governed = index > 0 and signature_of(words[index - 1].text).denies  # 忘了关煤气
        attribute = word.dependency is Dependency.ATTRIBUTE and word.text not in SIGNATURES
        return others and attribute and not governed
    # With no other predicate, 他昨天突发心梗 needs this one.
    needed = not others and any(inside[:index]) and words[-1].amount is None
    return not needed or words[index - 1].part in (Part.DE, Part.AMOUNT, Part.FILLER)
