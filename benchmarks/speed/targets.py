"""The project's targets for speed and memory."""

from enum import Enum

_TIMES, _SECONDS, _MS = "{:.3g}x", "{:.3g} s", "{:.3g} ms"
_SHARE, _MB, _COUNT = "{:.0%}", "{:,.0f} MB", "{:,.0f}"
_LEAST, _MOST = "at least", "at most"
_FLAT = 1.1


class Target(Enum):
    FILE = "`judge --file` on 8,000 OCNLI pairs, against the peer", _LEAST, 20, _TIMES
    FILE_AIM = "the same, as a further aim", _LEAST, 40, _TIMES
    FILE_UNSEEN = "the same on 8,000 pairs kept from tuning", _LEAST, 20, _TIMES
    FILE_PAPER = "the same on OCNLI with `paper`", _LEAST, 20, _TIMES
    FILE_MEMORY = "largest process of those runs", _MOST, 1200, _MB
    WARM = "one pair, warm", _MOST, 20, _MS
    COLD = "one pair in a new process, beyond loading spaCy", _MOST, 1, _SECONDS
    LOOKUP = "`lookup`", _MOST, 0.4, _SECONDS
    RELATE = "`relate`", _MOST, 0.4, _SECONDS
    HELP = "`--help`", _MOST, 0.4, _SECONDS
    SPACY = "those of the three that import spaCy", _MOST, 0, _COUNT
    HARD = "time for a hard input of ten times the size", _MOST, 100, _TIMES
    FLAT = "memory at 100,000 rows, against 10,000", _MOST, _FLAT, _TIMES
    FLAT_MEMORY = "largest process of that run", _MOST, 1200, _MB
    MILLION = "memory at 1,000,000 rows, against 100,000", _MOST, _FLAT, _TIMES
    MILLION_MEMORY = "largest process of a million rows", _MOST, 1200, _MB
    HYBRID = "`hybrid` against the peer", _LEAST, 3.5, _TIMES
    HYBRID_ONNX = "`hybrid` against the peer under ONNX Runtime", _LEAST, 2, _TIMES
    HYBRID_MEMORY = "memory of `hybrid`", _MOST, 3000, _MB
    AVX2 = "`hybrid` against the peer, with only AVX2", _LEAST, 3.5, _TIMES
    AVX2_ONNX = "`hybrid` against the peer under ONNX Runtime, with only AVX2", _LEAST, 2, _TIMES
    CHECK = "ten claims against 100,000 characters, warm", _MOST, 2, _SECONDS
    CHECK_GROWTH = "time for ten times the text", _MOST, 10, _TIMES
    ADD = "`kb add` on the embedded store", _MOST, 0.5, _SECONDS
    HOWNET = "importing HowNet's glossary", _MOST, 20, _SECONDS
    IMPORT_GROWTH = "time to import 1,000,000 rows, against 100,000", _MOST, 12, _TIMES
    IMPORT_MEMORY = "memory of that import", _MOST, 1000, _MB
    LOAD = "loading the lexicon into Neo4j", _MOST, 60, _SECONDS
    NEO4J = "`judge --file` on Neo4j, against the embedded store's rate", _LEAST, 0.7, _SHARE
    BATCHED = "a batch's word relations, against one query a pair", _LEAST, 20, _TIMES
    BIG_GRAPH = "time for that look-up in ten times the graph", _MOST, 2, _TIMES
    NOTICED = "a running engine sees a fact added in Cypher", _MOST, 5, _SECONDS
    CACHED = "rate with a warm search cache, against no search", _LEAST, 0.8, _SHARE
    CONCURRENCY = "use of the allowed concurrency, at 100 ms a request", _LEAST, 0.9, _SHARE
    INDEX = "indexing the Wikipedia paragraphs", _MOST, 10, _SECONDS
    INDEX_GROWTH = "time to index ten times as many", _MOST, 12, _TIMES
    OVERHEAD = "what HTTP adds to one pair", _MOST, 5, _MS
    CROWD = "32 clients and a curator, against one process's batch rate", _LEAST, 0.5, _SHARE
    SOAK_ERRORS = "errors in five minutes of that", _MOST, 0, _COUNT
    SOAK_MEMORY = (
        "the service's memory in the fifth minute, against the first",
        _MOST,
        _FLAT,
        _TIMES,
    )
    TRAINING = "training, against a plain per-step implementation", _LEAST, 2, _TIMES
    EPOCH = "an epoch on OCNLI", _MOST, 900, _SECONDS

    def __init__(self, measure: str, side: str, bound: float, form: str) -> None:
        self.measure, self.form = measure, form
        self.wanted = f"{side} {form.format(bound)}"
        self._least, self._bound = side == _LEAST, bound

    def met_by(self, value: float) -> bool:
        return value >= self._bound if self._least else value <= self._bound
