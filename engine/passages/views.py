"""A report as people read it."""

import html
from collections import Counter

from rich.console import Group, RenderableType

from yunhan.engine.passages.report import CheckedClaim, Report
from yunhan.engine.presentation import display
from yunhan.engine.presentation.escaping import printable
from yunhan.engine.presentation.wording import wording
from yunhan.loaders.labels import Label

_PROVED = {Label.ENTAILMENT: "proved"}
_UNPROVED = {Label.ENTAILMENT: "likely", Label.CONTRADICTION: "unlikely"}
_COLOURS = {"proved": "green", "contradicted": "red", "conflict": "red"}


def status(claim: CheckedClaim) -> str:
    if claim.conflict:
        return "conflict"
    if claim.verdict.proved:
        return _PROVED.get(claim.verdict.label, "contradicted")
    return _UNPROVED.get(claim.verdict.label, "unsupported")


def reasons(claim: CheckedClaim, language: str = "en") -> list[str]:
    """The explanation without the words that are simply shared, and without its closing line."""
    from yunhan.engine.presentation.explanation import explain_gap, explain_step

    steps = (explain_step(step, language) for step in claim.verdict.steps)
    gaps = (explain_gap(gap, language) for gap in claim.verdict.gaps)
    return list(dict.fromkeys(filter(None, (*steps, *gaps))))


def summary(report: Report, language: str = "en") -> str:
    words, statuses = wording(language)["check"], Counter(map(status, report.claims))
    counts = words["comma"].join(
        words["count"].format(count=count, status=words.get(each, each))
        for each, count in statuses.items()
    )
    total = statuses.total()
    return words["one" if total == 1 else "several"].format(total=total, counts=counts)


def report_view(report: Report, language: str = "en") -> RenderableType:
    words, lines = wording(language)["check"], []
    for number, claim in enumerate(report.claims, 1):
        found = status(claim)
        line = words["claim"].format(
            number=number, status=words.get(found, found), claim=claim.claim
        )
        lines.append(display.plain(line, f"bold {_COLOURS.get(found, 'yellow')}"))
        lines += (display.plain(f"   {line}") for line in _details(claim, language))
    return Group(*lines, display.plain(f"\n{summary(report, language)}"))


def report_html(report: Report) -> str:
    def text(line: str) -> str:
        return html.escape(printable(line))

    items = (
        "<br>".join([f"<b>{status(claim)}: {text(claim.claim)}</b>", *map(text, _details(claim))])
        for claim in report.claims
    )
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol><p>{summary(report)}</p>"


def _details(claim: CheckedClaim, language: str = "en") -> list[str]:
    quotes = (f"[{each.span[0]}:{each.span[1]}] {each.word}" for each in claim.evidence)
    return [*quotes, *reasons(claim, language)]
