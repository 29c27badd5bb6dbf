"""What is not Chinese: other scripts, emoji, signs and code.

We cannot read its grammar, so a stretch of it is one word, and may be a negation for all we know.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from yunhan.engine import wordlists
from yunhan.engine.lexical.words import Part, Word

_HAN = "〇\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_INNER = r" .:'’?!~"  # these part Chinese clauses, but also stand inside an address or a formula
_CHARACTER = rf"[^{_HAN}{_INNER},;。、…—·\"“”‘《》〈〉()【】\[\]]"
_STRETCH = re.compile(rf"{_CHARACTER}+(?:[{_INNER}]{{1,3}}{_CHARACTER}+)*")
_STRUCK = re.compile("~~[^~]+~~")
_FOREIGN = re.compile(rf"{_CHARACTER}(?<![0-9%])")
_CHINESE = re.compile(f"[{_HAN}]")
# iPhone 15, C++ and New York name something. A sentence has a word in lower case.
_NAME = re.compile(r"(?:(?=[a-z]*[A-Z0-9])[A-Za-z0-9][\w.+#&/'’-]*(?: |$))+")
_QUALIFYING = wordlists.words("constructions", "foreign_operators")


def stretches(text: str) -> Iterator[re.Match[str]]:
    """With what Markdown strikes out, which is not said either."""
    yield from _STRETCH.finditer(text)
    yield from _STRUCK.finditer(text)


def is_unread(text: str) -> bool:
    """Whether a word may do more than name or describe something."""
    if not _FOREIGN.search(text):
        return False
    return any(
        not _NAME.fullmatch(stretch) or stretch.casefold() in _QUALIFYING
        for stretch in _STRETCH.findall(text)
    )


def has_chinese(words: list[Word]) -> bool:
    return any(_CHINESE.search(word.text) for word in words)


def same_but_for_case(one: str, other: str) -> bool:
    """App is APP, but mW is not MW, nor Mbps MBps."""
    if one.casefold() != other.casefold() or len(one) < 3 or not one.replace(" ", "").isalnum():
        return False
    unit_like = one[0].isdigit()
    return not unit_like and any(each.islower() or each.isupper() for each in (one, other))


def displaced(words: list[Word], others: list[Word]) -> Iterator[Word]:
    """The unread words that the other sentence lacks, or has beside other neighbours."""
    unread = {
        word
        for place, word in enumerate(words)
        if _FOREIGN.search(word.text) and not word.amount
        if is_unread(word.text) or _stands_alone(words, place)
    }
    if not unread:
        return
    theirs = set(pairwise(word.text for word in others))
    kept = {
        word for pair in pairwise(words) if (pair[0].text, pair[1].text) in theirs for word in pair
    }
    plain = {word.text.casefold() for word in others if word.text.isalpha() and word.text.isascii()}
    yield from (w for w in words if w in unread - kept and w.text.casefold() not in plain)


def reach(words: list[Word], unread: Word) -> list[Word]:
    """The words that it may bear on: those of its clause, or all, if it stands by itself."""
    place = words.index(unread)
    breaks = [index for index, word in enumerate(words) if word.part is Part.BREAK]
    start = max((index for index in breaks if index < place), default=-1) + 1
    clause = words[start : min((index for index in breaks if index > place), default=None)]
    return clause if has_chinese(clause) else words


def _stands_alone(words: list[Word], place: int) -> bool:
    """Whether it is a remark and no name, as in Wrong: 他来了."""
    beside = (*words[max(0, place - 1) : place], *words[place + 1 : place + 2])
    return all(each.part is Part.BREAK for each in beside)
