"""`yunhan check`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from yunhan.api import Engine
from yunhan.cli.options import Encoding, EngineOptions, Json, with_groups
from yunhan.cli.terminal import counted, note, show, show_json
from yunhan.engine.passages.report import Report
from yunhan.kb.errors import InputError
from yunhan.loaders.answers import read_answers
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import BadRow, Pair, PairFormat
from yunhan.loaders.text import read_text, source_name

_COLUMNS = ("line", "claim", "status", "passed", "score", "evidence", "why", "error")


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
    out: Annotated[
        Path | None, Option(help="With --file: a .jsonl, .csv, .tsv or .xlsx file.")
    ] = None,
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
    sheet: Annotated[str | None, Option(help="The worksheet of an xlsx file.")] = None,
    as_json: Json = False,
    engine: EngineOptions,
) -> None:
    """Check each claim of an answer against its source. Exit 1 unless all are proved."""
    if file is not None and source_file is None:
        format = PairFormat(source_column, answer_column, encoding=encoding, sheet=sheet)
        rows = read_answers(file, format)
        raise Exit(_check_rows(engine.engine(), rows, file, out, as_json, accept_estimates))
    if file is not None or source_file is None or answer_file is None:
        raise InputError("give a source file and an answer file, or --file")
    if out or source_column or answer_column or sheet:
        raise InputError("--out, --sheet and the column options need --file")
    if source_file == answer_file == "-":
        raise InputError("only one of the source and the answer can come from standard input")
    source = read_text(source_file, encoding)
    answer = read_text(answer_file, encoding)
    report = engine.engine().check(source, answer)
    if as_json:
        show_json(report.to_dict(accept_estimates=accept_estimates))
    else:
        _show(report)
    raise Exit(0 if report.passed(accept_estimates=accept_estimates) else 1)


def _check_rows(
    engine: Engine,
    rows: Iterable[Pair | BadRow],
    file: str,
    out: Path | None,
    as_json: bool,
    lenient: bool,
) -> int:
    """The exit status."""
    total = passed = bad = 0
    with open_output(out, source=file) if out else nullcontext(show_json) as write:
        for row in counted(rows, "Answers checked", prints=not out):
            total += 1
            try:
                report = engine.check(row.text, row.hypothesis) if isinstance(row, Pair) else None
            except InputError as error:
                row, report = BadRow(row.line, str(error), row.other), None
            passed += report is not None and report.passed(accept_estimates=lenient)
            if isinstance(row, BadRow):
                bad += 1
                note(f"{source_name(file)}, line {row.line}: {row.error}")
            if out and is_table(out):
                for cells in _flat(row, report, lenient):
                    write(cells)
            elif out or as_json:
                write(_nested(row, report, lenient))
            elif report is not None:
                show("\n" * (total > 1) + f"line {row.line}")
                _show(report)
    note(f"{passed:,} of {total:,} answers passed" + f"; results are in {out}" * bool(out))
    return 2 if bad else int(passed < total)


def _nested(row: Pair | BadRow, report: Report | None, lenient: bool) -> Mapping[str, object]:
    result = {} if report is None else report.to_dict(accept_estimates=lenient)
    error = {"error": row.error} if isinstance(row, BadRow) else {}
    return result | error | {"line": row.line, "input": dict(row.other)}


def _flat(
    row: Pair | BadRow, report: Report | None, lenient: bool
) -> Iterator[Mapping[str, object]]:
    """A line for each claim."""
    from yunhan.engine.passages.views import reasons, status

    cells: dict[str, object] = dict.fromkeys(_COLUMNS, "")
    cells |= {f"input_{key}" if key in cells else key: cell for key, cell in row.other.items()}
    cells["line"] = row.line
    if isinstance(row, BadRow):
        yield cells | {"error": row.error}
    for claim in () if report is None else report.claims:
        yield cells | {
            "claim": claim.claim,
            "status": status(claim),
            "passed": claim.passed(accept_estimates=lenient),
            "score": round(claim.verdict.score, 4),
            "evidence": "\n".join(quote.word for quote in claim.evidence),
            "why": " ".join(reasons(claim)),
        }


def _show(report: Report) -> None:
    from yunhan.engine.passages.views import report_view

    show(report_view(report))
