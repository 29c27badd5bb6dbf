"""A trained model on disk: safetensors and JSON, so that loading runs no code."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors.torch
import torch
from safetensors import SafetensorError

from yunhan.engine.analysis.vectors import Vectors
from yunhan.engine.onlstm.examples import Vocabulary
from yunhan.engine.onlstm.model import DESCRIPTION, VECTORS, VOCABULARY, WEIGHTS
from yunhan.engine.onlstm.network import Network
from yunhan.engine.onlstm.settings import Architecture
from yunhan.kb.errors import InputError
from yunhan.kb.folders import replacing
from yunhan.loaders.labels import Label

DAMAGE = (SafetensorError, OSError, ValueError, LookupError, TypeError, RuntimeError)


@dataclass(frozen=True, slots=True)
class Classifier:
    network: Network
    vocabulary: Vocabulary
    labels: tuple[Label, ...]


def untrained(shape: Architecture, vocabulary: Vocabulary, labels: tuple[Label, ...]) -> Classifier:
    width = vocabulary.vectors.table.shape[1]
    network = Network(shape, width, len(vocabulary.pieces), len(labels))
    return Classifier(network, vocabulary, labels)


def write_description(folder: Path, classifier: Classifier) -> None:
    """All that training leaves as it is."""
    vectors, pieces = classifier.vocabulary.vectors, classifier.vocabulary.pieces
    write_tensors(folder / VECTORS, {"vectors": torch.tensor(vectors.table)})
    write_json(folder / VOCABULARY, {"words": vectors.rows, "pieces": list(pieces)})
    described = {"architecture": asdict(classifier.network.shape), "labels": classifier.labels}
    write_json(folder / DESCRIPTION, described, indent=2)


def read(folder: Path) -> Classifier:
    try:
        described = json.loads((folder / DESCRIPTION).read_bytes())
        listed = json.loads((folder / VOCABULARY).read_bytes())
        table = np.asarray(read_tensors(folder / VECTORS)["vectors"].numpy(), np.float32)
        pieces = {piece: number for number, piece in enumerate(listed["pieces"], 1)}
        vocabulary = Vocabulary(Vectors(dict(listed["words"]), table), pieces)
        if max(vocabulary.vectors.rows.values()) >= len(table):
            raise ValueError("more words than vectors")
        shape = Architecture(**described["architecture"])
        classifier = untrained(shape, vocabulary, tuple(map(Label, described["labels"])))
        classifier.network.load_state_dict(read_tensors(folder / WEIGHTS))
    except DAMAGE as error:
        raise InputError(
            f"the model in {folder} is damaged ({type(error).__name__}); copy or train it again"
        ) from error
    return classifier


def read_tensors(path: Path) -> dict[str, torch.Tensor]:
    return safetensors.torch.load(path.read_bytes())


def write_tensors(path: Path, tensors: Mapping[str, torch.Tensor]) -> None:
    with replacing(path) as partial:
        partial.write_bytes(safetensors.torch.save({name: t.cpu() for name, t in tensors.items()}))


def write_json(path: Path, value: object, indent: int | None = None) -> None:
    with replacing(path) as partial:
        partial.write_text(json.dumps(value, ensure_ascii=False, indent=indent), "utf-8")
