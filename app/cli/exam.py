"""`yunhan exam`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yunhan import exams
from yunhan.cli.options import Encoding, EngineOptions, Json, Out, Sheet, with_groups
from yunhan.cli.result_rows import Cells, Flat, nested
from yunhan.cli.row_run import RowRun
from yunhan.cli.terminal import amount, counted, note, show, show_json
from yunhan.engine.evaluation import wilson
from yunhan.engine.exams.answering import Answer, Method
from yunhan.engine.exams.cseq import SPLITS, ExamPair
from yunhan.engine.exams.reading import Kind, Summary
from yunhan.kb.errors import InputError
from yunhan.loaders.output import is_table, open_output
from yunhan.loaders.pairs import BadRow
from yunhan.loaders.questions import Question, read_questions

_COLUMNS = ("choice", "answer", "correct", "summary", "scores")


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
    out: Out = None,
    pairs: Annotated[
        Path | None, Option(help="Instead of answering, write training pairs to this folder.")
    ] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    as_json: Json = False,
    engine: EngineOptions,
) -> None:
    """Answer multiple-choice reading questions."""
    if pairs and out:
        raise InputError("choose one of --pairs and --out")
    questions = read_questions(file, encoding=encoding, sheet=sheet)
    run, rows = RowRun(), counted(questions, "Questions", prints=not (out or pairs))
    if pairs:
        convert = partial(
            exams.exam_pairs, summary=summary, sentences=sentences, analyzer=engine.analyzer
        )
        _write_pairs(run.over(file, rows, convert), pairs, file, as_json)
    else:
        solve = partial(
            exams.answer, engine.engine(), method=method, summary=summary, sentences=sentences
        )
        if engine.model not in (None, "lexical") and method is Method.CUES:
            note("note: the model's score is one cue of many; with --method model it decides alone")
        _write_answers(run.over(file, rows, solve), out, file, as_json)
    run.finish()


def _write_answers(
    results: Iterable[tuple[Question, Answer] | BadRow], out: Path | None, file: str, as_json: bool
) -> None:
    marks, flat = Counter[bool | None](), Flat(_COLUMNS)
    with open_output(out, source=file) if out else nullcontext(show_json) as write:
        for result in results:
            row, answer = (result, None) if isinstance(result, BadRow) else result
            if out and is_table(out):
                write(flat(row, _cells(answer) if answer else None))
            elif out or as_json:
                write(nested(row, answer.to_dict() if answer else None))
            elif answer:
                _show(answer)
            if answer:
                marks[answer.correct] += 1
    if out:
        note(f"wrote {amount(marks.total(), 'answer')} to {out}")
    if marked := marks[True] + marks[False]:
        low, high = wilson(marks[True], marked)
        (note if as_json else show)(
            f"accuracy {marks[True] / marked:.1%} (95% interval {low:.1%} to {high:.1%}):"
            f" {marks[True]:,} of {marked:,} right"
        )


def _cells(answer: Answer) -> Cells:
    return {
        "choice": answer.choice,
        "answer": answer.reading.question.answer,
        "correct": answer.correct,
        "summary": answer.reading.premise,
        "scores": " ".join(f"{option.letter} {option.score:.3f}" for option in answer.options),
    }


def _show(answer: Answer) -> None:
    from yunhan.engine.presentation.display import table

    reading = answer.reading
    key = reading.question.answer
    mark = {None: "", True: ", right", False: f", but the answer is {key}"}[answer.correct]
    question = reading.question
    show(f"line {question.line}: {answer.choice}{mark}  {question.question}".strip())
    if reading.kind is Kind.MAIN:
        show(*(f"summary: {sentence.word}" for sentence in reading.summary))
    rows = (
        (o.letter, o.text, f"{o.score:.2f}", f"{o.verdict.label} {o.verdict.score:.2f}")
        for o in answer.options
    )
    show(table(("", "option", "score", "model"), rows), "")


def _write_pairs(
    results: Iterable[tuple[Question, list[ExamPair]] | BadRow],
    folder: Path,
    file: str,
    as_json: bool,
) -> None:
    paths = {split: folder / f"{split}.jsonl" for split in SPLITS}
    if taken := [path for path in paths.values() if path.exists()]:
        raise InputError(f"{taken[0]} exists; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    counts, left_out = dict.fromkeys(SPLITS, 0), 0
    with ExitStack() as stack:
        save = {s: stack.enter_context(open_output(paths[s], source=file)) for s in SPLITS}
        for _, pairs in (each for each in results if not isinstance(each, BadRow)):
            left_out += not pairs
            for pair in pairs:
                counts[pair.split] += 1
                save[pair.split](
                    {"text": pair.text, "hypothesis": pair.hypothesis, "label": pair.label}
                )
    if left_out:
        note(f"left out {amount(left_out, 'question')} (negated, or without an answer)")
    listed = ", ".join(f"{count:,} pairs to {paths[split]}" for split, count in counts.items())
    if as_json:
        show_json(counts | {"left_out": left_out})
    else:
        show(f"wrote {listed}")
