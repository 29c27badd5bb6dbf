"""Giving each word its part, from the word lists and from its neighbours."""

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.correlatives import pair_up
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.signatures import SIGNATURES, signature_of
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_PREDICATE_ENDINGS = wordlists.words("word_formation", "predicate_endings")
_DEMONSTRATIVES = wordlists.words("constructions", "demonstratives")
_COVERBS = wordlists.words("ambiguous_words", "coverbs")
_ALWAYS_PREPOSITIONS = wordlists.words("ambiguous_words", "always_prepositions")
_ALWAYS_LOCALISERS = wordlists.words("ambiguous_words", "always_localisers")
_ALSO_VERBS = wordlists.words("ambiguous_words", "also_verbs")
_ALSO_NOUNS = wordlists.words("ambiguous_words", "also_nouns")
_ALSO_FLOATING = wordlists.words("ambiguous_words", "also_floating")
_ALSO_DEGREES = wordlists.words("ambiguous_words", "also_degrees")
_FINAL_NOUNS = wordlists.words("ambiguous_words", "final_nouns")
_ALSO_ADJECTIVES = wordlists.words("ambiguous_words", "also_adjectives")
_RESULTS = wordlists.words("verb_classes", "result") | wordlists.words(
    "word_formation", "result_endings"
)
_SO = wordlists.words("ambiguous_words", "denied_degrees")
_AFTER_VERBS = wordlists.words("constructions", "after_verbs")
# A word in several lists takes the last of them, unless `_revised` finds otherwise.
_LISTS = {
    "degrees": Part.DEGREE,
    "modals": Part.MODAL,
    "quantifiers": Part.QUANTIFIER,
    "connectives": Part.CONNECTIVE,
    "questions": Part.QUESTION,
    "fillers": Part.FILLER,
    "negators": Part.NEGATOR,
}
FUNCTION_WORDS = {
    word: (Part.COORDINATOR if kind in (Kind.AND, Kind.OR) else part, Kind(kind))
    for name, part in _LISTS.items()
    for word, kind in wordlists.kinds(name).items()
    if kind != "utterly"
}
FUNCTION_WORDS |= dict.fromkeys(",;:。!…—", (Part.BREAK, Kind.NONE))
FUNCTION_WORDS |= dict.fromkeys(".\"'“”‘’《》〈〉()【】[]~", (Part.FILLER, Kind.MARK))
FUNCTION_WORDS["的"] = Part.DE, Kind.NONE
VERB_WORDS = frozenset(SIGNATURES) | wordlists.words("verb_classes")

_PREPOSITIONS = {word: Kind(kind) for word, kind in wordlists.kinds("prepositions").items()}
_LOCALISERS = {word: Kind(kind) for word, kind in wordlists.kinds("localisers").items()}
_MEASURES = wordlists.words("measures", "bare", "other") - {"人"}
_TIME_WORDS = wordlists.words("time_words")
_CONTENT = {
    Pos.CONJUNCTION: Part.ADVERB,
    Pos.VERB: Part.VERB,
    Pos.ADJECTIVE: Part.ADJECTIVE,
    Pos.ADVERB: Part.ADVERB,
}
_NOMINAL = (Part.NOUN, Part.AMOUNT)
_EDGE = Word("", 0, Pos.PUNCTUATION, part=Part.BREAK)
_UTTERLY = wordlists.words("degrees", "utterly")
_SCALES = wordlists.words("scales", "adjective")
_REVISABLE = frozenset({*FUNCTION_WORDS, *_MEASURES, *_UTTERLY})
_VERB: tuple[Part, Kind] = Part.VERB, Kind.NONE


def assign_parts(words: list[Word]) -> None:
    for word in words:
        word.part, word.kind = _listed(word)
    pair_up(words)
    # From the right, because what a word does depends on whether a predicate follows it.
    predicate_follows = False
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        before = words[index - 1] if index else _EDGE
        after = words[index + 1] if index + 1 < len(words) else _EDGE
        if word.part is not Part.BREAK and (
            revised := _revised(word, before, after, predicate_follows)
        ):
            word.part, word.kind = revised
        if word.part is Part.BREAK:
            predicate_follows = False
        elif word.part in PREDICATES:
            predicate_follows |= after.part is not Part.DE or _ends_clause(words, index + 2)
        elif word.part is Part.NEGATOR and word.text[-1] in _PREDICATE_ENDINGS:
            predicate_follows = True


def _ends_clause(words: list[Word], index: int) -> bool:
    return index >= len(words) or words[index].part in (Part.BREAK, Part.FILLER, Part.QUESTION)


def _listed(word: Word) -> tuple[Part, Kind]:
    text, pos = word.text, word.pos
    if word.amount:
        return Part.AMOUNT, Kind.NONE
    prepositional = pos is Pos.PREPOSITION or text in _ALWAYS_PREPOSITIONS
    if prepositional and text in _PREPOSITIONS and text not in FUNCTION_WORDS:
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if text in _LOCALISERS and (pos is Pos.LOCALISER or text in _ALWAYS_LOCALISERS):
        return Part.LOCALISER, _LOCALISERS[text]
    if text in FUNCTION_WORDS and not (pos in (Pos.NOUN, Pos.NAME) and text in _ALSO_NOUNS):
        return FUNCTION_WORDS[text]
    if text in VERB_WORDS and pos in (Pos.ADVERB, Pos.PARTICLE, Pos.PREPOSITION, Pos.ADJECTIVE):
        return _VERB
    if text in _TIME_WORDS and (pos is not Pos.VERB or text[-1] in _LOCALISERS):
        return Part.NOUN, Kind.TIME
    if pos is Pos.PREPOSITION:
        return Part.PREPOSITION, Kind.NONE
    return _CONTENT.get(pos, Part.NOUN), Kind.NONE


def _revised(
    word: Word, before: Word, after: Word, predicate_follows: bool
) -> tuple[Part, Kind] | None:
    """The part that its neighbours give a word, where that is not the listed one."""
    text = word.text
    ordinary = len(text) > 1 and text not in _REVISABLE and word.part is not Part.PREPOSITION
    if ordinary and word.pos is not Pos.MEASURE and before.text not in SIGNATURES:
        return None
    if revised := _as_preposition(word, before, after, predicate_follows):
        return revised
    if word.pos is Pos.MEASURE or (text in _MEASURES and before.text in _DEMONSTRATIVES):
        article = text == "个" or (
            before.text == "了" and after.part in (Part.NOUN, Part.ADJECTIVE)
        )
        pointed_at = before.part in (Part.QUANTIFIER, Part.QUESTION) or article
        return (Part.FILLER, Kind.PLAIN) if pointed_at and text in _MEASURES else None
    if revised := _as_other_function(word, before, after):
        return revised
    return _as_content(word, before, after, predicate_follows)


def _as_other_function(word: Word, before: Word, after: Word) -> tuple[Part, Kind] | None:
    text = word.text
    if text == "得" and (before.part in PREDICATES or word.pos is Pos.PARTICLE):
        return Part.FILLER, Kind.MANNER
    if text == "只" and before.text == "了" and after.part is Part.NOUN:
        return Part.FILLER, Kind.PLAIN  # 买了只鸡
    if text in _SO and before.part is Part.NEGATOR and after.part in PREDICATES:
        return Part.DEGREE, Kind.HIGH  # 没那么好 may still be 好
    if text in _UTTERLY and after.part is Part.NEGATOR:
        return Part.FILLER, Kind.PLAIN
    if text == "可" and before.part is Part.BREAK and after.part in (*_NOMINAL, Part.QUANTIFIER):
        return Part.CONNECTIVE, Kind.BUT
    if text == "该" and word.pos is Pos.VERB and after.part in (Part.VERB, Part.PREPOSITION):
        return Part.MODAL, Kind.NECESSARY
    if text in _ALSO_FLOATING:
        before_noun = after.part in (*_NOMINAL, Part.DE) or after.pos is Pos.MEASURE
        return None if before_noun else (Part.QUANTIFIER, Kind.FLOATING)
    if text in _ALSO_DEGREES and after.part is Part.ADJECTIVE:
        return Part.DEGREE, Kind.LOW
    if text == "还是" and (after.text == "说" or (before.part is Part.BREAK and before.text)):
        return Part.QUESTION, Kind.WHETHER
    if (
        text in ("不", "没")
        and before.text == after.text
        and before.part in (*PREDICATES, Part.MODAL)
    ):
        return Part.QUESTION, Kind.WHETHER  # 去不去
    if text == "." and after.pos is not Pos.NUMERAL:
        return Part.BREAK, Kind.NONE
    return None


def _as_content(
    word: Word, before: Word, after: Word, predicate_follows: bool
) -> tuple[Part, Kind] | None:
    text, part = word.text, word.part
    said_of = after.part in (Part.BREAK, Part.DE) and before.part is not Part.BREAK
    if text in _ALSO_ADJECTIVES and said_of:
        return (Part.NOUN if before.text[-1:] in ("有", "无") else Part.ADJECTIVE), Kind.NONE
    if text == "最后" and after.quantity:
        return Part.ADJECTIVE, Kind.NONE
    if after.part is Part.BREAK or after.text == "了":
        if text in _FINAL_NOUNS and after.text != "了" and before.part in _NOMINAL:
            return (Part.NOUN, Kind.NONE) if before.pos is not Pos.PRONOUN else None
        if part is Part.ADVERB and text in _SCALES:
            return Part.ADJECTIVE, Kind.NONE
        if part is Part.NOUN and signature_of(before.text).denies and _may_be_verb(text):
            return _VERB  # 忘了关门
    if text == "同" and after.quantity and after.quantity.article:
        return Part.ADJECTIVE, Kind.NONE  # 同一本书
    if text == "请" and after.part is Part.NOUN and before.part is Part.NOUN:
        return _VERB
    guessing = word.kind in (Kind.POSSIBLE, Kind.REPORTED, Kind.LIKE)
    if part is Part.MODAL and word.pos is Pos.VERB and not guessing:
        return None if predicate_follows else _VERB  # 他会英语
    if text == "全" and after.part in (Part.NOUN, Part.DE):
        return Part.NOUN, Kind.NONE
    if text == "真" and after.part in (Part.NOUN, Part.DE):
        return Part.ADJECTIVE, Kind.NONE
    if text in _ALSO_VERBS and word.pos is Pos.VERB and before.part not in PREDICATES:
        return _VERB
    if text == "只要" and not predicate_follows:
        return _VERB
    return None


def _may_be_verb(text: str) -> bool:
    return dictionary.tag(text).startswith("v") or dictionary.tag(text[0]) == "v"


def _as_preposition(
    word: Word, before: Word, after: Word, predicate_follows: bool
) -> tuple[Part, Kind] | None:
    """Most prepositions are also verbs: they are prepositions beside another predicate."""
    text = word.text
    noun_follows = after.part in (*_NOMINAL, Part.QUANTIFIER, Part.ADJECTIVE)
    if before.part in PREDICATES and text in _AFTER_VERBS and after.part is not Part.BREAK:
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if (
        text == "给"
        and before.part is Part.NOUN
        and after.part is Part.VERB
        and after.text[-1] in _RESULTS
    ):
        return Part.FILLER, Kind.PLAIN  # 叫保安给逮住了
    if text == "离" and predicate_follows:
        return Part.PREPOSITION, Kind.SOURCE
    if text == "在" and after.part in (Part.VERB, Part.ADVERB):
        return Part.FILLER, Kind.ONGOING
    if text == "将" and noun_follows and after.pos is not Pos.TIME:
        return Part.PREPOSITION, Kind.OBJECT
    if word.part is Part.VERB and text in _COVERBS and predicate_follows and noun_follows:
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if word.part is Part.PREPOSITION and not predicate_follows and text != "比":
        return _VERB
    return None
