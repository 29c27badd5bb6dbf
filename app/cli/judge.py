"""`yunhan judge`."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yunhan.api import Engine
from yunhan.cli import judged_rows
from yunhan.cli.options import EngineOptions, Jobs, Json, Language, PairOptions, with_groups
from yunhan.cli.pair_run import PairRun, Scheduler
from yunhan.cli.terminal import amount, note, show, show_json
from yunhan.engine import renderings
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError
from yunhan.loaders.output import check_destination, is_table, open_output
from yunhan.loaders.pairs import BadRow, Pair, read_pairs
from yunhan.resuming import Kept, skip_written

Rows = Iterator[Pair | BadRow]


@with_groups
def judge(
    text: Annotated[str | None, Argument(help="What is known.")] = None,
    hypothesis: Annotated[str | None, Argument(help="What may follow from it.")] = None,
    *,
    file: Annotated[str | None, Option(help="A file of pairs, or - for standard input.")] = None,
    out: Annotated[
        Path | None, Option(help="Write to a .jsonl, .csv, .tsv, .xlsx or .html file.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Continue an interrupted --out.")] = False,
    accept_edits: Annotated[
        bool, Option("--accept-edits", help="Resume even though the graph has changed.")
    ] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
    lang: Language = "en",
    engine: EngineOptions,
    pairs: PairOptions,
) -> None:
    """Judge one pair and show why, or judge every pair of a file."""
    if resume and (file is None or not out):
        raise InputError("--resume needs --file, and the --out to continue")
    if accept_edits and not resume:
        raise InputError("--accept-edits needs --resume")
    if file is not None and text is None:
        rows = read_pairs(file, pairs.format())
    elif file is None and text is not None and hypothesis is not None:
        if scheduler is not None:
            raise InputError("--scheduler needs --file")
        if not out:
            return _show_one(engine.engine().judge(text, hypothesis), as_json, lang)
        rows = iter([Pair(1, text, hypothesis, None, {})])
    else:
        raise InputError("give a text and a hypothesis, or --file")
    chosen = engine.engine()
    run = PairRun(chosen, file or "the pair", jobs, scheduler, prints=not out)
    if not out:
        _print(run, rows, chosen, as_json)
    elif out.suffix.lower() in (".html", ".htm") and not resume:
        from yunhan.cli.judge_report import write_report

        check_destination(out, file)
        with closing(run.over(rows, renderings.whole)) as results:
            count = write_report(results, out, lang, chosen.kb.store)
        note(f"wrote {amount(count, 'row')} to {out}")
    else:
        _write(run, rows, chosen, lang, file, out, resume, accept_edits)
    return run.tally.finish()


def _show_one(verdict: Verdict, as_json: bool, language: str) -> None:
    from yunhan.engine.presentation.display import verdict_view

    if as_json:
        show_json(verdict.to_dict())
    else:
        show(verdict_view(verdict, language))


def _print(run: PairRun, rows: Rows, engine: Engine, as_json: bool) -> None:
    shape = judged_rows.JsonRows(engine.settings) if as_json else judged_rows.TerminalRows()
    with closing(run.over(rows, shape.render)) as results:
        for result in results:
            if line := shape(result):
                print(line, flush=run.piped)


def _write(
    run: PairRun,
    rows: Rows,
    engine: Engine,
    language: str,
    file: str | None,
    out: Path,
    resume: bool,
    accept_edits: bool,
) -> None:
    shape: judged_rows.FileRows = judged_rows.JsonRows(engine.settings)
    if is_table(out):
        shape = judged_rows.TableRows(engine.settings, language, first := next(rows))
        rows = chain([first], rows)
    kept, count = Kept(), 0
    if resume:
        check_destination(out, file)
        revision = None if accept_edits else engine.kb.store.revision()
        kept = skip_written(out, rows, shape.checksums, revision)
        run.tally.bad_rows = kept.bad_rows
        if kept.rows:
            bad = f", {kept.bad_rows:,} of them bad" if kept.bad_rows else ""
            note(f"keeping {amount(kept.rows, 'row')} of {out}{bad}")
    with (
        open_output(out, source=file, keep=kept.size) as write,
        closing(run.over(rows, shape.render)) as results,
    ):
        for result in results:
            write(shape(result))
            count += 1
    note(f"wrote {amount(count, 'row')} to {out}")
