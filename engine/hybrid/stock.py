"""Any sequence-classification NLI model, run by transformers as it is."""

from collections.abc import Sequence
from logging import ERROR
from threading import Lock
from typing import Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from yunhan.engine.hybrid.deberta import Array
from yunhan.engine.hybrid.encoder import as_text, gpu
from yunhan.engine.hybrid.labels import label_order
from yunhan.kb.errors import InputError

_BATCH_TOKENS = 2048
_LONGEST = 2048  # for a model that states no limit, or one whose attention would not fit in memory


class StockEncoder:
    def __init__(self, name: str) -> None:
        config = _load(AutoConfig, name)
        self._order = label_order(config.id2label)
        self._tokenizer = _load(AutoTokenizer, name)
        if len(self._tokenizer) <= len(self._tokenizer.all_special_tokens):
            raise InputError(f"the encoder {name} has no tokenizer; save that beside its weights")
        network, report = _load(
            AutoModelForSequenceClassification, name, dtype=torch.float32, output_loading_info=True
        )
        if missing := sorted(report["missing_keys"]):
            raise InputError(
                f"the encoder {name} has no weights for {missing[0]}; use one fine-tuned for NLI"
            )
        self._network = network.to(gpu() or "cpu")
        self._lock = Lock()  # a tokenizer changes its own settings on each call
        # RoBERTa and its kin number positions from after the padding token.
        embeddings = getattr(network.base_model, "embeddings", None)
        skipped = getattr(embeddings, "padding_idx", -1) + 1
        positions = getattr(config, "max_position_embeddings", 0)
        self.limit: int = min(
            self._tokenizer.model_max_length,
            positions - skipped if positions > 0 else _LONGEST,
            _LONGEST,
        )

    def length(self, text: str, hypothesis: str) -> int:
        return len(self._encode(text, hypothesis)["input_ids"])

    def shares(self, pairs: Sequence[tuple[str, str]]) -> Array:
        encoded = [self._encode(*pair) for pair in pairs]
        lengths = [len(each["input_ids"]) for each in encoded]
        shares = np.zeros((len(pairs), len(self._order)), np.float32)
        waiting = sorted(range(len(pairs)), key=lengths.__getitem__, reverse=True)
        while waiting:
            # A decoder finds each pair's last token by its padding token, which it may lack.
            padded = self._tokenizer.pad_token and self._network.config.pad_token_id is not None
            size = max(1, _BATCH_TOKENS // lengths[waiting[0]]) if padded else 1
            rows, waiting = waiting[:size], waiting[size:]
            batch = self._tokenizer.pad(
                [encoded[row] for row in rows],
                padding=size > 1,
                padding_side="right",
                return_tensors="pt",
            )
            with torch.inference_mode():
                logits = self._network(**batch.to(self._network.device)).logits
            shares[rows] = logits.softmax(-1)[:, self._order].cpu().numpy()
        return shares

    def _encode(self, *pair: str) -> Any:
        strings = [as_text(each, self._tokenizer.all_special_tokens) for each in pair]
        with self._lock:
            return self._tokenizer(*strings, truncation=False, verbose=False)


def _load(loader: Any, name: str, **options: object) -> Any:
    verbosity = logging.get_verbosity()
    logging.set_verbosity(ERROR)
    try:
        return loader.from_pretrained(name, trust_remote_code=False, **options)
    except Exception as error:  # the library's errors have no common base
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise InputError(
            f"could not load the encoder {name} ({cause}); check its name, files and the network"
        ) from error
    finally:
        logging.set_verbosity(verbosity)
