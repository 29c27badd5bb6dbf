"""Giving each word its part, from the word lists and from its neighbours."""

from yunhan.engine import wordlists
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
FUNCTION_WORDS |= dict.fromkeys(",;:。!…—", (Part.BREAK, ""))
FUNCTION_WORDS |= dict.fromkeys(".\"'“”‘’《》〈〉()【】[]~", (Part.FILLER, "mark"))
FUNCTION_WORDS["的"] = Part.DE, ""
SIGNATURES = wordlists.kinds("implicatives")
VERB_WORDS = frozenset(SIGNATURES) | wordlists.words("verb_classes")

_PREPOSITIONS = wordlists.kinds("prepositions")
_LOCALISERS = wordlists.kinds("localisers")
_COMPLEMENTS = wordlists.words("complements")
_CONTENT = {Pos.VERB: Part.VERB, Pos.ADJECTIVE: Part.ADJECTIVE, Pos.ADVERB: Part.ADVERB}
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
        _reconsider(word, before, after, predicate_follows)
        if word.part is Part.BREAK:
            predicate_follows = False
        elif word.part in _PREDICATES and after.part is not Part.DE:
            predicate_follows = True
        elif word.part in _PREDICATES and _ends_clause(words, index + 2):
            predicate_follows = True


def _ends_clause(words: list[Word], index: int) -> bool:
    return index >= len(words) or words[index].part in (Part.BREAK, Part.FILLER, Part.QUESTION)


def _listed(word: Word) -> tuple[Part, str]:
    text, pos = word.text, word.pos
    if word.amount:
        return Part.AMOUNT, ""
    if text in _PREPOSITIONS and (pos is Pos.PREPOSITION or text in "把被在于比"):
        if text not in "和与跟同":
            return Part.PREPOSITION, _PREPOSITIONS[text]
    if text in _LOCALISERS and (pos is Pos.LOCALISER or text in ("时候", "期间", "时", "里")):
        return Part.LOCALISER, _LOCALISERS[text]
    if (listed := FUNCTION_WORDS.get(text)) and not (
        pos is Pos.NOUN and text in "会地本所该正全部分可能需要传说结果"
    ):
        return listed
    if text in VERB_WORDS and pos in (Pos.ADVERB, Pos.PARTICLE, Pos.PREPOSITION, Pos.ADJECTIVE):
        return Part.VERB, ""
    if pos is Pos.PREPOSITION:
        return Part.PREPOSITION, text
    if pos is Pos.CONJUNCTION:
        return Part.ADVERB, ""
    return _CONTENT.get(pos, Part.NOUN), ""


def _reconsider(word: Word, before: Word, after: Word, predicate_follows: bool) -> None:
    text, part = word.text, word.part
    follows_verb = before.part in _PREDICATES
    if word.pos is Pos.MEASURE or (text in "只本" and before.text in ("这", "那", "每")):
        if before.part in (Part.QUANTIFIER, Part.QUESTION) or text == "个":
            if text not in wordlists.words("units") and text not in wordlists.words(
                "measures", "event"
            ):
                word.part, word.kind = Part.FILLER, "plain"
    elif (
        follows_verb
        and text in _PREPOSITIONS
        and text in "在于到至给向往自"
        and after.part is not Part.BREAK
    ):
        word.part, word.kind = Part.PREPOSITION, _PREPOSITIONS[text]
    elif text == "得" and follows_verb:
        word.part, word.kind = Part.FILLER, "manner"
    elif text == "在" and after.part in (Part.VERB, Part.ADVERB) and after.pos is not Pos.NAME:
        word.part, word.kind = Part.FILLER, "ongoing"
    elif part is Part.PREPOSITION:
        if not predicate_follows and not follows_verb and text != "比":
            word.part, word.kind = Part.VERB, ""
    elif text == "将" and after.part in (*_NOMINAL, Part.QUANTIFIER) and after.pos is not Pos.TIME:
        word.part, word.kind = Part.PREPOSITION, "object"
    elif (
        text == "该"
        and (after.part is Part.VERB or before.part is Part.NEGATOR)
        and word.pos is Pos.VERB
    ):
        word.part, word.kind = Part.MODAL, "necessary"
    elif text == "请" and after.part is Part.NOUN and before.part is Part.NOUN:
        word.part, word.kind = Part.VERB, ""
    elif part is Part.MODAL and not predicate_follows and after.part is not Part.BREAK:
        if word.pos is Pos.VERB and word.kind not in ("possible", "reported"):
            word.part, word.kind = Part.VERB, ""
    elif (
        text in ("全部", "全", "各")
        and after.part not in (*_NOMINAL, Part.DE)
        and after.pos is not Pos.MEASURE
    ):
        word.kind = "floating"
    elif text == "全" and after.part is Part.NOUN:
        word.part, word.kind = Part.NOUN, ""
    elif text in ("有些", "有点") and after.part is Part.ADJECTIVE:
        word.part, word.kind = Part.DEGREE, "low"
    elif (
        text == "还是"
        and before.part in _NOMINAL
        and after.part in _NOMINAL
        and before.pos is after.pos
    ):
        word.part, word.kind = Part.QUESTION, "whether"
    elif part is Part.FILLER and word.pos is Pos.VERB and text in "过等正倒" and not follows_verb:
        word.part, word.kind = Part.VERB, ""
    elif text == "." and after.pos is not Pos.NUMERAL:
        word.part = Part.BREAK
