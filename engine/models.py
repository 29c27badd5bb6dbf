"""From what a user writes after `--model` to a model."""

from pathlib import Path

from yunhan.engine.lexical.model import LexicalModel
from yunhan.engine.model import Model
from yunhan.engine.paper.model import PaperModel
from yunhan.engine.parameters import assigned
from yunhan.kb.errors import InputError


def choose_model(model: str | Path | Model | None, *, strict: bool) -> Model:
    """After a colon, `paper` takes parameters (`paper:floor=0,depth=2`) and `hybrid` an encoder."""
    name, _, detail = (model if isinstance(model, str) else "").partition(":")
    if model in (None, "lexical") or (strict and name == "hybrid"):
        return LexicalModel(strict=strict)
    if strict:
        raise InputError("strict answers by proof alone, so it needs the lexical model")
    if not isinstance(model, str | Path):
        return model
    if name == "paper":
        return assigned(PaperModel(), detail.split(",")) if detail else PaperModel()
    if name == "hybrid":
        from yunhan.engine.hybrid import model as hybrid

        return hybrid.load(detail or None)
    if not (folder := Path(model).expanduser().absolute()).is_dir():
        raise InputError(
            f"unknown model {str(model)!r}; use lexical, paper, hybrid, or a folder that"
            " `yunhan train` wrote"
        )
    from yunhan.engine.onlstm import model as onlstm

    return onlstm.load(folder)
