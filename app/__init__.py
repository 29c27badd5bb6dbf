"""Chinese textual entailment with proofs, over a lexical knowledge graph you can correct.

`yunhan.results` has the other types that calls return.
"""

from yunhan.api import Engine
from yunhan.engine.paper.model import PaperModel
from yunhan.engine.search.settings import Web
from yunhan.engine.verdict import Gap, Step, Verdict
from yunhan.kb.curation.conflicts import ConflictError
from yunhan.kb.errors import DownloadError, InputError, StoreError, YunhanError
from yunhan.loaders.labels import Label

__all__ = [
    "ConflictError",
    "DownloadError",
    "Engine",
    "Gap",
    "InputError",
    "Label",
    "PaperModel",
    "Step",
    "StoreError",
    "Verdict",
    "Web",
    "YunhanError",
]
