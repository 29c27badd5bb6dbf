"""A training run, from labelled pairs to a folder. It can be killed at any moment and resumed."""

import hashlib
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from filelock import FileLock, Timeout

from yunhan.engine.analysis.vectors import ideographs, load_vectors
from yunhan.engine.onlstm import folder
from yunhan.engine.onlstm.corpus import Corpus
from yunhan.engine.onlstm.examples import Vocabulary, frequent_pieces
from yunhan.engine.onlstm.learner import Learner, Lessons
from yunhan.engine.onlstm.model import FILES, WEIGHTS
from yunhan.engine.onlstm.progress import Epoch, Progress
from yunhan.engine.onlstm.settings import Recipe
from yunhan.kb.errors import InputError, YunhanError

CHECKPOINT = "checkpoint.safetensors"
HISTORY = "training.json"
_LOCK = "training.lock"
_CHECKPOINT_SECONDS = 30


def choose_device(name: str | None) -> torch.device:
    if name is None:
        gpus = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
        return torch.device(next((kind for kind, present in gpus.items() if present), "cpu"))
    try:
        torch.zeros(1, device=name).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        raise InputError(f"PyTorch cannot use the device {name!r}; try cpu or cuda") from error
    return torch.device(name)


@contextmanager
def claim(out: Path, overwrite: bool) -> Iterator[None]:
    """Keep a finished model, and any other run, from being written over."""
    taken = [name for name in (*FILES, HISTORY) if (out / name).exists()]
    if taken and not overwrite and not (out / CHECKPOINT).exists():
        raise InputError(f"{out} already has {taken[0]}; choose another folder, or --overwrite")
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / _LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(f"another run is training in {out}; choose another folder") from None
    except OSError as error:
        raise InputError(f"cannot write in {out}: {error.strerror}; choose another") from error
    with lock:
        for leftover in out.glob(".*.safetensors.*.partial"):  # of a run that was killed
            leftover.unlink()
        yield


def read_vocabulary(corpus: Corpus, source: str | Path | None) -> tuple[Vocabulary, float]:
    """With the share of the running words that have a vector."""
    counts = Counter(w for each in corpus.training for w in each.text + each.hypothesis)
    others = {w for each in corpus.validation for w in each.text + each.hypothesis}
    wanted = {piece for word in {*counts, *others} for piece in (word, *ideographs(word))}
    vectors = load_vectors(source, wanted)
    covered = sum(compress(counts.values(), map(np.any, vectors.of(list(counts)))))
    return Vocabulary(vectors, frequent_pieces(counts.elements())), covered / counts.total()


def run(
    corpus: Corpus,
    out: Path,
    recipe: Recipe,
    vectors: str | Path | None,
    device: torch.device,
    overwrite: bool,
    report: Callable[[Progress], None],
) -> Progress:
    vocabulary, coverage = read_vocabulary(corpus, vectors)
    torch.manual_seed(recipe.seed)
    classifier = folder.untrained(recipe.architecture, vocabulary, corpus.labels)
    learner = Learner(classifier.network, recipe, device)
    fingerprint = _fingerprint(corpus, vocabulary, recipe)
    if (out / CHECKPOINT).exists() and not overwrite:
        progress = replace(learner.restore(out / CHECKPOINT, fingerprint), device=str(device))
    else:
        sizes = len(corpus.training), len(corpus.validation)
        progress = Progress(fingerprint, str(device), *sizes, coverage)
        for name in (WEIGHTS, HISTORY):
            (out / name).unlink(missing_ok=True)
        learner.save(out / CHECKPOINT, progress)
    folder.write_description(out, classifier)
    report(progress)
    lessons, test = Lessons(corpus.training, classifier), Lessons(corpus.validation, classifier)
    saved = time.monotonic()
    while len(progress.epochs) < recipe.epochs and not progress.stalled(recipe.patience):
        chance = random.Random(f"{recipe.seed} {len(progress.epochs)}")
        for rows in lessons.shuffled(recipe.batch_size, chance)[progress.batches :]:
            progress = _after_batch(progress, learner, lessons, rows)
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                learner.save(out / CHECKPOINT, progress)
                saved = time.monotonic()
            report(progress)
        progress = _after_epoch(progress, test.accuracy(learner.averaged))
        if progress.best is progress.epochs[-1]:
            folder.write_tensors(out / WEIGHTS, learner.averaged.state_dict())
        learner.save(out / CHECKPOINT, progress)
        report(progress)
    folder.write_json(out / HISTORY, {"recipe": asdict(recipe)} | progress.to_dict(), indent=2)
    (out / CHECKPOINT).unlink()
    return progress


def _after_batch(before: Progress, learner: Learner, lessons: Lessons, rows: list[int]) -> Progress:
    clock, cpu = time.monotonic(), time.process_time()
    if not math.isfinite(loss := learner.learn(lessons, rows, before.steps)):
        raise YunhanError("training diverged; start afresh with a lower --learning-rate")
    return replace(
        before,
        steps=before.steps + 1,
        batches=before.batches + 1,
        pairs=before.pairs + len(rows),
        loss=before.loss + loss * len(rows),
        seconds=before.seconds + time.monotonic() - clock,
        cpu_seconds=before.cpu_seconds + time.process_time() - cpu,
    )


def _after_epoch(before: Progress, accuracy: float) -> Progress:
    loss = before.loss / before.pairs
    epoch = Epoch(len(before.epochs) + 1, loss, accuracy, before.seconds, before.cpu_seconds)
    epochs = (*before.epochs, epoch)
    return replace(before, epochs=epochs, batches=0, pairs=0, loss=0, seconds=0, cpu_seconds=0)


def _fingerprint(corpus: Corpus, vocabulary: Vocabulary, recipe: Recipe) -> str:
    """When to stop is left out, so a resumed run may change it."""
    digest = hashlib.sha256(vocabulary.vectors.table.tobytes())
    for part in (replace(recipe, epochs=1, patience=1), *corpus.training, None, *corpus.validation):
        digest.update(repr(part).encode())
    return digest.hexdigest()[:16]
