"""From what a user writes after `--model` to a model."""

from yunhan.engine.model import Model
from yunhan.kb.errors import InputError


def choose_model(model: str | Model | None, *, strict: bool) -> Model:
    if strict:
        raise InputError("strict needs a model that proves")
    if model in (None, "paper"):
        from yunhan.engine.paper.model import PaperModel

        return PaperModel()
    if isinstance(model, str):
        raise InputError(f"unknown model {model!r}; use paper")
    return model
