"""What a text and a hypothesis must be for the engine to take them."""

from yunhan.kb.errors import InputError
from yunhan.kb.spelling import is_blank

MAX_TEXT = 1_000_000
MAX_HYPOTHESIS = 10_000


def check_pair(text: str, hypothesis: str) -> None:
    _check_string("text", text, MAX_TEXT)
    _check_string("hypothesis", hypothesis, MAX_HYPOTHESIS)


def check_answer(source: str, answer: str) -> None:
    # On first use: they load the grammar, which most commands never need.
    from yunhan.engine.analysis.splitting import split_sentences
    from yunhan.engine.passages.layout import is_worded

    _check_string("source", source, MAX_TEXT)
    _check_string("answer", answer, MAX_HYPOTHESIS)
    if not any(is_worded(answer, sentence) for sentence in split_sentences(answer)):
        raise InputError("the answer has no claim to check, only marks and punctuation")


def _check_string(name: str, string: str, limit: int) -> None:
    if not isinstance(string, str):
        raise InputError(f"the {name} must be a string, not {type(string).__name__}")
    if len(string) > limit:
        raise InputError(f"the {name} has {len(string):,} characters, and the limit is {limit:,}")
    if is_blank(string):
        raise InputError(f"the {name} is empty")
