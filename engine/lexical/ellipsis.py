"""The predicates that Chinese leaves out, and the 是 that is none."""

from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.frames import BE, HAVE, Argument, Slot
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.words import PREDICATES, Part, Word

_ONLY_HAVING = wordlists.words("constructions", "only_having")
_LACKING_ENDINGS = wordlists.words("word_formation", "lacking_endings")
_COPULA_ENDINGS = wordlists.words("word_formation", "copula_endings")
Row = list[Word | Argument]


def with_predicate(row: Row) -> Row:
    """Supplies the 是 of 他三十岁 and 不是猫 and the 有 of 没钱, and drops the 是 of 是…的."""
    filled: Row = []
    last = last_predicate(row)
    for index, item in enumerate(row):
        filled.append(item)
        if isinstance(item, Argument):
            continue
        before = row[index - 1] if index else None
        following = row[index + 1] if index + 1 < len(row) else None
        headless = isinstance(before, Argument) and before.phrases[0].head is None
        if item.text == "是" and index < last and not headless:
            filled[-1] = replace(item, part=Part.FILLER, kind=Kind.CLEFT)
        elif isinstance(following, Argument):
            # 并非涨幅超过2% denies a clause that needs its own 是.
            later = index < last or (
                not index and item.text[-1] in _COPULA_ENDINGS and bool(_final_count(row))
            )
            verb = _verb_within(item, following, opens=not index, later=later)
            filled += [_implied(verb, item)] if verb else []
    if last < 0 and len(filled) == len(row) and (count := _final_count(row)):
        filled.insert(-1, _implied(HAVE if "有" in count.text else BE, count))
    elif last < 0 and len(filled) == len(row) and (lack := _final_lack(row)):
        filled.append(_implied(HAVE, lack))
    return filled


def is_predicate(item: Word | Argument | None) -> bool:
    return isinstance(item, Word) and item.part in PREDICATES


def last_predicate(row: Row) -> int:
    return max((index for index, item in enumerate(row) if is_predicate(item)), default=-1)


def _verb_within(word: Word, noun: Argument, *, opens: bool, later: bool) -> str | None:
    """The 有 in 没 and 只有, or the 是 in 不是. `later` says that a predicate follows."""
    lacking = word.part is Part.NEGATOR and word.text[-1] in _LACKING_ENDINGS
    if lacking and not (later and noun.slot is Slot.TIME):
        return HAVE
    if later:
        return None
    if word.text in _ONLY_HAVING and not opens:
        return HAVE
    other_use = word.part in (*PREDICATES, Part.CONNECTIVE, Part.COORDINATOR)
    return BE if word.text[-1] in _COPULA_ENDINGS and not other_use else None


def _final_count(row: Row) -> Word | None:
    """The 三十岁 of 他三十岁."""
    arguments = [item for item in row if isinstance(item, Argument)]
    return arguments[-1].phrases[0].count if arguments[1:] and arguments[-1] is row[-1] else None


def _final_lack(row: Row) -> Word | None:
    """The 没有 of 一个人也没有."""
    match row[-3:]:
        case [Argument(), Word(text="也" | "都"), Word(text="没有") as negator]:
            return negator
    return None


def _implied(verb: str, beside: Word) -> Word:
    return Word("", beside.start, Pos.VERB, part=Part.VERB, stem=verb)
