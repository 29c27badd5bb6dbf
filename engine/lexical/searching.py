"""What a search says about the words that stopped a proof. It only moves the estimate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from yunhan.engine.lexical import steps
from yunhan.engine.lexical.cases import Case
from yunhan.engine.lexical.prover import prove
from yunhan.engine.lexical.suppositions import Supposing, word_pairs
from yunhan.engine.search.findings import Failure
from yunhan.engine.verdict import Gap, Step
from yunhan.kb.kinship import OPPOSED
from yunhan.loaders.labels import Label

if TYPE_CHECKING:
    from yunhan.engine.search.evidence import Search

TRUST = 0.8
"""About how often a finding is right; see docs/search.md."""


@dataclass(frozen=True, slots=True)
class Searched:
    label: Label | None = None  # what would be proved if the findings were facts
    steps: tuple[Step, ...] = ()
    gaps: tuple[Gap, ...] = ()


def search_cases(search: "Search", cases: Sequence[Case]) -> list[Searched]:
    asked = [
        {
            (d.given.text, d.wanted.text): d
            for d in (() if case.outcome.label else word_pairs(case.outcome))
            if d.given
            and d.wanted
            and not case.meanings.paths.blocked((), d.given.text, d.wanted.text)
        }
        for case in cases
    ]
    answers = search.relations(dict.fromkeys(pair for pairs in asked for pair in pairs))
    results = []
    for case, defects in zip(cases, asked, strict=True):
        searched, supposed = Searched(), {}
        for pair, defect in defects.items():
            where = steps.mention(case.hypothesis, defect.wanted) or steps.whole(case.hypothesis)
            given = steps.mention(case.text, defect.given)
            if isinstance(answer := answers[pair], Failure):
                searched = replace(searched, gaps=(*searched.gaps, answer.gap(where)))
            elif answer:
                kinship = supposed[pair] = answer[0].kinship
                value = -TRUST if kinship in OPPOSED else TRUST
                step = Step(
                    where, given, kinship.value, "search", value, citation=answer[0].citation
                )
                searched = replace(searched, steps=(*searched.steps, step))
        if supposed:
            outcome = prove(Supposing(case.meanings, supposed), case.given, case.wanted)
            searched = replace(searched, label=outcome.label)
        results.append(searched)
    return results
