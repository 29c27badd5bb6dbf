"""Labelled pairs, cut into words and split for early stopping."""

import hashlib
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from yunhan.engine.analysis.vectors import words_of
from yunhan.engine.evaluation import THREE_WAY, TWO_WAY
from yunhan.engine.verdict import two_way_label
from yunhan.kb.errors import InputError
from yunhan.kb.spelling import is_blank
from yunhan.loaders.labels import Label

Labelled: TypeAlias = tuple[str, str, Label | str]

MAX_CHARACTERS = 2_000  # training keeps every step's state for the backward pass
_VALIDATION_SHARE = 0.1
_VALIDATION_PAIRS = 2_000  # at most


@dataclass(frozen=True, slots=True)
class Example:
    text: tuple[str, ...]
    hypothesis: tuple[str, ...]
    label: Label


@dataclass(frozen=True, slots=True)
class Corpus:
    training: Sequence[Example]
    validation: Sequence[Example]
    labels: tuple[Label, ...]


def check_example(text: str, hypothesis: str) -> None:
    for name, string in (("text", text), ("hypothesis", hypothesis)):
        if not isinstance(string, str) or is_blank(string):
            raise InputError(f"the {name} is empty or is not a string")
        if len(string) > MAX_CHARACTERS:
            raise InputError(
                f"the {name} has {len(string):,} characters, and training takes at most"
                f" {MAX_CHARACTERS:,}; summarise it first"
            )


def prepare(pairs: Iterable[Labelled], validation: Iterable[Labelled] | None = None) -> Corpus:
    training = list(_examples(pairs))
    present = {example.label for example in training}
    two_way = Label.NOT_ENTAILMENT in present
    labels = TWO_WAY if two_way else tuple(label for label in THREE_WAY if label in present)
    if len(present) < 2 or (two_way and Label.ENTAILMENT not in present):
        found = " and ".join(sorted(present)) or "no labelled pair"
        raise InputError(f"training needs pairs of at least two labels, and there is {found} only")
    if validation is None:
        training, held = _split(training)
    elif not (held := list(_examples(validation))):
        raise InputError("there is no labelled validation pair; give some, or leave the file out")
    if two_way:
        training, held = _merged(training), _merged(held)
    if strange := {example.label for example in held} - {*labels}:
        raise InputError(
            f"the validation pairs have the label {min(strange)}, and no training pair does;"
            " label both alike"
        )
    return Corpus(training, held, labels)


def _examples(pairs: Iterable[Labelled]) -> Iterator[Example]:
    words = cache(lambda string: tuple(map(sys.intern, words_of(string))))
    for number, pair in enumerate(pairs, 1):
        try:
            text, hypothesis, label = pair
            check_example(text, hypothesis)
            yield Example(words(text), words(hypothesis), Label(label))
        except (TypeError, ValueError) as error:
            raise InputError(
                f"pair {number} is not a usable (text, hypothesis, label): {error}"
            ) from None


def _split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """By the text, which would otherwise be learnt by heart, and whatever the seed."""
    sizes = Counter(example.text for example in examples)
    if len(sizes) < 2:
        raise InputError("all the pairs have one text; add others, or give validation pairs")
    wanted = min(_VALIDATION_SHARE * len(examples), _VALIDATION_PAIRS)
    held = set()
    shuffled = sorted(sizes, key=lambda words: hashlib.sha256("".join(words).encode()).digest())
    for text in shuffled[1:]:  # one text at least stays for training
        held.add(text)
        if (wanted := wanted - sizes[text]) <= 0:
            break
    return [e for e in examples if e.text not in held], [e for e in examples if e.text in held]


def _merged(examples: Sequence[Example]) -> list[Example]:
    return [replace(each, label=two_way_label(each.label)) for each in examples]
