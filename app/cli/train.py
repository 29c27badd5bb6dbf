"""`yunhan train`."""

import os
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from yunhan import training
from yunhan.cli.options import Json, PairOptions, with_groups
from yunhan.cli.row_run import RowRun
from yunhan.cli.terminal import SECONDS_A_NOTE, amount, note, show, show_json
from yunhan.engine.onlstm.progress import Progress
from yunhan.engine.onlstm.settings import PRESETS
from yunhan.kb.errors import InputError
from yunhan.loaders.pairs import BadRow, PairFormat, read_pairs

if TYPE_CHECKING:
    from yunhan.engine.onlstm.corpus import Labelled

_POOR_COVERAGE = 0.5


def _overriding(name: str, help: str) -> Any:
    """An option that changes one value of the preset."""
    recipe = PRESETS["default"]
    usual = getattr(recipe if hasattr(recipe, name) else recipe.architecture, name)
    return Option(help=f"{help}  [default: {usual}]")


@with_groups
def train(
    file: Annotated[str, Argument(help="Labelled pairs, or - for standard input.")],
    *,
    out: Annotated[Path, Option(help="The folder to write, for --model.")],
    dev: Annotated[
        str | None, Option(help="Pairs for early stopping. By default, a slice of FILE.")
    ] = None,
    vectors: Annotated[
        Path | None,
        Option(help="A word2vec or GloVe file, or a spaCy folder. By default, the analyser's."),
    ] = None,
    preset: Annotated[str, Option(help="default, or paper for the paper's settings.")] = "default",
    epochs: Annotated[int | None, _overriding("epochs", "The most passes over the pairs.")] = None,
    patience: Annotated[int | None, _overriding("patience", "Epochs to wait for a gain.")] = None,
    seed: Annotated[int | None, Option(help="Decides the weights, order and dropout.")] = None,
    batch_size: Annotated[int | None, _overriding("batch_size", "Pairs in a step.")] = None,
    learning_rate: Annotated[
        float | None, _overriding("learning_rate", "Adam's step size.")
    ] = None,
    hidden: Annotated[int | None, _overriding("hidden", "Neurons in each direction.")] = None,
    dropout: Annotated[float | None, _overriding("dropout", "The share dropped.")] = None,
    ordered: Annotated[
        bool | None, Option("--ordered/--plain-lstm", help="Order the neurons.")
    ] = None,
    self_attention: Annotated[bool | None, Option(help="Attend within each sentence.")] = None,
    device: Annotated[str | None, Option(help="cpu, cuda or mps. A GPU if there is one.")] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the folder's model or unfinished run.")
    ] = False,
    as_json: Json = False,
    pairs: PairOptions,
) -> None:
    """Train an ON-LSTM model. The same command resumes a run that was stopped."""
    if preset not in PRESETS:
        raise InputError(f"unknown preset {preset!r}; use {' or '.join(PRESETS)}")
    shape = _changed(PRESETS[preset].architecture, hidden=hidden, dropout=dropout)
    shape = _changed(shape, ordered=ordered, self_attention=self_attention)
    recipe = _changed(PRESETS[preset], architecture=shape, epochs=epochs, patience=patience)
    recipe = _changed(recipe, seed=seed, batch_size=batch_size, learning_rate=learning_rate)
    # A step's matrices are small, and threads that wait for a busy core slow it many times over.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    run, format = RowRun(), pairs.format()
    done = training.train(
        _labelled(file, format, run),
        out,
        recipe=recipe,
        validation=_labelled(dev, format, run) if dev else None,
        vectors=vectors,
        device=device,
        overwrite=overwrite,
        report=_Reporter(),
    )
    if as_json:
        show_json({"model": str(out), "bad_rows": run.bad_rows} | done.to_dict())
    else:
        show(
            f"wrote {out}: epoch {done.best.number}, with accuracy {done.best.accuracy:.1%} on"
            f" {done.validation_pairs:,} validation pairs"
        )
    run.finish()


def _changed(settings: Any, **given: object) -> Any:
    return replace(settings, **{name: value for name, value in given.items() if value is not None})


def _labelled(file: str, format: PairFormat, run: RowRun) -> "Iterator[Labelled]":
    from yunhan.engine.onlstm.corpus import check_example

    unlabelled, rows = 0, read_pairs(file, format, labelled=True)
    for result in run.over(file, rows, lambda row: check_example(row.text, row.hypothesis)):
        if isinstance(result, BadRow):
            continue
        if (pair := result[0]).label:
            yield pair.text, pair.hypothesis, pair.label
        else:
            unlabelled += 1
    if unlabelled:
        note(f"left out {amount(unlabelled, 'row')} of {file} without a label")


class _Reporter:
    def __init__(self) -> None:
        self._noted: float | None = None

    def __call__(self, now: Progress) -> None:
        under_way = f"epoch {len(now.epochs) + 1}: {now.pairs / now.training_pairs:.0%}"
        if self._noted is None:
            note(
                f"training on {now.training_pairs:,} pairs and validating on"
                f" {now.validation_pairs:,}, on {now.device}; {now.coverage:.0%} of the words have"
                " a vector"
                + ", so give --vectors in their language"
                * (now.coverage < _POOR_COVERAGE)
            )
            if now.steps:
                note(f"resuming at {under_way}")
        elif not now.batches:
            last = now.epochs[-1]
            note(
                f"epoch {last.number}: loss {last.loss:.3f}, validation accuracy"
                f" {last.accuracy:.1%}, {last.seconds:.0f} s" + " (best)" * (last is now.best)
            )
        elif time.monotonic() - self._noted > SECONDS_A_NOTE:
            note(f"{under_way}, loss {now.loss / now.pairs:.3f}")
        else:
            return
        self._noted = time.monotonic()
