"""From what a user writes after `--analyzer` to a loaded analyser."""

import re
import threading
from importlib.util import find_spec
from pathlib import Path

from yunhan.engine.analysis.tokens import Analyzer
from yunhan.kb.errors import InputError, missing_extra

_LTP_DEFAULT = "LTP/small"
_LOADING = threading.Lock()


def check_analyzer(name: str) -> None:
    """Refuse a name that cannot be loaded, without the seconds that loading takes."""
    if _ltp_model(name):
        if not find_spec("ltp"):
            raise missing_extra("this analyzer", "ltp")
    elif name != "spacy" and not _folder(name).is_dir():
        raise InputError(
            f"unknown analyzer {name!r}; use spacy, ltp, ltp:MODEL or a model's folder"
        )


def load_analyzer(name: str) -> Analyzer:
    with _LOADING:
        if model := _ltp_model(name):
            from yunhan.engine.analysis import ltp_pipeline

            return ltp_pipeline.load(model)
        from yunhan.engine.analysis import spacy_pipeline

        return spacy_pipeline.load(None if name == "spacy" else _folder(name))


def _ltp_model(name: str) -> str | Path | None:
    """A name on the model hub or a folder, and None if this does not mean LTP."""
    if name in ("spacy", "ltp"):
        return _LTP_DEFAULT if name == "ltp" else None
    model = name.removeprefix("ltp:")
    if (folder := _folder(model)).is_dir():
        return folder if model != name or (folder / "config.json").exists() else None
    on_hub = re.fullmatch(r"\w[\w.-]*/[\w.-]+", model)
    return model if on_hub and name.startswith(("ltp:", "LTP/")) else None


def _folder(name: str) -> Path:
    return Path(name).expanduser().absolute()
