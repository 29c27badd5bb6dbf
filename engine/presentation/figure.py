"""A verdict as HTML, for the workbench, notebooks and report files. It needs no script."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from yunhan.engine import wordlists
from yunhan.engine.presentation.escaping import escaped
from yunhan.engine.presentation.explanation import explain_gap, explain_step
from yunhan.engine.presentation.picture import draw, tone
from yunhan.engine.presentation.wording import basis, relation_name, wording
from yunhan.engine.verdict import Decider, Step, Verdict
from yunhan.kb.exploring import along
from yunhan.kb.records import Fact, Node, SynsetId, keyed_node
from yunhan.kb.store import Reader


@cache
def stylesheet() -> str:
    return (wordlists.DATA / "picture.css").read_text("utf-8")


def synset_names(reader: Reader, verdicts: Iterable[Verdict]) -> dict[str, str]:
    """The words to show for each synset on the verdicts' paths."""
    facts = [fact for verdict in verdicts for step in verdict.steps for fact in step.path]
    nodes = along(reader, facts).nodes if facts else ()
    return {str(keyed_node(node.id)): node.name for node in nodes}


def figure(verdict: Verdict, language: str = "en", names: Mapping[str, str] | None = None) -> str:
    reasons = "".join(_reasons(verdict, language, names or {}))
    return (
        f'<figure class="yunhan {verdict.label} {"proved" if verdict.proved else "unproved"}">'
        f"{_headline(verdict, language)}"
        f'<div class="alignment">{draw(verdict, language)}</div>'
        f'<ul class="reasons">{reasons}</ul></figure>'
    )


def notebook_figure(verdict: Verdict) -> str:
    return f"<style>{stylesheet()}</style>{figure(verdict)}"


def page_opening(language: str) -> str:
    """The start of a file that stands alone. Figures and paragraphs follow, and need no end."""
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy"'
        " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f'<title>Yunhan</title><style>{stylesheet()}</style><body class="yunhan-report">\n'
    )


def _headline(verdict: Verdict, language: str) -> str:
    phrases = wording(language)
    grounds = phrases["bases"][basis(verdict)]
    shares = verdict.probabilities if not verdict.proved else None
    odds = [f"{phrases['labels'][label]} {share:.0%}" for label, share in (shares or {}).items()]
    if verdict.decided_by is Decider.FORMULA:
        odds = [f"{phrases['captions']['score']} {verdict.score:.2f}"]
    return (
        f'<figcaption><b class="label">{phrases["labels"][verdict.label]}</b>'
        f'<span class="basis">{grounds}</span><span class="odds">{" · ".join(odds)}</span>'
        "</figcaption>"
    )


def _reasons(verdict: Verdict, language: str, names: Mapping[str, str]) -> Iterator[str]:
    """The lines of `Verdict.explain`, each tied to the step or the gap that it tells of."""
    steps = {explain_step(step, language): n for n, step in enumerate(verdict.steps)}
    gaps = {explain_gap(gap, language) for gap in verdict.gaps}
    lines = verdict.explain(language)
    for line in lines:
        if line in steps:
            step = verdict.steps[steps[line]]
            shown = escaped(line)
            if grounds := _grounds(step, language, names):
                shown = f"<details><summary>{shown}</summary>{grounds}</details>"
            yield f'<li class="{tone(step)}" data-step="{steps[line]}">{shown}</li>'
        else:
            kind = "open" if line in gaps else "closing" if line == lines[-1] else "same"
            yield f'<li class="{kind}">{escaped(line)}</li>'


def _grounds(step: Step, language: str, names: Mapping[str, str]) -> str:
    if cited := step.citation:
        return f"<blockquote>{escaped(cited.snippet)}<br>{escaped(cited.address)}</blockquote>"
    facts = "".join(_fact(fact, language, names) for fact in step.path)
    return facts and f'<ol class="path">{facts}</ol>'


def _fact(fact: Fact, language: str, names: Mapping[str, str]) -> str:
    def end(node: Node) -> str:
        if not isinstance(node, SynsetId):
            return f"<b>{escaped(node)}</b>"
        shown = escaped(names.get(node.id) or node.id)
        return f'<span class="synset" title="{escaped(node.id)}">{shown}</span>'

    return (
        f"<li>{end(fact.head)} <i>{relation_name(fact.relation, language)} →</i> {end(fact.tail)}"
        f' <span class="source">{escaped(fact.source)}</span></li>'
    )
