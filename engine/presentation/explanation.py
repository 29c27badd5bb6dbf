"""A verdict in plain sentences, in English or Chinese."""

import tomllib
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.verdict import Decider, Gap, Mention, Step, Verdict
from yunhan.kb.errors import InputError
from yunhan.kb.relation_names import in_chinese

_QUOTES = {"en": ("", "", ", "), "zh": ("“", "”", "、")}


def explain(verdict: Verdict, language: str) -> list[str]:
    if language not in _QUOTES:
        raise InputError(f"unknown language {language!r}; use en or zh")
    phrases = _phrases()[language]["verdicts"]
    shared = [_quoted(s.hypothesis, language) for s in verdict.steps if s.relation == "same"]
    lines = [phrases["shared"].format(h=_QUOTES[language][2].join(shared))] if shared else []
    lines += filter(None, (explain_step(step, language) for step in verdict.steps))
    for gap in verdict.gaps:
        lines.append(explain_gap(gap, language))
        if gap.missing_fact:
            first, relation, second = gap.missing_fact
            named = in_chinese(relation) if language == "zh" else relation
            lines.append(phrases["missing_fact"].format(fact=f"{first} {named} {second}"))
    if verdict.proved:
        lines.append(phrases["entailment" if verdict.score > 0 else "contradiction"])
    elif verdict.decided_by is not Decider.FORMULA:
        lines.append(phrases["open" if verdict.decided_by is Decider.PROOF else "estimate"])
    return list(dict.fromkeys(lines))


def explain_step(step: Step, language: str) -> str:
    """Nothing, for a word that is simply the same or has no match."""
    phrases = _phrases()[language]
    wording = phrases["relations"].get(step.relation, "")
    if step.relation not in ("same", "negates") and (step.rule != "place" or step.value > 0):
        wording = phrases["rules"].get(step.rule, wording)
    given, wanted = (
        _quoted(step.text or step.hypothesis, language),
        _quoted(step.hypothesis, language),
    )
    return wording.format(t=given, h=wanted, relation=step.relation)


def explain_gap(gap: Gap, language: str) -> str:
    phrases = _phrases()[language]["gaps"]
    reason = gap.reason if gap.text or gap.reason not in ("name", "direction") else "word"
    wording = phrases.get(gap.kind) or phrases.get(reason, phrases["word"])
    given, wanted = _quoted(gap.text or gap.hypothesis, language), _quoted(gap.hypothesis, language)
    return wording.format(t=given, h=wanted, reason=gap.reason)


def _quoted(mention: Mention, language: str) -> str:
    opening, closing, _ = _QUOTES[language]
    return f"{opening}{mention.word}{closing}"


@cache
def _phrases() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads((wordlists.DATA / "explanations.toml").read_text("utf-8"))
