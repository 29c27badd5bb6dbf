"""Who or what is being spoken of, where that is plain."""

from dataclasses import dataclass, replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.segmentation import looks_like_name
from yunhan.engine.analysis.tokens import NOMINAL, Entity, Parse, Pos, Token
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.words import Word
from yunhan.engine.passages.clauses import Clause, spelled
from yunhan.engine.passages.excerpt import Span
from yunhan.kb.graph import View

_POINTERS = ("该", "本", "此")


@dataclass(frozen=True, slots=True)
class Topic:
    span: Span
    words: Parse
    others: Parse = ()  # nouns since, which a pronoun might mean instead
    introduces: bool = False  # a new thing has come in, of which the next clause may speak

    def after(self, clause: Clause) -> "Topic":
        """The topic once a clause about it has been read."""
        verb = next((token for token in clause.rest if token.pos is Pos.VERB), None)
        if verb and verb.word in wordlists.words("verb_classes", "copula"):
            # 是医生 names the subject again, and no one else.
            named = [token for token in clause.rest if token.entity is Entity.PERSON]
            return replace(self, others=(*self.others, *named), introduces=False)
        nouns = [t for t in clause.rest if t.pos in NOMINAL and t.pos is not Pos.TIME]
        last = spelled(clause.rest).rpartition(",")[2]
        new = clause.rest[-1:] == nouns[-1:] and any(m in last for m in ("了一", "有一", "了新"))
        return replace(self, others=(*self.others, *nouns), introduces=bool(nouns) and new)

    @property
    def definite(self) -> bool:
        """A name, or a noun with 这 or 该."""
        return is_named(self.words) or self.words[0].word[0] in ("这", "那", *_POINTERS)


def is_named(words: Parse) -> bool:
    named = any(token.entity or token.pos is Pos.NAME or token.word.isascii() for token in words)
    return named or words[0].word == "《" or looks_like_name(spelled(words))


def is_quantified(words: Parse) -> bool:
    """What is said of 有些人 in two clauses must hold of the same people."""
    listed = wordlists.words("quantifiers", "some", "many", "few", "only")
    return any(token.word in listed for token in words)


def refers_back(subject: Parse) -> int:
    """How many of the subject's first tokens stand for something named earlier."""
    if subject and subject[0].word in wordlists.words("pronouns", "third", "thing"):
        return 1
    text = spelled(subject)
    return len(subject) if text.startswith(_POINTERS) and 1 < len(text) < 5 else 0


def means(anaphor: str, topic: Topic, view: View) -> bool:
    """Whether the pronoun, or a phrase such as 该公司, can only be the topic."""
    name = spelled(topic.words)
    if refers_back(topic.words):
        return False
    if anaphor.startswith(_POINTERS):
        kind = anaphor[1:]
        if name.endswith("》"):
            return kind in wordlists.words("passages", "works")
        rivalled = any(t.word.endswith(kind) and t.word not in name for t in topic.others)
        fits = name.endswith(kind) or (kind in ("校", "公司") and _is_institution(topic.words))
        return fits and not rivalled
    plural = any(t.word in ("和", "与", "及", "、") or t.word.endswith("们") for t in topic.words)
    if anaphor != "其" and plural != anaphor.endswith("们"):
        return False
    view.load(token.word for token in (*topic.words, *topic.others))
    meanings = Meanings(view.paths)

    def is_person(token: Token) -> bool:
        word = Word(token.word, token.start, token.pos, token.dependency, token.entity)
        return token.entity is Entity.PERSON or meanings.is_person(word)

    if is_person(topic.words[-1]) or looks_like_name(name):
        return anaphor[0] != "它" and "的" not in name and not any(map(is_person, topic.others))
    return (
        anaphor[0] in "它其"
        and not topic.introduces
        and not any(token.entity in (Entity.ORGANISATION, Entity.OTHER) for token in topic.others)
    )


def _is_institution(words: Parse) -> bool:
    return words[-1].entity is Entity.ORGANISATION
