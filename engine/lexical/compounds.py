"""Words that come apart where the other sentence has a part: 喝酒 beside 喝了啤酒."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.grammar import VERB_WORDS
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.words import Word

_AFTER_NAMES = wordlists.words("word_formation", "after_names")
_RESULT_ENDINGS = wordlists.words("word_formation", "result_endings")


def parted(meanings: Meanings, words: list[Word], others: list[Word]) -> list[Word]:
    verbs = {
        word.text[0]
        for word in others
        if word.pos is Pos.VERB and (len(word.text) == 1 or word.text[1:] in _RESULT_ENDINGS)
    }
    result: list[Word] = []
    for word in words:
        shared = word.text[0] in verbs and word.pos is Pos.VERB and len(word.text) > 1
        if shared:
            result += _verb_and_object(meanings, word, others)
        elif (
            word.pos is Pos.NAME
            and word.text[-1] in _AFTER_NAMES
            and _names(word.text[:-1], others)
        ):
            # The 既 of 孙浩既没去.
            result += (
                replace(word, text=word.text[:-1]),
                Word(word.text[-1], word.end - 1, Pos.ADVERB),
            )
        else:
            result.append(word)
    return result


def _names(name: str, others: list[Word]) -> bool:
    return len(name) > 1 and any(other.text == name for other in others)


def _verb_and_object(meanings: Meanings, word: Word, others: list[Word]) -> tuple[Word, ...]:
    if word.text in VERB_WORDS or any(other.text == word.text for other in others):
        return (word,)
    noun = Word(word.text[1:], word.start + 1, Pos.NOUN, Dependency.OBJECT)
    nouns = (other for other in others if other.pos is Pos.NOUN and other.text != noun.text)
    if any(meanings.entails(other, noun) or meanings.entails(noun, other) for other in nouns):
        return replace(word, text=word.text[0]), noun
    return (word,)
