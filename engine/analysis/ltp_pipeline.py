"""The first paper's analyser: LTP, from Harbin Institute of Technology."""

import json
import pickle
import re
import threading
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from ltp.nerual import LTP
from transformers import AutoTokenizer

from yunhan.engine.analysis.ltp_output import Output, to_tokens
from yunhan.engine.analysis.tokens import Dependency, Parse, Pos, Token
from yunhan.kb.errors import DownloadError, InputError

_WEIGHTS = "pytorch_model.bin"
_NEEDED = ("cws", "pos", "dep")
_WANTED = ("ner", "srl")
# LTP glues together all that lies past 510 tokens, and a Korean syllable can be three. So it gets
# one sentence at a time, and a longer one clause by clause.
_PIECE = re.compile(
    r"(?=\S)(?:[^。!?]{0,150}(?:[。!?]{1,5}[”’)]?|\Z)|.{1,150}(?<=[,;、 ])(?!\d)|.{1,150})"
)
_UNBROKEN = re.compile(r"[A-Za-z][A-Za-z0-9]*|\d+(?:[.:]\d+|,\d{3}(?!\d))*%?")
# LTP was trained on full-width punctuation.
_NARROW = re.compile(r"[;?!()]|(?<!\d)[,:]|[,:](?!\d)")
_WIDTH = ord("，") - ord(",")
_CELLS_A_PASS = 50_000  # roles and arcs take memory by the square of a sentence's length


class _Mender:
    """Stands in for LTP's user dictionary, which it consults between cutting and tagging.

    Handing it words that are already cut would add a phantom one to each padded sentence.
    """

    def __len__(self) -> int:
        return 1

    def hook(self, text: str, words: list[str]) -> list[str]:
        """Words that cover the text, with 37.8 in one piece. It may only join, never cut."""
        skipped = len(text) - sum(map(len, words))  # what the tokenizer dropped at the start
        bounds = set(accumulate(map(len, words), initial=skipped)) - {skipped} | {0, len(text)}
        for unbroken in _UNBROKEN.finditer(text):
            bounds.difference_update(range(unbroken.start() + 1, unbroken.end()))
        return [text[start:end] for start, end in pairwise(sorted(bounds))]


class LtpAnalyzer:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = f"ltp:{name}"
        self._ltp = _load(folder)
        self._tasks = [task for task in _NEEDED + _WANTED if task in self._ltp.supported_tasks]
        self._lock = threading.Lock()

    def segment(self, text: str) -> list[str]:
        return [token.word for token in self.parse([text])[0]]

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        pieces = [list(_PIECE.finditer(text)) for text in texts]
        with self._lock:
            outputs = self._outputs({piece[0] for each in pieces for piece in each})
        parses: list[Parse] = []
        for text, each in zip(texts, pieces, strict=True):
            tokens: list[Token] = []
            for piece in each:
                if output := outputs.get(piece[0]):
                    tokens += to_tokens(output, text, piece.start(), len(tokens))
                else:
                    word = piece[0].rstrip()
                    tokens.append(
                        Token(word, piece.start(), Pos.PUNCTUATION, None, Dependency.ROOT)
                    )
            parses.append(tokens)
        return parses

    def _outputs(self, pieces: set[str]) -> dict[str, Output]:
        # LTP crashes on a sentence with no token, such as one of undecodable characters.
        waiting = sorted(filter(self._ltp.tokenizer.tokenize, pieces), key=lambda p: (len(p), p))
        outputs: dict[str, Output] = {}
        while waiting:
            size = min(64, _CELLS_A_PASS // len(waiting[-1]) ** 2)
            waiting, batch = waiting[:-size], waiting[-size:]
            wide = [_NARROW.sub(lambda mark: chr(ord(mark[0]) + _WIDTH), each) for each in batch]
            answers = self._ltp.pipeline(wide, tasks=self._tasks)
            for place, piece in enumerate(batch):
                outputs[piece] = Output(**{task: answers[task][place] for task in self._tasks})
        return outputs


@cache
def load(model: str | Path) -> LtpAnalyzer:
    """The model in a folder, or the one of this name on Hugging Face. A process loads each once."""
    if isinstance(model, Path):
        return LtpAnalyzer(model, model.name)
    folder = _download(model)
    return LtpAnalyzer(folder, f"{model}@{folder.name[:7]}")


def _download(name: str) -> Path:
    """LTP's own download passes arguments that the hub's client no longer takes."""
    try:
        return Path(snapshot_download(name, allow_patterns=["*.json", "*.txt", _WEIGHTS]))
    except Exception as error:  # the client's errors have no common base
        raise DownloadError(
            f"could not download {name} ({type(error).__name__}); check the name and the network,"
            " or give --analyzer the model's folder"
        ) from error


def _load(folder: Path) -> Any:
    """LTP's own loader prints to standard output, and leaves any missing weights random."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if not config["nerual"]:  # LTP's spelling
            raise InputError(f"{folder} is a legacy LTP model, with no parser; use LTP/small")
        ltp = LTP(config=config)
        weights = torch.load(folder / _WEIGHTS, map_location="cpu", weights_only=True)
        # Extra keys are buffers that older versions of transformers saved.
        missing = ltp.model.load_state_dict(weights, strict=False).missing_keys
        tokenizer = AutoTokenizer.from_pretrained(folder, config=ltp.model.backbone.config)
    except InputError:
        raise
    except (
        OSError,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
        pickle.PickleError,
    ) as error:
        cause = type(error).__name__
        raise InputError(
            f"{folder} does not hold a whole LTP model ({cause}); copy it again"
        ) from error
    if missing:
        raise InputError(f"{folder} lacks weights such as {missing[0]}; copy it again")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(f"{folder} lacks its vocabulary; copy it again")
    if lacking := [task for task in _NEEDED if task not in ltp.supported_tasks]:
        raise InputError(f"{folder} cannot do LTP's task {lacking[0]}; use LTP/small")
    tokenizer.batch_encode_plus = tokenizer  # removed in transformers 5, and LTP still calls it
    ltp.tokenizer, ltp.hook = tokenizer, _Mender()
    return ltp
