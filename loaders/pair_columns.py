"""Which columns of a file hold the text, the hypothesis and the label."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from yunhan.kb.errors import InputError
from yunhan.loaders.labels import is_label
from yunhan.loaders.rows import Row, fold_name, listed

_NUMBER = re.compile(r"[-+]?[\d.]+")
_DIGIT = re.compile(r"-?[0-3](\.0)?")
_NAME = re.compile(r"[A-Za-z0-9_]+|\w{1,6}")


@dataclass(frozen=True, slots=True)
class Role:
    """The usual names of a column, in ranks: a file with `premise` and `text` means the first."""

    name: str
    ranks: tuple[str, ...]

    def find(self, columns: Sequence[str], option: str | None) -> str | None:
        """The column that the option names, or else the one with a usual name."""
        if option in columns:
            return option
        if option is not None and option.isdecimal():
            return dict(enumerate(columns, 1)).get(int(option))
        for rank in [[fold_name(option)]] if option is not None else map(str.split, self.ranks):
            found = [column for column in columns if fold_name(column) in rank]
            if len(found) > 1:
                raise InputError(
                    f"has several columns that could be the {self.name} ({listed(found)}); "
                    f"pick one with --{self.name}-column"
                )
            if found:
                return found[0]
        return None

    def missing(self, columns: Sequence[str], option: str | None) -> InputError:
        wanted = f"{self.name} column" if option is None else f"column {option!r}"
        return InputError(
            f"has no {wanted} among {listed(columns)}; "
            f"give its name or number with --{self.name}-column"
        )


TEXT = Role(
    "text",
    (
        "sentence1 sentencea sent1 premise texta text1 "
        "前提 前提句 前提文本 第一句 句子1 句子一 句子a 句1 文本1 文本a",
        "text t t1 s1 context 文本 原文 原句",
    ),
)
HYPOTHESIS = Role(
    "hypothesis",
    (
        "sentence2 sentenceb sent2 hypothesis textb text2 假设 假设句 假设文本 假说 第二句 "
        "句子2 句子二 句子b 句2 文本2 文本b",
        "hypo hyp h t2 s2 claim 结论 推论",
    ),
)
LABEL = Role(
    "label",
    (
        "goldlabel gold",
        "label labels 标签 标注",
        "entailment entailmentlabel entailmentjudgment relation 关系 蕴含关系 蕴涵关系",
        "value class answer 类别 答案 结果",
    ),
)
# A name that is also a label, such as `entailment`, would make a header of a row of data.
NAMES = [
    name
    for name in " ".join(TEXT.ranks + HYPOTHESIS.ranks + LABEL.ranks).split()
    if not is_label(name)
]


def guess_columns(
    sample: Sequence[Row], text: str | None, hypothesis: str | None, label: str | None
) -> tuple[str | None, str | None, str | None]:
    """Fill in the options not given, for a file without a header, from what its cells look like."""
    if all(len(row.cells) == 1 for row in sample):
        raise InputError("has only one column; put a tab or a comma between text and hypothesis")
    body = sample[1:] or sample

    def mostly(test: Callable[[str], object], column: str) -> bool:
        cells = [str(row.cells.get(column, "")) for row in body]
        return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)

    columns = [column for column in sample[0].cells if column not in (text, hypothesis, label)]
    labels = [column for column in columns if mostly(_is_label_or_dash, column)]
    numbers = [column for column in columns if mostly(_NUMBER.fullmatch, column)]
    rest = [c for c in columns if c not in labels + numbers and mostly(bool, c)]
    prose = [column for column in rest if mostly(_is_prose, column)]
    wanted = [text, hypothesis].count(None)
    sentences = prose if len(prose) == wanted else rest
    if wanted:
        if len(sentences) != wanted or _is_header(sample, sentences, labels + numbers):
            raise InputError(
                "has no header with known names, and its first row is "
                f"{listed(sample[0].cells.values())}; "
                "give names or numbers with --text-column and --hypothesis-column"
            )
        text, hypothesis = text or sentences[0], hypothesis or sentences[-1]
    spare = [column for column in columns if column not in (text, hypothesis)]
    last = [column for column in spare if column == list(sample[0].cells)[-1]]
    digits = [column for column in spare if mostly(_DIGIT.fullmatch, column)]
    candidates = labels or digits[-1:] or last
    return text, hypothesis, label or (candidates[0] if len(candidates) == 1 else None)


def _is_label_or_dash(cell: str) -> bool:
    return cell == "-" or is_label(cell)


def _is_prose(cell: str) -> bool:
    return not cell.isascii() or " " in cell


def _is_header(sample: Sequence[Row], sentences: Sequence[str], coded: Sequence[str]) -> bool:
    """Whether the first row has names such as `left` or 甲句, and is unlike the rows below it."""
    first, *body = ({column: str(cell) for column, cell in row.cells.items()} for row in sample)
    names = [first[column] for column in sentences]
    if not body or not all(map(_NAME.fullmatch, names)):
        return False
    below = [row.get(column, "") for row in body for column in sentences]
    if all(name.isascii() for name in names) and any(map(_is_prose, below)):
        return True
    codes = (first[column] for column in coded if first[column])
    if any(not _is_label_or_dash(code) and not _NUMBER.fullmatch(code) for code in codes):
        return True
    return 2 * sum(cell.endswith(("。", "！", "？")) for cell in below) > len(below)
