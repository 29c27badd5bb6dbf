"""A report as people read it."""

import html

from rich.console import Group, RenderableType

from yunhan.engine.passages.report import CheckedClaim, Report
from yunhan.engine.presentation import display
from yunhan.engine.presentation.escaping import printable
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


def reasons(claim: CheckedClaim) -> list[str]:
    """The explanation without the words that are simply shared, and without its closing line."""
    from yunhan.engine.presentation.explanation import explain_gap, explain_step

    steps = (explain_step(step, "en") for step in claim.verdict.steps)
    gaps = (explain_gap(gap, "en") for gap in claim.verdict.gaps)
    return list(dict.fromkeys(filter(None, (*steps, *gaps))))


def summary(report: Report) -> str:
    statuses = [status(claim) for claim in report.claims]
    counts = ", ".join(f"{statuses.count(each)} {each}" for each in dict.fromkeys(statuses))
    return f"{len(statuses)} claim{'s' * (len(statuses) > 1)}: {counts}"


def report_view(report: Report) -> RenderableType:
    lines = []
    for number, claim in enumerate(report.claims, 1):
        style = f"bold {_COLOURS.get(status(claim), 'yellow')}"
        lines.append(display.plain(f"{number}. {status(claim)}: {claim.claim}", style))
        lines += (display.plain(f"   {line}") for line in _details(claim))
    return Group(*lines, display.plain(f"\n{summary(report)}"))


def report_html(report: Report) -> str:
    def text(line: str) -> str:
        return html.escape(printable(line))

    items = (
        "<br>".join([f"<b>{status(claim)}: {text(claim.claim)}</b>", *map(text, _details(claim))])
        for claim in report.claims
    )
    return f"<ol>{''.join(f'<li>{item}</li>' for item in items)}</ol><p>{summary(report)}</p>"


def _details(claim: CheckedClaim) -> list[str]:
    quotes = (f"[{each.span[0]}:{each.span[1]}] {each.word}" for each in claim.evidence)
    return [*quotes, *reasons(claim)]
