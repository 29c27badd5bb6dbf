"""A batch's verdicts: a proof where there is one, and otherwise the gaps and an estimate."""

from yunhan.engine.deciding import decide, rounded
from yunhan.engine.lexical import estimate, features, steps
from yunhan.engine.lexical.cases import Case, try_cases
from yunhan.engine.lexical.exclusion import compatible
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.model import Assessment
from yunhan.engine.lexical.searching import TRUST, Searched, search_cases
from yunhan.engine.lexical.suppositions import missing_fact
from yunhan.engine.model import Batch
from yunhan.engine.verdict import Decider, Gap, GapKind, Verdict
from yunhan.loaders.labels import Label


def assess(batch: Batch, *, strict: bool) -> list[Assessment]:
    cases = try_cases(batch)
    searched = [Searched()] * len(cases)
    if batch.search and not strict:
        searched = search_cases(batch.search, cases)
    return [_assess(strict, *each) for each in zip(cases, searched, strict=True)]


def _assess(strict: bool, case: Case, searched: Searched) -> Assessment:
    meanings, outcome = case.meanings, case.outcome
    shown = steps.steps(case.text, case.hypothesis, case.wanted, outcome.attempt)
    if label := outcome.label:
        shares = None if strict else rounded(estimate.load().after_proof(label))
        score = 1.0 if label is Label.ENTAILMENT else -1.0
        return Assessment(Verdict(label, score, Decider.PROOF, shown, (), shares), mismatch=False)
    gaps = (*_gaps(meanings, case), *searched.gaps)
    mismatch = case.mismatch and searched.label is not Label.ENTAILMENT
    if strict:
        return Assessment(Verdict(Label.NEUTRAL, 0.0, Decider.PROOF, shown, gaps), mismatch)
    odds = estimate.load().estimate(features.describe(meanings, case.given, case.wanted, outcome))
    if compatible(meanings, case.given, case.wanted, outcome.attempt):
        rivals = (Label.CONTRADICTION, Label.NEUTRAL)
        odds |= zip(rivals, sorted(odds[each] for each in rivals), strict=True)
    if searched.label:
        odds = {k: (1 - TRUST) * share + TRUST * (k is searched.label) for k, share in odds.items()}
    if cited := {step.hypothesis: step for step in searched.steps}:
        shown = tuple(cited.get(step.hypothesis, step) for step in shown)
    verdict = Verdict(Label.NEUTRAL, 0.0, Decider.ESTIMATE, shown, gaps)
    return Assessment(decide(verdict, odds, mismatch=mismatch), mismatch)


def _gaps(meanings: Meanings, case: Case) -> list[Gap]:
    outcome = case.outcome
    closing, fact = missing_fact(meanings, case.given, case.wanted, outcome) or (None, None)
    gaps = list(steps.gaps(meanings, case.text, case.hypothesis, outcome.attempt))
    if closing and (where := steps.mention(case.hypothesis, closing.wanted)):
        given = steps.mention(case.text, closing.given)
        gap = next((g for g in gaps if g.hypothesis == where and g.reason == closing.flaw), None)
        closed = Gap(
            gap.kind if gap else GapKind.NOT_STATED, where, closing.flaw.value, fact, given
        )
        gaps = [closed, *(each for each in gaps if each is not gap)]
    return gaps
