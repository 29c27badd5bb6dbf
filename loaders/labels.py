"""The labels of a sentence pair, and how data sets and people spell them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from yunhan.kb.errors import InputError
from yunhan.loaders.rows import fold_name


class Label(StrEnum):
    """How a text bears on a hypothesis. Two-way data has only the first and the last."""

    ENTAILMENT = "entailment"
    CONTRADICTION = "contradiction"
    NEUTRAL = "neutral"
    NOT_ENTAILMENT = "not_entailment"


_WORDS = {
    Label.ENTAILMENT: "entailment entailed entails entail e yes y true t supports "
    "蕴含 蕴涵 包含 支持 是 对 真 正确",
    Label.CONTRADICTION: "contradiction contradictory contradicts contradict contradicted c "
    "refutes 矛盾 冲突 对立 相反 反驳",
    Label.NEUTRAL: "neutral n unknown neither maybe notenoughinfo "
    "中立 中性 无关 未知 不确定 无法判断 独立",
    Label.NOT_ENTAILMENT: "notentailment nonentailment noentailment notentailed notentails "
    "不蕴含 不蕴涵 非蕴含 非蕴涵",
}
_SPELLINGS = {word: label for label, words in _WORDS.items() for word in words.split()}
# Beside a neutral label these mean contradiction; without one, only "does not follow".
_DENIALS = ("no", "false", "f", "否", "错", "假", "错误")
_NUMBER = re.compile(r"([+-]?\d{1,2})(?:\.0*)?")
_EXAMPLE = "--label-order entailment,neutral,contradiction"


@dataclass(frozen=True, slots=True)
class LabelScheme:
    """What each spelling means in one file. None is unlabelled."""

    meanings: Mapping[str, Label | None]

    def read(self, value: object) -> Label | None:
        try:
            return self.meanings[_fold(value)]
        except KeyError:
            raise InputError(
                f"has the label {str(value)[:40]!r}, whose meaning is not known; correct it, or "
                "give its meaning with --label-order SPELLING=LABEL,…"
            ) from None


def is_label(value: object) -> bool:
    """Whether this is a label in words."""
    word = _fold(value)
    return word in _SPELLINGS or word in _DENIALS


def label_scheme(values: Iterable[object], order: str | None = None) -> LabelScheme:
    """Settle the spellings whose meaning depends on a file's other labels or on `order`."""
    words = map(_fold, values)
    seen = Counter(word for word in words if is_label(word) or _NUMBER.fullmatch(word))
    numbers = {int(word) for word in seen if _NUMBER.fullmatch(word)}
    if order is None and 2 * sum(seen[str(number)] for number in numbers) > seen.total():
        listed = ", ".join(map(str, sorted(numbers)[:6]))
        raise InputError(
            f"The labels are numbers ({listed}), which data sets order differently. "
            f"Say what they mean, lowest first, as in {_EXAMPLE}."
        )
    meanings: dict[str, Label | None] = {"": None, "-1": None, **_SPELLINGS}
    if "y" in seen and not seen.keys() & {"e", "c"}:
        # N is neutral among E and C, but "no" beside Y. NTCIR's Y and N are two-way.
        meanings["n"] = Label.NOT_ENTAILMENT
    given = _given(order, numbers) if order is not None else {}
    three_way = any((meanings | given).get(word) is Label.NEUTRAL for word in seen)
    meanings |= dict.fromkeys(_DENIALS, Label.CONTRADICTION if three_way else Label.NOT_ENTAILMENT)
    if not three_way and seen.keys() & _DENIALS:
        # A pipe shows only its first rows. A later UNKNOWN would mean that NO was misread.
        meanings = {word: label for word, label in meanings.items() if label is not Label.NEUTRAL}
    return LabelScheme(meanings | given)


def _given(order: str, numbers: set[int]) -> dict[str, Label | None]:
    entries = [entry.rpartition("=") for entry in re.split("[,，、]", order)]
    spellings = [_fold(spelling) for spelling, _, _ in entries]
    labels = [_SPELLINGS.get(_fold(name)) for _, _, name in entries]
    if None not in labels and all(spellings):
        return dict(zip(spellings, labels, strict=True))
    if None in labels or any(spellings) or len(set(labels)) != len(labels) or len(labels) < 2:
        raise InputError(
            f"Cannot use the label order {order!r}. List two or more of {', '.join(Label)}, "
            "each once, or write SPELLING=LABEL for each."
        )
    if -1 in numbers and max(numbers) == len(labels) - 2:
        raise InputError(
            "The label -1 may be a class or mean unlabelled. Number each label, as in "
            "--label-order 1=entailment,0=neutral,-1=contradiction."
        )
    first = 1 if 0 not in numbers and len(labels) in numbers else 0
    return {str(number): label for number, label in enumerate(labels, first)}


def _fold(value: object) -> str:
    # The apostrophe is how a CSV file keeps "-" from being a formula.
    text = unicodedata.normalize("NFKC", "" if value is None else str(value)).strip().lstrip("'")
    if number := _NUMBER.fullmatch(text):
        return str(int(number[1]))
    if any(char.isdigit() for char in text):
        return text.casefold()
    return fold_name(text).strip("—–").removesuffix("关系")
