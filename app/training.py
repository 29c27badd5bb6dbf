"""Training the second paper's model, as users call it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from yunhan.engine.onlstm.progress import Progress
from yunhan.engine.onlstm.settings import PRESETS, Recipe, require_torch

if TYPE_CHECKING:
    from yunhan.engine.onlstm.corpus import Labelled


def train(
    pairs: "Iterable[Labelled]",
    out: str | Path,
    *,
    recipe: Recipe = PRESETS["default"],
    validation: "Iterable[Labelled] | None" = None,
    vectors: str | Path | None = None,
    device: str | None = None,
    overwrite: bool = False,
    report: Callable[[Progress], None] = lambda progress: None,
) -> Progress:
    """Train on `(text, hypothesis, label)` triples, and write a folder for `Engine(model=...)`.

    The same call resumes an unfinished run. `report` hears of the start, each batch and each epoch.
    """
    require_torch()
    from yunhan.engine.onlstm import corpus, training

    chosen, out = training.choose_device(device), Path(out).expanduser()
    prepared = corpus.prepare(pairs, validation)
    with training.claim(out, overwrite):
        return training.run(prepared, out, recipe, vectors, chosen, overwrite, report)
