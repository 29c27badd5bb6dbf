"""`yunhan judge`."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yunhan.cli.options import EngineOptions, Jobs, Json, PairOptions, with_groups
from yunhan.cli.pair_run import PairRun
from yunhan.cli.terminal import note, show, show_json
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import BadRow, Pair, read_pairs

_COLUMNS = ("line", "text", "hypothesis", "label", "proved", "score", "decided_by", "why", "error")


@with_groups
def judge(
    text: Annotated[str | None, Argument(help="What is known.")] = None,
    hypothesis: Annotated[str | None, Argument(help="What may follow from it.")] = None,
    *,
    file: Annotated[str | None, Option(help="A file of pairs, or - for standard input.")] = None,
    out: Annotated[Path | None, Option(help="Write to a .jsonl, .csv, .tsv or .xlsx file.")] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    engine: EngineOptions,
    pairs: PairOptions,
) -> None:
    """Judge one pair and show why, or judge every pair of a file."""
    if file is not None and text is None:
        rows = read_pairs(file, pairs.format())
    elif file is None and text is not None and hypothesis is not None:
        rows = iter([Pair(1, text, hypothesis, None, {})])
        if not out:
            return _judge_one(engine, text, hypothesis, as_json)
    else:
        raise InputError("give a text and a hypothesis, or --file")
    run = PairRun(engine.engine(), file or "the pair", jobs, prints=not out)
    printer = show_json if as_json else _show_row
    shape = _flat if (is_table(out) if out else not as_json) else _nested
    with open_output(out, source=file) if out else nullcontext(printer) as write:
        count = 0
        for result in run.over(rows):
            write(shape(result))
            count += 1
    if out:
        note(f"wrote {count:,} rows to {out}")
    return run.finish()


def _judge_one(options: EngineOptions, text: str, hypothesis: str, as_json: bool) -> None:
    from yunhan.engine.display import verdict_view

    verdict = options.engine().judge(text, hypothesis)
    if as_json:
        show_json(verdict.to_dict())
    else:
        show(verdict_view(verdict))


def _nested(result: tuple[Pair, Verdict] | BadRow) -> Mapping[str, object]:
    if isinstance(result, BadRow):
        return {"error": result.error, "line": result.line, "input": dict(result.other)}
    pair, verdict = result
    return verdict.to_dict() | {"line": pair.line, "input": dict(pair.other)}


def _flat(result: tuple[Pair, Verdict] | BadRow) -> Mapping[str, object]:
    cells: dict[str, object] = dict.fromkeys(_COLUMNS, "")
    if isinstance(result, BadRow):
        other = result.other
        cells |= {"line": result.line, "error": result.error}
    else:
        pair, verdict = result
        other = pair.other
        cells |= {"line": pair.line, "text": pair.text, "hypothesis": pair.hypothesis}
        cells |= {"label": verdict.label.value, "proved": verdict.proved}
        cells |= {"score": round(verdict.score, 4), "decided_by": verdict.decided_by.value}
        cells |= {"why": ""}
    return cells | {f"input_{key}" if key in cells else key: cell for key, cell in other.items()}


def _show_row(row: Mapping[str, object]) -> None:
    from yunhan.engine.display import printable

    if not row["error"]:
        basis = "proved" if row["proved"] else row["decided_by"]
        sentences = " ".join(f"{row['text']} → {row['hypothesis']}".split())
        verdict = f"{row['label']:<14} {basis:<8} {row['score']:>5.2f}"
        print(f"{row['line']:>6}  {verdict}  {printable(sentences)}")
