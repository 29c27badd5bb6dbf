"""Tokens into words: grammar that was glued to a word comes off it, and what was cut up joins."""

import re
from collections.abc import Iterator, Sequence

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Entity, Parse, Pos
from yunhan.engine.lexical.grammar import FUNCTION_WORDS, VERB_WORDS
from yunhan.engine.lexical.names import Knows
from yunhan.engine.lexical.overlays import overlaid
from yunhan.engine.lexical.words import Word

_WITHOUT_ENDINGS = wordlists.words("word_formation", "without_endings")
_SPLIT_OFF = wordlists.words("word_formation", "split_off")
_POINTING_PREFIXES = wordlists.words("word_formation", "pointing_prefixes")
_NEVER_IN_PEOPLE = wordlists.words("word_formation", "never_in_people")
_NEGATOR_ENDINGS = wordlists.words("word_formation", "negator_endings")
_LACKED_NOUNS = wordlists.words("word_formation", "lacked_nouns")
_DEGREE_PREFIXES = wordlists.words("word_formation", "degree_prefixes")
_ALWAYS_CUT = wordlists.words("word_formation", "always_cut")
_QUANTIFIERS = {
    w for w in wordlists.words("quantifiers", "all", "some", "many", "few") if w[1:] or w == "每"
}
_GLUE = re.compile("(没有|那么|如果|一样|[、,没只比和都的了过]|(?<=.)[不被把是])")
_GLUE_POS = {"、": Pos.PUNCTUATION, ",": Pos.PUNCTUATION, "和": Pos.CONJUNCTION, "是": Pos.VERB}
_GLUE_POS |= dict.fromkeys("比被把于在", Pos.PREPOSITION) | dict.fromkeys("的了过", Pos.PARTICLE)
_FUSED = re.compile(
    "(并?不|并?没有?|尚?未|毫?无|很|太|最|更|挺|也|都|还|就|已|只|正|所|每|这|那|该)(.+)"
)
_ASPECT = re.compile("(.+)([了过着])")
_POTENTIAL = re.compile(f"(.{{1,2}})不({'|'.join(wordlists.words('word_formation', 'attained'))})")
_UNBROKEN = {
    "一样",
    *wordlists.words("word_formation", "unbroken"),
    *wordlists.words("comparatives", "less"),
    *(w for w in wordlists.words("false_negators") if len(w) > 2),
}
_PREDICATIVE = frozenset({Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB})
_FALSE_NEGATORS = wordlists.words("false_negators")
_MOTION = wordlists.words("verb_classes", "motion")
_MEASURES = wordlists.words("measures") - {"人"}
_LISTED = frozenset({*FUNCTION_WORDS, *VERB_WORDS, *_UNBROKEN})
_ENDINGS = frozenset(word[start:] for word in _LISTED for start in range(len(word) - 1))


def pieces(parse: Parse) -> Iterator[str]:
    """Every word that `cut` may ask about."""
    for token in (each for whole in parse for each in (whole, *whole.parts)):
        yield token.word
        if len(token.word) > 1:
            yield from (token.word[:-1], token.word[-1])
        if fused := _FUSED.fullmatch(token.word):
            yield fused[2]


def cut(text: str, parse: Parse, knows: Knows) -> list[Word]:
    words = [Word(t.word, t.start, t.pos, t.dependency, t.entity) for t in parse]
    return _joined(
        [piece for word in overlaid(text, words, knows) for piece in _unglued(word, knows)]
    )


def _unglued(word: Word, knows: Knows) -> Sequence[Word]:
    text = word.text
    if len(text) == 1 or word.amount or text in _LISTED or text in _FALSE_NEGATORS:
        return (word,)
    if text[-1] == "人" and (how_many := "每" if text == "人人" else text[:-1]) in _QUANTIFIERS:
        return Word(how_many, word.start, Pos.DETERMINER), Word("人", word.end - 1, Pos.NOUN)
    if text in _ALWAYS_CUT:
        rest = Word(text[1:], word.start + 1, _GLUE_POS.get(text[1:], Pos.ADVERB))
        return Word(text[0], word.start, Pos.ADVERB), *_unglued(rest, knows)
    if text == "有人" and word.pos is not Pos.NOUN:
        return Word("有", word.start, Pos.VERB), Word("人", word.start + 1, Pos.NOUN)
    return (
        _without_prefix(word, knows) or _without_marker(word, knows) or _without_glue(word, knows)
    )


def _without_prefix(word: Word, knows: Knows) -> Sequence[Word]:
    """不好, 很大 and 这本 are two words each."""
    if word.pos is Pos.NAME or not (fused := _FUSED.fullmatch(word.text)):
        return ()
    first, rest = fused.groups()
    negation = first[-1] in _NEGATOR_ENDINGS and word.pos in _PREDICATIVE and len(word.text) < 5
    if knows(word.text) and not negation:
        return ()
    if not (knows(rest) or rest in FUNCTION_WORDS or len(rest) == 1):
        return ()
    head = Word(first, word.start, Pos.DETERMINER if first in _POINTING_PREFIXES else Pos.ADVERB)
    tail = Word(rest, head.end, _pos_after(first, rest, word.pos), word.dependency)
    return (head, *_unglued(tail, knows))


def _pos_after(prefix: str, rest: str, whole: Pos) -> Pos:
    if prefix in _POINTING_PREFIXES:
        return Pos.MEASURE if rest in _MEASURES else Pos.NOUN
    if prefix[-1] in _WITHOUT_ENDINGS and rest in _LACKED_NOUNS:
        return Pos.NOUN
    if prefix in _DEGREE_PREFIXES:
        return Pos.ADJECTIVE
    return Pos.VERB if whole is Pos.ADVERB else whole


def _without_marker(word: Word, knows: Knows) -> Sequence[Word]:
    """The 不 of 买不到 and the 了 of 走了."""
    if word.pos is not Pos.VERB:
        return ()
    if potential := _POTENTIAL.fullmatch(word.text):
        return _split(word, (potential[1], "不", potential[2]), Pos.VERB)
    aspect = _ASPECT.fullmatch(word.text)
    if aspect and (aspect[2] == "了" or aspect[1] in _MOTION or not knows(word.text)):
        return _split(word, aspect.groups(), Pos.VERB)
    return ()


def _without_glue(word: Word, knows: Knows) -> Sequence[Word]:
    if knows(word.text) or not _GLUE.search(word.text):
        return (word,)
    parts = [part for part in _GLUE.split(word.text) if part]
    # Inside a foreign name such as 努比亚, 比 is only a sound.
    if word.entity is Entity.PERSON and _NEVER_IN_PEOPLE.isdisjoint(parts):
        return (word,)
    return _split(word, parts, word.pos)


def _split(word: Word, parts: Sequence[str], pos: Pos) -> list[Word]:
    words, start = [], word.start
    for part in parts:
        if _GLUE.fullmatch(part) or part in _SPLIT_OFF:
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
        if len(joined) < 2 or joined[-2].text[-1] + word.text not in _ENDINGS:
            continue
        for length in (3, 2):
            run = joined[-length:]
            text = "".join([each.text for each in run])
            if len(run) == length and text in _LISTED and _may_join(run, text):
                pos = Pos.VERB if text in VERB_WORDS else Pos.ADVERB
                joined[-length:] = [Word(text, run[0].start, pos)]
                break
    return joined


def _may_join(run: list[Word], text: str) -> bool:
    if any(word.amount for word in run):
        return False
    takes_noun = text in FUNCTION_WORDS and text[0] == "有"  # 有可能
    return takes_noun or all(word.pos is not Pos.NOUN for word in run)
