"""Verbs that hold their object, and come apart where the other sentence has it: 喝酒, 喝了啤酒."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Dependency, Pos
from yunhan.engine.lexical.grammar import VERB_WORDS
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.words import Word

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
        result += _verb_and_object(meanings, word, others) if shared else (word,)
    return result


def _verb_and_object(meanings: Meanings, word: Word, others: list[Word]) -> tuple[Word, ...]:
    if word.text in VERB_WORDS or any(other.text == word.text for other in others):
        return (word,)
    noun = Word(word.text[1:], word.start + 1, Pos.NOUN, Dependency.OBJECT)
    nouns = (other for other in others if other.pos is Pos.NOUN and other.text != noun.text)
    if any(meanings.entails(other, noun) or meanings.entails(noun, other) for other in nouns):
        return replace(word, text=word.text[0]), noun
    return (word,)
