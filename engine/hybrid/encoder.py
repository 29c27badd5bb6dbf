"""What the hybrid model needs from a cross-encoder, and where one is found."""

import ctypes
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from yunhan.kb.errors import DownloadError, InputError

if TYPE_CHECKING:
    from yunhan.engine.hybrid.deberta import Array

DEFAULT = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REVISION = "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
_FILES = ("config.json", "model.safetensors", "tokenizer.json")


class Encoder(Protocol):
    @property
    def limit(self) -> int:
        """The most tokens that a pair may have."""

    def length(self, text: str, hypothesis: str) -> int:
        """The tokens of a pair."""

    def shares(self, pairs: Sequence[tuple[str, str]]) -> "Array":
        """A row of probabilities for each pair, by `THREE_WAY` or by `TWO_WAY`."""


class Stack(Protocol):
    """The default encoder's layers, on one kind of hardware."""

    def advance(self, number: int, runs: "list[Array]") -> "list[Array]":
        """Each run, pairs by tokens by features, after one more layer."""


def open_encoder(name: str | None) -> Encoder:
    """The default encoder gets its adapter, whether it is named or in a folder."""
    from yunhan.engine.hybrid import adapter

    folder = default_folder() if name is None else Path(name)
    fitted = adapter.load()
    if name is None or fitted.suits(folder):
        from yunhan.engine.hybrid.cascade import Cascade

        return Cascade(folder, fitted)
    from yunhan.engine.hybrid.stock import StockEncoder

    return StockEncoder(name)


def default_folder() -> Path:
    from huggingface_hub import hf_hub_download

    try:
        # For a pinned revision, the client goes to the network only for files that it lacks.
        files = [hf_hub_download(DEFAULT, name, revision=REVISION) for name in _FILES]
    except Exception as error:  # the client's errors have no common base
        raise DownloadError(
            f"could not download {DEFAULT} ({type(error).__name__}); check the network, or name a"
            " copy with --model hybrid:FOLDER"
        ) from error
    return Path(files[0]).parent


def checked_name(name: str) -> str:
    """A folder by its full path, or else a name that the hub could know."""
    if (folder := Path(name).expanduser()).is_dir():
        if not (folder / "config.json").is_file():
            raise InputError(f"{name} has no config.json; name a folder that save_pretrained wrote")
        return str(folder.absolute())
    if not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name, re.ASCII):
        raise InputError(f"the encoder {name!r} is neither a folder nor a name like owner/model")
    return name


def as_text(string: str, markers: Iterable[str]) -> str:
    """With a space inside anything that a tokenizer would take for its own marker, as [SEP]."""
    for marker in markers:
        string = string.replace(marker, f"{marker[0]} {marker[1:]}")
    return string


@cache
def gpu() -> str | None:
    """PyTorch's name for a CUDA GPU. It is slow to import, so the driver is sought first."""
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    import torch

    return "cuda" if torch.cuda.is_available() else None
