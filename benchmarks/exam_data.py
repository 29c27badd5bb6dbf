"""The exam questions, and which of them are kept from tuning."""

import hashlib
from pathlib import Path

from yunhan.loaders.questions import Question, read_questions


def tuning(data: Path, name: str) -> list[Question]:
    return [question for question in _read(data, name) if not _set_aside(question, name)]


def held_out(data: Path, name: str) -> list[Question]:
    return [question for question in _read(data, name) if _set_aside(question, name)]


def _read(data: Path, name: str) -> list[Question]:
    rows = read_questions(data / "exam" / f"{name}.jsonl")
    return [row for row in rows if isinstance(row, Question)]


def _set_aside(question: Question, name: str) -> bool:
    """About half, by the passage. Title questions all serve for tuning, being like main ideas."""
    odd = hashlib.sha256(question.passage.encode()).digest()[1] % 2 == 1
    return odd and (name == "main_idea" or question.other["type"] != "标题填入")
