"""`yunhan exam`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from typer import Argument, Option

from yunhan import exams
from yunhan.cli.options import Encoding, EngineOptions, Json, with_groups
from yunhan.cli.terminal import counted, note, show
from yunhan.engine.evaluation import wilson
from yunhan.engine.exams.answering import Answer, Method
from yunhan.engine.exams.cseq import SPLITS, ExamPair
from yunhan.engine.exams.reading import Kind, Summary
from yunhan.kb.errors import InputError
from yunhan.loaders.output import is_table, json_line, open_output
from yunhan.loaders.pairs import BadRow
from yunhan.loaders.questions import Question, read_questions

T = TypeVar("T")


@with_groups
def exam(
    file: Annotated[str, Argument(help="Questions, or - for standard input.")],
    *,
    method: Annotated[
        Method, Option(help="Weigh the model's score with other cues, or use it alone.")
    ] = Method.CUES,
    summary: Annotated[
        Summary, Option(help="TextRank with discourse markers, by vectors, by overlap, or none.")
    ] = Summary.THESIS,
    sentences: Annotated[int, Option(min=1, help="Sentences in a summary.")] = 2,
    out: Annotated[Path | None, Option(help="Write to a .jsonl, .csv, .tsv or .xlsx file.")] = None,
    pairs: Annotated[
        Path | None, Option(help="Instead of answering, write training pairs to this folder.")
    ] = None,
    encoding: Encoding = None,
    sheet: Annotated[str | None, Option(help="The worksheet of an xlsx file.")] = None,
    as_json: Json = False,
    engine: EngineOptions,
) -> None:
    """Answer multiple-choice reading questions."""
    if pairs and out:
        raise InputError("choose one of --pairs and --out")
    run = _Run(file, read_questions(file, encoding=encoding, sheet=sheet))
    if pairs:
        convert = partial(
            exams.exam_pairs, summary=summary, sentences=sentences, analyzer=engine.analyzer
        )
        _write_pairs(run.over(convert, prints=False), pairs, file, as_json)
    else:
        solve = partial(exams.answer, engine.engine(), method=method, summary=summary)
        if engine.model not in (None, "lexical") and method is Method.CUES:
            note("note: the model's score is one cue of many; with --method model it decides alone")
        answers = run.over(partial(solve, sentences=sentences), prints=not out)
        _write_answers(answers, out, file, as_json)
    if run.bad_rows:
        raise typer.Exit(2)


class _Run:
    def __init__(self, file: str, rows: Iterable[Question | BadRow]) -> None:
        self._file, self._rows = file, rows
        self.bad_rows = 0

    def over(self, work: Callable[[Question], T], prints: bool) -> Iterator[T | BadRow]:
        for row in counted(self._rows, "Questions", prints=prints):
            try:
                result = row if isinstance(row, BadRow) else work(row)
            except InputError as error:
                result = BadRow(row.line, str(error), row.other)
            if isinstance(result, BadRow):
                self.bad_rows += 1
                note(f"{self._file}, line {result.line}: {result.error}")
            yield result


def _write_answers(
    results: Iterable[Answer | BadRow], out: Path | None, file: str, as_json: bool
) -> None:
    marks = Counter[bool | None]()
    with open_output(out, source=file) if out else nullcontext() as save:
        for result in results:
            if save and out:
                save(_flat(result) if is_table(out) else _nested(result))
            elif as_json:
                print(json_line(_nested(result)))
            elif isinstance(result, Answer):
                _show(result)
            if isinstance(result, Answer):
                marks[result.correct] += 1
    if out:
        note(f"wrote {marks.total():,} answers to {out}")
    if marked := marks[True] + marks[False]:
        low, high = wilson(marks[True], marked)
        (note if as_json else show)(
            f"accuracy {marks[True] / marked:.1%} (95% interval {low:.1%} to {high:.1%}):"
            f" {marks[True]:,} of {marked:,} right"
        )


def _nested(result: Answer | BadRow) -> Mapping[str, object]:
    if isinstance(result, BadRow):
        return {"error": result.error, "line": result.line, "input": dict(result.other)}
    question = result.reading.question
    return result.to_dict() | {"line": question.line, "input": dict(question.other)}


def _flat(result: Answer | BadRow) -> Mapping[str, object]:
    names = ("line", "choice", "answer", "correct", "summary", "scores", "error")
    row = result if isinstance(result, BadRow) else result.reading.question
    nested = _nested(result)
    cells = {name: nested.get(name) for name in names}
    if isinstance(result, Answer):
        scores = " ".join(f"{option.letter} {option.score:.3f}" for option in result.options)
        cells |= {"summary": result.reading.premise, "scores": scores}
    return cells | {f"input_{key}" if key in cells else key: v for key, v in row.other.items()}


def _show(answer: Answer) -> None:
    from yunhan.engine.presentation.display import table

    reading = answer.reading
    key = reading.question.answer
    mark = {None: "", True: ", right", False: f", but the answer is {key}"}[answer.correct]
    show(
        f"line {reading.question.line}: {answer.choice}{mark}  {reading.question.question}".strip()
    )
    if reading.kind is Kind.MAIN:
        show(*(f"summary: {sentence.word}" for sentence in reading.summary))
    rows = (
        (o.letter, o.text, f"{o.score:.2f}", f"{o.verdict.label} {o.verdict.score:.2f}")
        for o in answer.options
    )
    show(table(("", "option", "score", "model"), rows), "")


def _write_pairs(
    results: Iterable[list[ExamPair] | BadRow], folder: Path, file: str, as_json: bool
) -> None:
    paths = {split: folder / f"{split}.jsonl" for split in SPLITS}
    if taken := [path for path in paths.values() if path.exists()]:
        raise InputError(f"{taken[0]} exists; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    counts, left_out = dict.fromkeys(SPLITS, 0), 0
    with ExitStack() as stack:
        save = {s: stack.enter_context(open_output(paths[s], source=file)) for s in SPLITS}
        for pairs in results:
            left_out += not pairs
            for pair in () if isinstance(pairs, BadRow) else pairs:
                counts[pair.split] += 1
                save[pair.split](
                    {"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label}
                )
    if left_out:
        note(f"left out {left_out:,} questions that have no answer or ask for the false option")
    listed = ", ".join(f"{count:,} pairs to {paths[split]}" for split, count in counts.items())
    if as_json:
        print(json_line(counts | {"left_out": left_out}))
    else:
        show(f"wrote {listed}")
