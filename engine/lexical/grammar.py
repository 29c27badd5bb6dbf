"""Giving each word its part, from the word lists and from its neighbours."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.segmentation import dictionary_tag
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.words import Part, Word

# A word in several lists takes the last of them, unless `_reconsider` finds otherwise.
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
    word: (Part.COORDINATOR if kind in ("and", "or") else part, kind)
    for name, part in _LISTS.items()
    for word, kind in wordlists.kinds(name).items()
}
FUNCTION_WORDS = {word: each for word, each in FUNCTION_WORDS.items() if each[1] != "utterly"}
FUNCTION_WORDS |= dict.fromkeys(",;:。!…—", (Part.BREAK, ""))
FUNCTION_WORDS |= dict.fromkeys(".\"'“”‘’《》〈〉()【】[]~", (Part.FILLER, "mark"))
FUNCTION_WORDS["的"] = Part.DE, ""
SIGNATURES = wordlists.kinds("implicatives")
AFTER_VERBS = ("在", "于", "到", "至", "给", "向", "往", "自")
VERB_WORDS = frozenset(SIGNATURES) | wordlists.words("verb_classes")

_PREPOSITIONS = wordlists.kinds("prepositions")
_LOCALISERS = wordlists.kinds("localisers")
_MEASURES = wordlists.words("measures", "bare", "other") - {"人"}
_TIME_WORDS = wordlists.words("time_words")
_ALWAYS_PREPOSITIONS = ("把", "被", "在", "于", "比")
_ALWAYS_LOCALISERS = ("时候", "期间", "时", "里")
_ALSO_NOUNS = (
    "会",
    "地",
    "本",
    "所",
    "正",
    "全",
    "部分",
    "可能",
    "需要",
    "传说",
    "结果",
    "应",
    "莫",
    "曾",
    "尚",
    "万一",
    "因",
)
_COVERBS = ("给", "向", "从", "对", "朝", "替", "用", "由", "往")
_CONTENT = {
    Pos.CONJUNCTION: Part.ADVERB,
    Pos.VERB: Part.VERB,
    Pos.ADJECTIVE: Part.ADJECTIVE,
    Pos.ADVERB: Part.ADVERB,
}
_PREDICATES = (Part.VERB, Part.ADJECTIVE)
_NOMINAL = (Part.NOUN, Part.AMOUNT)
_EDGE = Word("", 0, Pos.PUNCTUATION, part=Part.BREAK)


def assign_parts(words: list[Word]) -> None:
    for word in words:
        word.part, word.kind = _listed(word)
    # From the right, because what a word does depends on whether a predicate follows it.
    predicate_follows = False
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        before = words[index - 1] if index else _EDGE
        after = words[index + 1] if index + 1 < len(words) else _EDGE
        if revised := _as_preposition(word, before, after, predicate_follows) or _reconsidered(
            word, before, after, predicate_follows
        ):
            word.part, word.kind = revised
        if word.part is Part.BREAK:
            predicate_follows = False
        elif word.part in _PREDICATES:
            predicate_follows |= after.part is not Part.DE or _ends_clause(words, index + 2)
        elif word.part is Part.NEGATOR and word.text[-1] in "没有是":
            predicate_follows = True


def _ends_clause(words: list[Word], index: int) -> bool:
    return index >= len(words) or words[index].part in (Part.BREAK, Part.FILLER, Part.QUESTION)


def _listed(word: Word) -> tuple[Part, str]:
    text, pos = word.text, word.pos
    if word.amount:
        return Part.AMOUNT, ""
    if (
        text in _PREPOSITIONS
        and text not in FUNCTION_WORDS
        and (pos is Pos.PREPOSITION or text in _ALWAYS_PREPOSITIONS)
    ):
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if text in _LOCALISERS and (pos is Pos.LOCALISER or text in _ALWAYS_LOCALISERS):
        return Part.LOCALISER, _LOCALISERS[text]
    if text in FUNCTION_WORDS and not (pos in (Pos.NOUN, Pos.NAME) and text in _ALSO_NOUNS):
        return FUNCTION_WORDS[text]
    if text in VERB_WORDS and pos in (Pos.ADVERB, Pos.PARTICLE, Pos.PREPOSITION, Pos.ADJECTIVE):
        return Part.VERB, ""
    if text in _TIME_WORDS and pos is not Pos.VERB:
        return Part.NOUN, "time"
    if pos is Pos.PREPOSITION:
        return Part.PREPOSITION, text
    return _CONTENT.get(pos, Part.NOUN), ""


def _as_preposition(
    word: Word, before: Word, after: Word, predicate_follows: bool
) -> tuple[Part, str] | None:
    """Most prepositions are also verbs: they are prepositions beside another predicate."""
    text = word.text
    noun_follows = after.part in (*_NOMINAL, Part.QUANTIFIER, Part.ADJECTIVE)
    if before.part in _PREDICATES and text in AFTER_VERBS and after.part is not Part.BREAK:
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if text == "离" and predicate_follows:
        return Part.PREPOSITION, "source"
    if text == "在" and after.part in (Part.VERB, Part.ADVERB):
        return Part.FILLER, "ongoing"
    if text == "将" and noun_follows and after.pos is not Pos.TIME:
        return Part.PREPOSITION, "object"
    if word.part is Part.VERB and text in _COVERBS and predicate_follows and noun_follows:
        return Part.PREPOSITION, _PREPOSITIONS[text]
    if word.part is Part.PREPOSITION and not predicate_follows and text != "比":
        return Part.VERB, ""
    return None


def _reconsidered(
    word: Word, before: Word, after: Word, predicate_follows: bool
) -> tuple[Part, str] | None:
    text, part = word.text, word.part
    if word.pos is Pos.MEASURE or (text in _MEASURES and before.text in ("这", "那", "每")):
        pointed_at = before.part in (Part.QUANTIFIER, Part.QUESTION) or text == "个"
        return (Part.FILLER, "plain") if pointed_at and text in _MEASURES else None
    if text == "得" and (before.part in _PREDICATES or word.pos is Pos.PARTICLE):
        return Part.FILLER, "manner"
    if after.part is Part.NEGATOR and text in wordlists.words("degrees", "utterly"):
        return Part.FILLER, "plain"
    ends_clause = after.part is Part.BREAK or after.text == "了"
    if part is Part.ADVERB and ends_clause and text in wordlists.words("scales", "adjective"):
        return Part.ADJECTIVE, ""
    if (
        part is Part.NOUN
        and ends_clause
        and SIGNATURES.get(before.text, "+")[0] == "-"
        and "v" in (dictionary_tag(text)[:1], dictionary_tag(text[0]))
    ):
        return Part.VERB, ""
    if text == "可" and before.part is Part.BREAK and after.part in (*_NOMINAL, Part.QUANTIFIER):
        return Part.CONNECTIVE, "but"
    if text == "该" and word.pos is Pos.VERB and after.part in (Part.VERB, Part.PREPOSITION):
        return Part.MODAL, "necessary"
    if text == "请" and after.part is Part.NOUN and before.part is Part.NOUN:
        return Part.VERB, ""
    if (
        part is Part.MODAL
        and word.pos is Pos.VERB
        and word.kind not in ("possible", "reported", "like")
    ):
        return None if predicate_follows else (Part.VERB, "")
    if (
        text in ("全部", "全", "各")
        and after.part not in (*_NOMINAL, Part.DE)
        and after.pos is not Pos.MEASURE
    ):
        return Part.QUANTIFIER, "floating"
    if text in ("全", "真") and after.part in (Part.NOUN, Part.DE):
        return (Part.NOUN if text == "全" else Part.ADJECTIVE), ""
    if text in ("有些", "有点") and after.part is Part.ADJECTIVE:
        return Part.DEGREE, "low"
    if (text == "还是" and word.pos is Pos.CONJUNCTION) or (text == "还是" and after.text == "说"):
        return Part.QUESTION, "whether"
    if text == "不" and before.text == after.text and before.part in (*_PREDICATES, Part.MODAL):
        return Part.QUESTION, "whether"
    if text in ("过", "等", "正", "倒") and word.pos is Pos.VERB and before.part not in _PREDICATES:
        return Part.VERB, ""
    if text == "." and after.pos is not Pos.NUMERAL:
        return Part.BREAK, ""
    if text == "只要" and not predicate_follows:
        return Part.VERB, ""
    return None
