"""A folder that `yunhan train` wrote, as a model. Torch loads with the first verdict."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from yunhan.engine.model import Batch, Model
from yunhan.engine.onlstm.settings import require_torch
from yunhan.engine.verdict import Verdict
from yunhan.kb.errors import InputError

DESCRIPTION = "onlstm.json"
VOCABULARY = "vocabulary.json"
VECTORS = "vectors.safetensors"
WEIGHTS = "weights.safetensors"
FILES = (DESCRIPTION, VOCABULARY, VECTORS, WEIGHTS)


@dataclass(frozen=True, slots=True)
class OnLstmModel:
    folder: Path
    digest: str

    @property
    def name(self) -> str:
        return f"onlstm:{self.folder.name}@{self.digest}"

    def judge(self, batch: Batch) -> list[Verdict]:
        from yunhan.engine.onlstm import judging

        return judging.judge(self, batch.pairs)


def load(folder: Path) -> Model:
    require_torch()
    folder = folder.expanduser().resolve()
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(
            f"{folder} has no {missing[0]}; give a folder that `yunhan train` has finished"
        )
    return OnLstmModel(folder, digest(folder))


def digest(folder: Path) -> str:
    return hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()[:8]
