"""The peer: mDeBERTa as its model card runs it, in float32 PyTorch."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from yunhan.loaders.labels import Label

NAME = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_BATCH = 32


class Peer:
    def __init__(self, name: str = NAME) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        # The weights are stored in float16, which transformers would keep and a CPU runs slowly.
        self.network = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32)
        self.labels = [Label(label) for _, label in sorted(self.network.config.id2label.items())]

    def batches(self, pairs: Sequence[tuple[str, str]]) -> list[list[int]]:
        """The pairs' places, in batches of like length."""
        lengths = list(map(len, self._tokens(pairs)["input_ids"]))
        order = sorted(range(len(pairs)), key=lengths.__getitem__)
        return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Label]:
        """A label for each `(text, hypothesis)`."""
        found: dict[int, int] = {}
        for rows in self.batches(pairs):
            batch = self._tokens([pairs[row] for row in rows], padding=True, return_tensors="pt")
            found.update(zip(rows, self.logits(batch).argmax(-1).tolist(), strict=True))
        return [self.labels[found[row]] for row in range(len(pairs))]

    def logits(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        with torch.inference_mode():
            return self.network(**batch).logits

    def _tokens(self, pairs: Sequence[tuple[str, str]], **how: object) -> dict:
        return self.tokenizer(list(pairs), truncation=True, max_length=512, **how)
