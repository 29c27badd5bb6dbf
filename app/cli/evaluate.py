"""`yunhan eval`."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.options import EngineOptions, Jobs, Json, PairOptions, with_groups
from yunhan.cli.pair_run import PairRun, Scheduler
from yunhan.cli.terminal import note, show, show_json
from yunhan.engine.evaluation import Evaluation, Scorer
from yunhan.engine.renderings import without_reasons
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, Pair, read_pairs


@with_groups
def evaluate(
    file: Annotated[str, Argument(help="Labelled pairs, or - for standard input.")],
    *,
    by: Annotated[str | None, Option(help="Also score each value of this column apart.")] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    engine: EngineOptions,
    pairs: PairOptions,
) -> None:
    """Score the engine against a file's labels."""
    unlabelled = 0

    def wanted(row: Pair | BadRow) -> bool:
        nonlocal unlabelled
        skipped = isinstance(row, Pair) and row.label is None
        unlabelled += skipped
        return not skipped

    rows = filter(wanted, read_pairs(file, pairs.format(), labelled=True))
    run = PairRun(replace(engine, two_way=False).engine(), file, jobs, scheduler)
    whole, groups = Scorer(), defaultdict[str, Scorer](Scorer)
    results = run.over(rows, without_reasons)
    try:
        for result in results:
            if not isinstance(result, BadRow) and (gold := result[0].label):
                pair, verdict = result
                if by and not whole and by not in pair.other:
                    raise InputError(f"no column {by!r}; --by can take {', '.join(pair.other)}")
                whole.add(gold, verdict)
                if by:
                    groups[str(pair.other.get(by, ""))].add(gold, verdict)
    except KeyboardInterrupt:
        if whole:
            note(f"interrupted: these figures cover the first {len(whole):,} pairs")
            _report(whole, groups, engine.two_way, as_json, unlabelled, run.tally.bad_rows)
        raise
    finally:
        results.close()
    if not whole:
        raise InputError(f"{file} has no labelled pair that could be judged")
    _report(whole, groups, engine.two_way, as_json, unlabelled, run.tally.bad_rows)
    run.tally.finish()


def _report(
    whole: Scorer,
    groups: dict[str, Scorer],
    two_way: bool,
    as_json: bool,
    unlabelled: int,
    bad: int,
) -> None:
    scores = whole.result(two_way)
    parts = {name: groups[name].result(len(scores.classes) == 2) for name in sorted(groups)}
    if as_json:
        by = {name: part.to_dict() for name, part in parts.items()}
        show_json(scores.to_dict() | {"unlabelled": unlabelled, "bad_rows": bad, "by": by})
        return
    if unlabelled:
        note(f"left out {unlabelled:,} rows without a label")
    _show(scores, parts)


def _show(scores: Evaluation, parts: dict[str, Evaluation]) -> None:
    from yunhan.engine.presentation.display import percent, table

    low, high = map(percent, scores.interval)
    accuracy = f"{percent(scores.accuracy)} (95% interval {low} to {high})"
    show(f"accuracy {accuracy} on {scores.pairs:,} pairs")
    if scores.proofs:
        precision, recall = percent(scores.proof_precision), percent(scores.proof_recall)
        show(f"{scores.proofs:,} proofs: precision {precision}, recall {recall}")
    if scores.calibration_error is not None:
        show(f"calibration error {percent(scores.calibration_error)}")
    classes = (
        (label, c.gold, c.predicted, c.correct, *map(percent, (c.precision, c.recall, c.f)))
        for label, c in scores.classes.items()
    )
    show("", table(("class", "gold", "predicted", "correct", "precision", "recall", "F"), classes))
    confusion = ((gold, *row.values()) for gold, row in scores.confusion.items())
    show("", table(("gold \\ predicted", *scores.confusion), confusion))
    if parts:
        rows = (
            (name, p.pairs, *map(percent, (p.accuracy, p.proof_precision, p.proof_recall)))
            for name, p in parts.items()
        )
        show("", table(("group", "pairs", "accuracy", "proof precision", "proof recall"), rows))
