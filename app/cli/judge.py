"""`yunhan judge`."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yunhan.api import Engine
from yunhan.cli.options import EngineOptions, Jobs, Json, Language, PairOptions, with_groups
from yunhan.cli.pair_run import PairRun
from yunhan.cli.terminal import note, show, show_json
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import BadRow, Pair, read_pairs

_COLUMNS = ("line", "text", "hypothesis", "label", "proved", "score", "decided_by", "why", "error")

Result = tuple[Pair, Verdict] | BadRow
Row = Mapping[str, object]


@with_groups
def judge(
    text: Annotated[str | None, Argument(help="What is known.")] = None,
    hypothesis: Annotated[str | None, Argument(help="What may follow from it.")] = None,
    *,
    file: Annotated[str | None, Option(help="A file of pairs, or - for standard input.")] = None,
    out: Annotated[
        Path | None, Option(help="Write to a .jsonl, .csv, .tsv, .xlsx or .html file.")
    ] = None,
    jobs: Jobs = None,
    as_json: Json = False,
    lang: Language = "en",
    engine: EngineOptions,
    pairs: PairOptions,
) -> None:
    """Judge one pair and show why, or judge every pair of a file."""
    if file is not None and text is None:
        rows = read_pairs(file, pairs.format())
    elif file is None and text is not None and hypothesis is not None:
        rows = iter([Pair(1, text, hypothesis, None, {})])
        if not out:
            return _show_one(engine.engine().judge(text, hypothesis), as_json, lang)
    else:
        raise InputError("give a text and a hypothesis, or --file")
    chosen = engine.engine()
    run = PairRun(chosen, file or "the pair", jobs, prints=not out)
    if out and out.suffix.lower() in (".html", ".htm"):
        if file and out.exists() and out.resolve() == Path(file).resolve():
            raise InputError(f"{out} is the input file. Write the results to another.")
        _write_report(run.over(rows), out, lang, chosen)
        return run.finish()
    tabular = is_table(out) if out else not as_json
    shape: Callable[[Result], Row] = _TableRows(lang) if tabular else _nested
    printer = show_json if as_json else _show_row
    count = 0
    with open_output(out, source=file) if out else nullcontext(printer) as write:
        for result in run.over(rows):
            write(shape(result))
            count += 1
    if out:
        note(f"wrote {count:,} rows to {out}")
    return run.finish()


def _show_one(verdict: Verdict, as_json: bool, language: str) -> None:
    from yunhan.engine.presentation.display import verdict_view

    if as_json:
        show_json(verdict.to_dict())
    else:
        show(verdict_view(verdict, language))


def _write_report(results: Iterable[Result], out: Path, language: str, engine: Engine) -> None:
    from yunhan.engine.presentation.figure import figure, page_opening, synset_names
    from yunhan.engine.presentation.picture import escaped

    count = 0
    with out.open("w", encoding="utf-8") as page:
        page.write(page_opening(language))
        for result in results:
            count += 1
            if isinstance(result, BadRow):
                page.write(f"<p>{result.line}. {escaped(result.error)}</p>\n")
                continue
            pair, verdict = result
            both = pair.text, pair.hypothesis
            names = synset_names(engine.kb.store, [verdict])
            page.write(f"<p>{pair.line}. {' → '.join(map(escaped, both))}</p>")
            page.write(f"{figure(verdict, both, language, names)}\n")
    note(f"wrote {count:,} rows to {out}")


def _nested(result: Result) -> Row:
    if isinstance(result, BadRow):
        return {"error": result.error, "line": result.line, "input": dict(result.other)}
    pair, verdict = result
    return verdict.to_dict() | {"line": pair.line, "input": dict(pair.other)}


class _TableRows:
    """Flat rows. The first fixes a table's columns, so a later row's new keys go under `more`."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._inputs: list[str] | None = None

    def __call__(self, result: Result) -> Row:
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
            cells |= {"why": " ".join(verdict.explain(self._language))}
        if self._inputs is None:
            self._inputs = list(other)
        for key in self._inputs:
            cells[f"input_{key}" if key in cells or key == "more" else key] = other.get(key)
        late = {key: cell for key, cell in other.items() if key not in self._inputs}
        return cells | {"more": late or ""}


def _show_row(row: Row) -> None:
    from yunhan.engine.presentation.display import printable

    if not row["error"]:
        basis = "proved" if row["proved"] else str(row["decided_by"]).replace("proof", "unproved")
        sentences = " ".join(f"{row['text']} → {row['hypothesis']}".split())
        verdict = f"{row['label']:<14} {basis:<8} {row['score']:>5.2f}"
        print(f"{row['line']:>6}  {verdict}  {printable(sentences)}")
