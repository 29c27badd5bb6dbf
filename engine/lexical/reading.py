"""The words of both sentences of a pair, cut so that they can be compared."""

from yunhan.engine import wordlists
from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import NOMINAL, Entity, Parse, Pos, Token
from yunhan.engine.lexical import cutting
from yunhan.engine.lexical.agreement import agree
from yunhan.engine.lexical.compounds import parted
from yunhan.engine.lexical.grammar import FUNCTION_WORDS
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.names import is_familiar, join_names
from yunhan.engine.lexical.words import Word
from yunhan.kb.records import Layer

_NEVER_IN_ENTITIES = wordlists.words("word_formation", "never_in_entities")
_LOCALISERS = wordlists.words("localisers")
# Two characters that were lost in decoding need not have been the same one.
_LOST, _ANOTHER_LOST = "\ufffd", "\ufffc"


def pair_words(
    meanings: Meanings, text: Sentence, hypothesis: Sentence
) -> tuple[list[Word], list[Word]]:
    given = _words(meanings, text, hypothesis)
    wanted = agree(given, hypothesis.spelling.text, _words(meanings, hypothesis, text))
    given, wanted = parted(meanings, given, wanted), parted(meanings, wanted, given)
    if _LOST in hypothesis.spelling.text and text.original != hypothesis.original:
        for word in wanted:
            word.text = word.text.replace(_LOST, _ANOTHER_LOST)
    for word in (*given, *wanted):
        word.person = (
            word.pos in NOMINAL
            and not word.amount
            and (is_familiar(word) or meanings.is_person(word))
        )
    return given, wanted


def _words(meanings: Meanings, sentence: Sentence, other: Sentence) -> list[Word]:
    tokens: list[Token] = []
    for token in sentence.tokens:
        whole = not token.parts or _worth_keeping(meanings, token, other.tokens)
        tokens += (token,) if whole else token.parts
    return join_names(cutting.cut(sentence.spelling.text, tokens, meanings.knows), meanings.knows)


def _worth_keeping(meanings: Meanings, token: Token, others: Parse) -> bool:
    """A merged word hides its parts, so it stays only if they would mislead or it has a partner."""
    graph = meanings.paths.graph
    facts = graph.facts(token.word)
    if facts and graph.layer(facts[0]) is Layer.CURATED:
        return True
    if token.entity and not facts:
        return _one_name(meanings, token)
    if token.pos is Pos.NAME:
        return True
    if token.parts[0].pos is Pos.VERB and token.parts[-1].entity:
        return False
    short = any(len(part.word) == 1 for part in token.parts)
    grammatical = any(
        part.word in FUNCTION_WORDS or part.pos is Pos.MEASURE for part in token.parts
    )
    idiom = len(token.parts) > 2 and len(token.word) > 3
    compound = token.pos is Pos.NOUN and short and not grammatical
    if idiom or (compound and token.parts[-1].word not in _LOCALISERS):
        return True
    own = {token.word, *(part.word for part in token.parts)}
    word = Word(token.word, token.start, token.pos)
    return any(
        other.word not in own and meanings.links(word, Word(other.word, other.start, other.pos))
        for other in others
    )


def _one_name(meanings: Meanings, token: Token) -> bool:
    """Whether the recogniser's span is a single name, and not a title, an address or a clause."""
    if any(part.pos is Pos.MEASURE or part.word in _NEVER_IN_ENTITIES for part in token.parts):
        return False
    ordinary = [part for part in token.parts if len(part.word) > 1 and meanings.knows(part.word)]
    if any(part.pos is Pos.VERB for part in ordinary):
        return False
    if token.entity is Entity.PLACE:
        return all(len(part.word) < 3 for part in token.parts[:-1])
    return token.entity is not Entity.PERSON or not ordinary
