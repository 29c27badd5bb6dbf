"""The names of labels, relations and a verdict's parts, in English or Chinese."""

import tomllib
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.verdict import Decider, Verdict


@cache
def wording(language: str) -> dict[str, dict[str, str]]:
    tables = tomllib.loads((wordlists.DATA / "picture.toml").read_text("utf-8"))
    return dict(tables[language])


def relation_name(relation: str, language: str) -> str:
    return wording(language)["relations"].get(relation, relation.replace("_", " "))


def basis(verdict: Verdict) -> str:
    """What the verdict rests on, as a key of the wording."""
    if verdict.decided_by is Decider.PROOF and not verdict.proved:
        return "open"
    return verdict.decided_by.value
