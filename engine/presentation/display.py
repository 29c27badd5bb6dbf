"""Tables for a terminal, with Rich."""

import io
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from yunhan.engine.presentation.escaping import printable
from yunhan.engine.verdict import Decider, Step, Verdict
from yunhan.loaders.labels import Label

_COLUMNS = ("hypothesis", "text", "relation", "rule", "value", "facts")
_COLOURS = {Label.ENTAILMENT: "green", Label.CONTRADICTION: "red"}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def plain(text: str, style: str = "") -> Text:
    """A user's text, which neither Rich nor the terminal may read as markup."""
    return Text(printable(text), style)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        shown.add_column(plain(column), overflow="fold")
    for row in rows:
        shown.add_row(*(plain(str(cell)) for cell in row))
    return shown


def verdict_view(verdict: Verdict, language: str = "en") -> RenderableType:
    headline = plain(_headline(verdict), f"bold {_COLOURS.get(verdict.label, 'yellow')}")
    sentences = plain("\n".join(["", *verdict.explain(language)]))
    return Group(headline, table(_COLUMNS, _rows(verdict)), sentences)


def as_text(view: RenderableType) -> str:
    page = io.StringIO()
    Console(file=page, width=120, color_system=None, force_jupyter=False).print(view)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _headline(verdict: Verdict) -> str:
    unproved = "no proof" if verdict.decided_by is Decider.PROOF else f"by {verdict.decided_by}"
    basis = "proved" if verdict.proved else unproved
    return f"{verdict.label} ({basis}, score {verdict.score:.2f})"


def _grounds(step: Step) -> str:
    if step.citation:
        return f"{step.citation.snippet}\n{step.citation.address}"
    return "\n".join(fact.cited() for fact in step.path)


def _rows(verdict: Verdict) -> list[tuple[str, ...]]:
    return [
        (
            step.hypothesis.word,
            step.text.word if step.text else "",
            step.relation,
            step.rule,
            f"{step.value:.2f}",
            _grounds(step),
        )
        for step in verdict.steps
    ]
