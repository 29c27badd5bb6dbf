"""Both sentences of a pair, read so that they can be compared."""

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Entity, Parse, Pos, Token
from yunhan.engine.lexical import clauses, cutting
from yunhan.engine.lexical.agreement import agree
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.names import join_names
from yunhan.engine.lexical.words import Word
from yunhan.kb.records import Layer


def read_pair(meanings: Meanings, text: Sentence, hypothesis: Sentence) -> tuple[Reading, Reading]:
    given = _words(meanings, text, hypothesis)
    wanted = agree(given, hypothesis.spelling.text, _words(meanings, hypothesis, text))
    return clauses.read(given), clauses.read(wanted)


def _words(meanings: Meanings, sentence: Sentence, other: Sentence) -> list[Word]:
    tokens = [
        part
        for token in sentence.tokens
        for part in (
            token.parts
            if token.parts and not _worth_keeping(meanings, token, other.tokens)
            else (token,)
        )
    ]
    return join_names(cutting.cut(sentence.spelling.text, tokens, meanings.knows), meanings.knows)


def _worth_keeping(meanings: Meanings, token: Token, others: Parse) -> bool:
    """A merged word hides its parts, so it stays only if they would mislead or it has a partner."""
    paths = meanings.paths
    facts = paths.graph.facts(token.word)
    if not facts:
        if token.entity is Entity.PLACE:
            return all(len(part.word) < 3 for part in token.parts[:-1])
        return token.entity is not Entity.PERSON or all(
            p.pos is Pos.NAME or len(p.word) == 1 or not meanings.knows(p.word) for p in token.parts
        )
    opaque = (
        token.pos is Pos.NOUN
        and any(len(part.word) == 1 for part in token.parts)
        and token.parts[0].pos is not Pos.MEASURE
    )
    if (
        opaque
        or token.pos is Pos.NAME
        or len(token.parts) > 2
        or paths.graph.layer(facts[0]) is Layer.CURATED
    ):
        return True
    own = {token.word, *(part.word for part in token.parts)}
    word = Word(token.word, token.start, token.pos)
    return any(
        other.word not in own and meanings.links(word, Word(other.word, other.start, other.pos))
        for other in others
    )
