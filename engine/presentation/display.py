"""Tables for a terminal, with Rich."""

import io
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from yunhan.engine.presentation.escaping import printable
from yunhan.engine.presentation.wording import basis, wording
from yunhan.engine.verdict import Step, Verdict
from yunhan.loaders.labels import Label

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
    sentences = plain("\n".join(["", *verdict.explain(language)]))
    words = wording(language)["table"]
    headline = words["headline"].format(
        label=_named("labels", verdict.label, language),
        basis=words[basis(verdict)],
        score=verdict.score,
    )
    return Group(
        plain(headline, f"bold {_COLOURS.get(verdict.label, 'yellow')}"),
        table(words["columns"].split(), _rows(verdict, language)),
        sentences,
    )


def as_text(view: RenderableType) -> str:
    page = io.StringIO()
    Console(file=page, width=120, color_system=None, force_jupyter=False).print(view)
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _named(kind: str, name: str, language: str) -> str:
    """In English, the name that JSON and `kb add` use."""
    return name if language == "en" else wording(language)[kind].get(name, name)


def _grounds(step: Step) -> str:
    if step.citation:
        return f"{step.citation.snippet}\n{step.citation.address}"
    return "\n".join(fact.cited() for fact in step.path)


def _rows(verdict: Verdict, language: str) -> list[tuple[str, ...]]:
    return [
        (
            step.hypothesis.word,
            step.text.word if step.text else "",
            _named("relations", step.relation, language),
            step.rule,
            f"{step.value:.2f}",
            _grounds(step),
        )
        for step in verdict.steps
    ]
