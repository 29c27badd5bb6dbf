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

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Label]:
        """A label for each `(text, hypothesis)`, from batches of pairs of like length."""
        rows = [self.tokenizer(*pair, truncation=True, max_length=512) for pair in pairs]
        order = sorted(range(len(rows)), key=lambda row: len(rows[row]["input_ids"]))
        found: dict[int, int] = {}
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            batch = self.tokenizer.pad([rows[row] for row in chosen], return_tensors="pt")
            found.update(zip(chosen, self.logits(batch).argmax(-1).tolist(), strict=True))
        return [self.labels[found[row]] for row in range(len(rows))]

    def logits(self, batch: dict[str, torch.Tensor]) -> torch.Tensor:
        with torch.inference_mode():
            return self.network(**batch).logits
