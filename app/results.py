"""Every type that a call on `Engine` or `Engine.kb` returns, or that such a result holds."""

from yunhan.curating import Curator
from yunhan.engine.passages.report import CheckedClaim, Report
from yunhan.engine.review.dry_run import DryRun
from yunhan.engine.review.flips import Effect, Flip
from yunhan.engine.review.suggestions import Suggestion
from yunhan.engine.search.findings import Finding
from yunhan.engine.verdict import Citation, Decider, Gap, GapKind, Mention, Step, Verdict
from yunhan.kb.curation.conflicts import Conflict
from yunhan.kb.curation.copying import Copy
from yunhan.kb.curation.outcome import Edit
from yunhan.kb.curation.statistics import SourceCounts
from yunhan.kb.curation.validation import Problem
from yunhan.kb.entries import Entry, Neighbour, Sense
from yunhan.kb.history import Change, Delta
from yunhan.kb.kinship import Kinship
from yunhan.kb.neo4j.answer import CypherAnswer
from yunhan.kb.records import Fact, Layer, Relation, Source, Suppression, Synset, SynsetId
from yunhan.kb.relating import WordRelation
from yunhan.loaders.labels import Label
from yunhan.loaders.lexicons.lexicon import Written
from yunhan.loaders.pairs import Pair

__all__ = [  # noqa: RUF022
    # judge and check
    "Verdict", "Label", "Decider", "Step", "Gap", "GapKind", "Mention", "Citation",
    "Report", "CheckedClaim",
    # relate and lookup
    "WordRelation", "Entry", "Sense", "Neighbour",
    # the graph's records
    "Fact", "Relation", "Synset", "SynsetId", "Source", "Layer", "Suppression",
    # kb: edits and their history
    "Curator", "Edit", "Change", "Delta", "Conflict",
    # kb: dry runs and suggestions
    "DryRun", "Flip", "Effect", "Pair", "Suggestion", "Finding", "Kinship",
    # kb: the whole graph
    "Problem", "SourceCounts", "Copy", "Written", "CypherAnswer",
]  # fmt: skip
