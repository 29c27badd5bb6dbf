"""A sentence as the stretches that each assert something by themselves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import NOMINAL, Dependency, Parse, Pos, Token
from yunhan.engine.lexical.afterthoughts import is_correction

_OPENING, _CLOSING = "“‘(《【[", "”’)》】]"
_FIGURE = r"[\d〇零一二三四五六七八九十]+"
_DATE = rf"(?:公元前?)?(?:{_FIGURE}(?:年代?|世纪|月份?|[日号])[初中底末春夏秋冬]?季?)+"
DATE = re.compile(_DATE)
_LEADING_DATE = re.compile(rf"(?:[在于自从到至]|直到|截至)?{_DATE}(?:起|时|间|以来|[以之]?[前后])?")
_WHEN = re.compile(r"(?:(?<![小安瓦及准按])时|时候|(?<![落皇太王])后|前|期间|之际|以来)$")


@dataclass(frozen=True, slots=True)
class Clause:
    """Tokens of one sentence. Its opening is connectives, then a setting, then any subject."""

    tokens: Parse
    setting: Parse
    subject: Parse
    rest: Parse
    subjectless: bool  # it plainly leaves its subject out; neither, if the opening is unclear

    @property
    def dated(self) -> bool:
        later = wordlists.words("passages", "later")
        timed = any(token.pos is Pos.TIME or token.word in later for token in self.tokens)
        return timed or bool(DATE.search(spelled(self.tokens)))


def spelled(tokens: Parse) -> str:
    return "".join(token.word for token in tokens)


def clauses(sentence: Sentence) -> list[Clause]:
    """The sentence cut at each comma that no condition, report or wish reaches over."""
    pieces = list(_between_commas(sentence.tokens))
    if len(pieces) < 2 or _inseparable(sentence, pieces):
        return [clause(sentence.tokens)]
    groups: list[list[Token]] = []
    waiting = bound = False
    for number, piece in enumerate(pieces):
        opens = number + 1 < len(pieces) and is_setting(piece)
        begins = opens or (_predicates(piece) and _has_plain_opening(clause(piece)))
        if not groups or (begins and not waiting and not bound):
            groups.append([])
            waiting = True
        groups[-1] += piece
        waiting = waiting and (opens or not _predicates(piece))
        bound = bound or reaches_on(piece)
    return [clause(group) for group in groups]


def clause(tokens: Parse) -> Clause:
    connectives = wordlists.words("connectives", "also", "but")
    first = 0
    last = max((i for i, token in enumerate(tokens) if token.word.isalnum()), default=0)
    while first < last and tokens[first].word in (*connectives, ","):
        first += 1
    tokens = tokens[first:]
    while len(tokens) > 1 and tokens[-1].word in ",;":
        tokens = tokens[:-1]
    start = _after_setting(tokens)
    end = _after_subject(tokens, start)
    rest = tokens[end:]
    return Clause(tokens, tokens[:start], tokens[start:end], rest, end == start and _headless(rest))


def is_setting(piece: Parse) -> bool:
    """Whether these words only give the time, place or respect of what follows."""
    text = spelled(piece).rstrip(",")
    if _WHEN.search(text) or _LEADING_DATE.fullmatch(text):
        return True
    if all(token.pos in (Pos.TIME, Pos.ADVERB, Pos.PUNCTUATION) for token in piece):
        return True
    framed = text.endswith(("下", "中", "来说", "而言", "方面")) or not _predicates(piece)
    return piece[0].pos is Pos.PREPOSITION and framed and not text.endswith(";")


def reaches_on(tokens: Parse) -> bool:
    """Whether a word here may govern the clauses after it."""
    return any(word in _reaching() for word in _words(tokens))


def _between_commas(tokens: Parse) -> Iterator[Parse]:
    start = depth = 0
    quoted = False
    for index, token in enumerate(tokens):
        depth += sum(map(token.word.count, _OPENING)) - sum(map(token.word.count, _CLOSING))
        quoted ^= token.word == '"'
        if token.word in (",", ";") and depth <= 0 and not quoted:
            yield tokens[start : index + 1]
            start = index + 1
    if tokens[start:]:
        yield tokens[start:]


def _inseparable(sentence: Sentence, pieces: list[Parse]) -> bool:
    words, text = set(_words(sentence.tokens)), sentence.spelling.text
    # The segmenter may glue a marker to its neighbour, so longer ones are sought in the text.
    if any(word in words or (len(word) > 1 and word in text) for word in _tying()):
        return True
    alternative = any(piece[0].word in wordlists.words("connectives", "or") for piece in pieces)
    attributed = pieces[-1][-1].word in wordlists.words("implicatives", "said")
    corrected = any(is_correction(spelled(piece)) for piece in pieces[1:])
    return alternative or attributed or corrected or text.endswith(("呢", "吧"))


def _words(tokens: Parse) -> Iterator[str]:
    for token in tokens:
        yield token.word
        yield from (part.word for part in token.parts if not token.entity)
        if token.pos is Pos.VERB and token.word.endswith(("说", "称")) and token.word[0] != "又":
            yield "说"


@cache
def _tying() -> frozenset[str]:
    kinds = ("if", "suppose", "counterfactual", "because", "so", "purpose", "except")
    return (
        wordlists.words("connectives", *kinds)
        | wordlists.words("questions", "whether")
        | wordlists.words("passages", "ties", "retraction")
    )


@cache
def _reaching() -> frozenset[str]:
    modals = ("necessary", "permitted", "able", "future", "possible", "certain", "reported")
    return (
        wordlists.words("implicatives", "said", "oo", "-o", "-+")
        | wordlists.words("modals", *modals)
        | wordlists.words("passages", "reaches")
        | {":"}
    ) - wordlists.words("passages", "harmless")


def _predicates(piece: Parse) -> bool:
    words = [token for token in piece if token.pos is not Pos.PUNCTUATION]
    measured = len(words) > 2 and Pos.NUMERAL in (words[-1].pos, words[-2].pos)
    return measured or any(
        token.pos is Pos.VERB or (token.pos is Pos.ADJECTIVE and token is words[-1])
        for token in words
    )


def _has_plain_opening(opened: Clause) -> bool:
    return bool(opened.subject) or opened.subjectless


def _after_setting(tokens: Parse) -> int:
    start = 0
    for piece in list(_between_commas(tokens))[:-1]:
        if not is_setting(piece):
            break
        start += len(piece)
    date = _LEADING_DATE.match(spelled(tokens[start:]))
    left, end = date.end() if date else 0, start
    later = wordlists.words("passages", "later")
    while end + 1 < len(tokens) and (
        left >= len(tokens[end].word) or tokens[end].pos is Pos.TIME or tokens[end].word in later
    ):
        left -= len(tokens[end].word)
        end += 1
    return start if tokens[end].word == "的" else end


def _after_subject(tokens: Parse, start: int) -> int:
    """The end of the noun phrase at `start`, if a predicate follows it."""
    end, titled = start, False
    for token, following in zip(tokens[start:], tokens[start + 1 :], strict=False):
        titled = titled or token.word == "《"
        # The segmenter cuts 该站位于 as 站位 and 于, which leaves no clear end.
        if not titled and token.word[-1] + following.word in wordlists.words("verb_classes"):
            return start
        counted = token.pos is Pos.NUMERAL and end > start and tokens[end - 1].word in "这那"
        noun = token.pos in NOMINAL and token.pos is not Pos.TIME
        pointing = token.pos in (Pos.DETERMINER, Pos.MEASURE) and token.word[0] != "每"
        joining = end > start and token.word in ("的", "和", "与", "及", "、", "·")
        after_latin = end > start and tokens[end - 1].word.isascii()
        if not (
            titled
            or counted
            or noun
            or pointing
            or joining
            or _is_model(token, following, after_latin)
        ):
            break
        titled = titled and token.word != "》"
        end += 1
    # In 星河X3售价3999元 the last noun is the predicate.
    if start + 1 < end < len(tokens) and tokens[end - 1].word in wordlists.words(
        "passages", "measured"
    ):
        end -= tokens[end - 2].word != "的"
    last = tokens[end - 1]
    if end == start or not (last.pos in NOMINAL or last.word == "》" or last.word.isascii()):
        return start
    return start if _relative(tokens[end:]) or not _predicates(tokens) else end


def _is_model(token: Token, following: Token, after_latin: bool) -> bool:
    """The X1 of 星云X1 or the 15 of iPhone 15, whatever the tagger makes of it."""
    if token.word.isdigit():
        numbers = after_latin or following.pos is not Pos.MEASURE
        return numbers and not DATE.match(token.word + following.word)
    return token.word.isascii() and (token.word[0].isalpha() or token.word == "-")


def _relative(rest: Parse) -> bool:
    """Whether these words lead to the real subject, as in 写的书很好 but not in 写的书."""
    piece = next(_between_commas(rest), ())
    marker = next((index for index, token in enumerate(piece) if token.word == "的"), None)
    if marker is None or any(token.word in ("是", "为", "了", "有") for token in piece[:marker]):
        return False
    return any(
        token.pos in (Pos.VERB, Pos.ADVERB) and token.dependency is not Dependency.ATTRIBUTE
        for token in piece[marker + 2 :]
    )


def _headless(rest: Parse) -> bool:
    opening = (Pos.VERB, Pos.PREPOSITION, Pos.ADVERB, Pos.ADJECTIVE)
    if not rest or not (rest[0].pos in opening or rest[0].word in wordlists.words("negators")):
        return False
    # The tagger takes an unknown name for a verb, above all when a verb is glued to it.
    if rest[0].pos is Pos.VERB and dictionary.tag(rest[0].word[:2])[:2] in ("nr", "ns"):
        return False
    if rest[0].pos is Pos.ADJECTIVE and rest[0].dependency is Dependency.ATTRIBUTE:
        return False
    first = next((i for i, token in enumerate(rest) if token.pos is Pos.VERB), len(rest))
    passive = any(token.word in ("被", "由") for token in rest[:first])
    led = not passive and any(token.dependency is Dependency.SUBJECT for token in rest[:first])
    return not led and not _relative(rest)
