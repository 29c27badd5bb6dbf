"""Finding where noun phrases reach: what stands before 的 belongs to the noun after it."""

from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.grammar import SIGNATURES
from yunhan.engine.lexical.words import Part, Word

_PREDICATES = (Part.VERB, Part.ADJECTIVE)
_PREVERBAL = (Part.ADVERB, Part.NEGATOR, Part.MODAL, Part.DEGREE, Part.FILLER)
_ONLY_RELATIVE = ("用于", "关于", "有关", "来自")
_NOUNS = (Part.NOUN, Part.AMOUNT)


def nominal_spans(words: list[Word]) -> tuple[list[bool], dict[int, int]]:
    """Which words of a clause are inside a noun phrase, and each relative clause's start by its 的."""
    inside = [_nominal(word) for word in words]
    relatives: dict[int, int] = {}
    for index, word in enumerate(words):
        if (
            word.part is Part.DE
            and index
            and any(w.part is not Part.FILLER for w in words[index + 1 :])
        ):
            start = _modifier_start(words, inside, index)
            if any(word.part in _PREDICATES for word in words[start:index]):
                relatives[index] = start
            inside[start : index + 1] = [True] * (index + 1 - start)
            _take_head(words, inside, index + 1)
    for index in range(len(words) - 2, -1, -1):
        if not inside[index] and inside[index + 1] and _attributive(words, inside, index):
            inside[index] = True
    return inside, relatives


def _nominal(word: Word) -> bool:
    if word.part is Part.QUANTIFIER:
        return word.kind not in ("floating", "only")
    return word.part in _NOUNS or word.kind == "which" or word.pos is Pos.MEASURE


def _predicates(words: list[Word], inside: list[bool], places: range) -> list[int]:
    return [
        i
        for i in places
        if not inside[i] and (words[i].part in _PREDICATES or words[i].text in ("不是", "没有"))
    ]


def _modifier_start(words: list[Word], inside: list[bool], de: int) -> int:
    last = de - 1
    while last and words[last].part in (Part.FILLER, Part.LOCALISER):
        last -= 1
    if words[last].part is Part.VERB and not last and de + 1 < len(words):
        return last
    if words[last].part is Part.ADJECTIVE and not (
        last
        and words[last - 1].part is Part.VERB
        and words[last].dependency is Dependency.COMPLEMENT
    ):
        while (last and words[last - 1].part in (Part.DEGREE, Part.ADVERB, Part.ADJECTIVE)) or (
            last and words[last - 1].text == "不"
        ):
            last -= 1
        return last
    verbs = _predicates(words, inside, range(de))
    if not verbs:
        return last
    verb = verbs[-1]
    while (
        verb
        and words[verb - 1].part is Part.VERB
        and words[verb].dependency is Dependency.COMPLEMENT
    ):
        verb -= 1
    adjacent = verbs[-1] == last
    if not adjacent and not _heads_relative(words, inside, verb, de):
        return last
    return _clause_start(words, verb, with_subject=adjacent)


def _heads_relative(words: list[Word], inside: list[bool], verb: int, de: int) -> bool:
    """Whether 吃 in 吃午饭的人 describes the noun, rather than taking it as its object."""
    later = _predicates(words, inside, range(de + 2, len(words)))
    if words[verb].text in ("是", "不是", "为"):
        return False
    if words[verb].dependency is Dependency.ATTRIBUTE or (
        later and words[verb].text in _ONLY_RELATIVE
    ):
        return bool(
            later
            or _predicates(words, inside, range(verb))
            or words[-1].part is Part.LOCALISER
            or words[-1].amount
        )
    opens_clause = all(word.part not in _NOUNS for word in words[:verb])
    if not (later and opens_clause) or words[verb].text in SIGNATURES:
        return False
    main = later[0]
    aspect = main + 1 < len(words) and words[main + 1].part is Part.FILLER
    return aspect or not inside[main - 1] or words[main].text in ("是", "不是", "在")


def _clause_start(words: list[Word], verb: int, *, with_subject: bool) -> int:
    start = verb
    while start:
        before = words[start - 1]
        ends_main_verb = before.text in "了过着" or (before.text == "不是")
        if before.part in _PREVERBAL and not ends_main_verb:
            if before.part is Part.MODAL and start == 1 and before.kind != "able":
                break
            start -= 1
            continue
        noun = start
        while noun and words[noun - 1].part in (Part.NOUN, Part.LOCALISER):
            noun -= 1
        marker = words[noun - 1] if noun else None
        if (
            marker
            and marker.part is Part.PREPOSITION
            and marker.kind not in ("object", "than", "about")
        ):
            governed = noun > 1 and words[noun - 2].part is Part.VERB
            if not governed and (
                words[noun].pos is not Pos.PRONOUN or not with_subject or marker.kind == "agent"
            ):
                start = noun - 1
                continue
        return noun if with_subject else start
    return start


def _take_head(words: list[Word], inside: list[bool], index: int) -> None:
    """After 的, a verb or adjective is the noun, as in 经济的发展, unless the clause needs it."""
    end = index
    while (
        end < len(words)
        and words[end].part in (*_PREDICATES, Part.ADVERB)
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
    if noun.part not in (Part.NOUN, Part.ADJECTIVE) or noun.pos is Pos.PRONOUN:
        return False
    if word.part is Part.ADJECTIVE:
        # With no other predicate, 他昨天突发心梗 needs this one.
        return (
            len(_predicates(words, inside, range(len(words)))) > 1
            or not any(inside[:index])
            or words[-1].amount is not None
            or words[index - 1].part in (Part.DE, Part.AMOUNT, Part.FILLER)
        )
    others = len(_predicates(words, inside, range(len(words)))) > 1
    return (
        word.part is Part.VERB
        and word.dependency is Dependency.ATTRIBUTE
        and others
        and word.text not in SIGNATURES
    )
