"""The default analyser: spaCy's Chinese pipeline."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from threadpoolctl import ThreadpoolController

from yunhan.engine.analysis.compiled.pipeline import Annotation, CompiledPipeline
from yunhan.engine.analysis.retagging import retag
from yunhan.engine.analysis.segmentation import mend
from yunhan.engine.analysis.spacy_folders import compiled_from
from yunhan.engine.analysis.tokens import Dependency, Entity, Parse, Pos, Role, Token
from yunhan.kb import folders

_POS = {
    tag: pos
    for pos, tags in {
        Pos.NOUN: "NN FW URL X",
        Pos.NAME: "NR",
        Pos.TIME: "NT",
        Pos.PRONOUN: "PN",
        Pos.VERB: "VV VC VE",
        Pos.ADJECTIVE: "VA JJ",
        Pos.ADVERB: "AD",
        Pos.NUMERAL: "CD OD",
        Pos.MEASURE: "M",
        Pos.DETERMINER: "DT",
        Pos.LOCALISER: "LC",
        Pos.PREPOSITION: "P BA LB SB",
        Pos.CONJUNCTION: "CC CS",
        Pos.PUNCTUATION: "PU",
    }.items()
    for tag in tags.split()
}
_DEPENDENCIES = {
    label: dependency
    for dependency, labels in {
        Dependency.ROOT: "ROOT",
        Dependency.SUBJECT: "nsubj nsubj:xsubj nsubjpass nmod:topic",
        Dependency.OBJECT: "dobj",
        Dependency.OBLIQUE: "nmod:prep nmod:range",
        Dependency.ATTRIBUTE: "acl amod amod:ordmod appos compound:nn det name nmod nmod:assmod"
        " nmod:poss nummod",
        Dependency.ADVERBIAL: "advcl:loc advmod advmod:dvp advmod:loc aux:modal neg nmod:tmod"
        " xcomp",
        Dependency.COMPLEMENT: "advmod:rcomp ccomp",
        Dependency.COORDINATE: "compound:vc conj",
        Dependency.MARKER: "aux:asp aux:ba aux:prtmod auxpass case cc cop discourse etc mark"
        " mark:clf punct",
    }.items()
    for label in labels.split()
}
_ROLES = {
    "nsubj": Role.AGENT,
    "nsubj:xsubj": Role.AGENT,
    "nsubjpass": Role.PATIENT,
    "dobj": Role.PATIENT,
    "nmod:tmod": Role.TIME,
    "advmod:loc": Role.PLACE,
}
_ENTITIES = {
    "PERSON": Entity.PERSON,
    "GPE": Entity.PLACE,
    "LOC": Entity.PLACE,
    "FAC": Entity.PLACE,
    "ORG": Entity.ORGANISATION,
    "EVENT": Entity.OTHER,
    "PRODUCT": Entity.OTHER,
    "WORK_OF_ART": Entity.OTHER,
}

# The pipeline was trained on full-width punctuation.
_WIDE = dict(zip(",;:?!()", "，；：？！（）", strict=True))
_SPACES = re.compile(r"(\s)")

Cut = list[tuple[int, int]]


class SpacyAnalyzer:
    def __init__(self, compiled: Path) -> None:
        self._pipeline = CompiledPipeline(compiled)
        self.name = f"spacy:{self._pipeline.name}"
        self._pools = ThreadpoolController()
        self._lock = threading.Lock()

    def segment(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self._cut([text])[0]]

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        cuts = self._cut(texts)
        sentences = [
            [_WIDE.get(word := text[i:j], word) for i, j in cut]
            for text, cut in zip(texts, cuts, strict=True)
        ]
        # The matrices are too small to gain from threads, which a busy machine makes very slow.
        with self._lock, self._pools.limit(limits=1, user_api="blas"):
            annotations = self._pipeline.annotate(sentences)
        return [_tokens(*each) for each in zip(texts, cuts, annotations, strict=True)]

    def _cut(self, texts: Sequence[str]) -> list[Cut]:
        # The segmenter knows no spaces, so each stretch between them is cut on its own.
        split = [_SPACES.split(text.replace(",", "，")) for text in texts]
        cut = iter(self._pipeline.segmenter.cut([each for parts in split for each in parts[::2]]))
        return [
            mend(text, [w for i, part in enumerate(parts) for w in (part if i % 2 else next(cut))])
            for text, parts in zip(texts, split, strict=True)
        ]


def _tokens(text: str, cut: Cut, annotation: Annotation) -> Parse:
    tokens = [
        Token(
            text[start:end],
            start,
            _POS.get(tag, Pos.PARTICLE),
            head,
            _DEPENDENCIES.get(label, Dependency.OTHER),
            _ROLES.get(label),
            _ENTITIES.get(kind),
            place in "IL" and kind in _ENTITIES,
        )
        for (start, end), tag, head, label, (place, kind) in zip(cut, *annotation, strict=True)
    ]
    retag(tokens)
    return tokens


@cache
def load(folder: Path | None = None) -> SpacyAnalyzer:
    """The pipeline in `folder`, or the pinned one. A process loads each once."""
    with folders.reading(compiled_folder(folder)) as compiled:
        return SpacyAnalyzer(compiled)


def compiled_folder(folder: Path | None = None) -> Path:
    """The pipeline's arrays, compiled on first use."""
    return compiled_from(folder, "analyser", _compile)


def _compile(source: Path, target: Path) -> None:
    from yunhan.engine.analysis.compiled.compiling import compile_pipeline

    compile_pipeline(source, target)
