"""`yunhan check`."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from yunhan.api import Engine
from yunhan.cli.options import Encoding, EngineOptions, Json, Language, Out, Sheet, with_groups
from yunhan.cli.result_rows import Cells, Flat, nested
from yunhan.cli.row_run import RowRun
from yunhan.cli.terminal import counted, note, show, show_json
from yunhan.engine.limits import MAX_HYPOTHESIS, MAX_TEXT
from yunhan.engine.passages.report import Report
from yunhan.kb.errors import InputError
from yunhan.loaders.answers import read_answers
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import BadRow, Pair, PairFormat
from yunhan.loaders.text import read_text

_COLUMNS = ("claim", "status", "passed", "score", "evidence", "why")


@with_groups
def check(
    source_file: Annotated[
        str | None, Argument(help="What is known; - for standard input.")
    ] = None,
    answer_file: Annotated[
        str | None, Argument(help="What is claimed; - for standard input.")
    ] = None,
    *,
    file: Annotated[str | None, Option(help="A file of source and answer rows, or -.")] = None,
    out: Out = None,
    accept_estimates: Annotated[
        bool, Option("--accept-estimates", help="Pass a claim that is entailed without a proof.")
    ] = False,
    source_column: Annotated[
        str | None, Option("--source-column", "--text-column", help="A column's name or number.")
    ] = None,
    answer_column: Annotated[
        str | None, Option("--answer-column", "--hypothesis-column", help="A name or number.")
    ] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    as_json: Json = False,
    lang: Language = "en",
    engine: EngineOptions,
) -> None:
    """Check each claim of an answer against its source. Exit 1 unless all are proved."""
    if file is not None and source_file is None:
        format = PairFormat(source_column, answer_column, encoding=encoding, sheet=sheet)
        rows = read_answers(file, format)
        return _check_rows(engine.engine(), rows, file, out, as_json, accept_estimates, lang)
    if file is not None or source_file is None or answer_file is None:
        raise InputError("give a source file and an answer file, or --file")
    if out or source_column or answer_column or sheet:
        raise InputError("--out, --sheet and the column options need --file")
    if source_file == answer_file == "-":
        raise InputError("only one of the source and the answer can come from standard input")
    source = read_text(source_file, encoding, limit=MAX_TEXT)
    answer = read_text(answer_file, encoding, limit=MAX_HYPOTHESIS)
    report = engine.engine().check(source, answer)
    if as_json:
        show_json(report.to_dict(accept_estimates=accept_estimates))
    else:
        _show(report, lang)
    raise Exit(0 if report.passed(accept_estimates=accept_estimates) else 1)


def _check_rows(
    engine: Engine,
    rows: Iterable[Pair | BadRow],
    file: str,
    out: Path | None,
    as_json: bool,
    lenient: bool,
    language: str,
) -> None:
    run, flat = RowRun(), Flat(_COLUMNS)
    results = run.over(file, rows, lambda row: engine.check(row.text, row.hypothesis))
    total = passed = 0
    with open_output(out, source=file) if out else nullcontext(show_json) as write:
        for result in counted(results, "Answers checked", prints=not out):
            row, report = (result, None) if isinstance(result, BadRow) else result
            total += 1
            passed += report is not None and report.passed(accept_estimates=lenient)
            if out and is_table(out):
                for cells in [{}] if report is None else _claim_cells(report, lenient, language):
                    write(flat(row, cells))
            elif out or as_json:
                said = None if report is None else report.to_dict(accept_estimates=lenient)
                write(nested(row, said))
            elif report is not None:
                show("\n" * (total > 1) + f"line {row.line}")
                _show(report, language)
    note(f"{passed:,} of {total:,} answers passed" + f"; results are in {out}" * bool(out))
    run.finish()
    raise Exit(int(passed < total))


def _claim_cells(report: Report, lenient: bool, language: str) -> list[Cells]:
    from yunhan.engine.passages.views import reasons, status

    return [
        {
            "claim": claim.claim,
            "status": status(claim),
            "passed": claim.passed(accept_estimates=lenient),
            "score": round(claim.verdict.score, 4),
            "evidence": "\n".join(quote.word for quote in claim.evidence),
            "why": " ".join(reasons(claim, language)),
        }
        for claim in report.claims
    ]


def _show(report: Report, language: str) -> None:
    from yunhan.engine.passages.views import report_view

    show(report_view(report, language))
