"""From what a user writes after `--analyzer` to a loaded analyser."""

import threading
from pathlib import Path

from yunhan.engine.analysis.tokens import Analyzer
from yunhan.kb.errors import InputError

_LOADING = threading.Lock()


def check_analyzer(name: str) -> None:
    """Refuse a name that cannot be loaded, without the seconds that loading takes."""
    if name != "spacy" and not Path(name).expanduser().is_dir():
        raise InputError(f"unknown analyzer {name!r}; use spacy, or the folder of a pipeline")


def load_analyzer(name: str) -> Analyzer:
    with _LOADING:
        from yunhan.engine.analysis import spacy_pipeline

        return spacy_pipeline.load(None if name == "spacy" else Path(name).expanduser().absolute())
