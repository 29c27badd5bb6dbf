"""The default analyser: spaCy's Chinese pipeline."""

import re
import shutil
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import spacy
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from thinc.api import NumpyOps
from threadpoolctl import ThreadpoolController

from yunhan.engine.analysis.retagging import retag
from yunhan.engine.analysis.segmentation import mend
from yunhan.engine.analysis.tokens import Dependency, Entity, Parse, Pos, Role, Token
from yunhan.kb import folders
from yunhan.kb.errors import InputError

_PIPELINE = "zh_core_web_md-3.8.0"
_PACKAGE = f"noarch/spacy-model-{_PIPELINE}-pyhd8ed1ab_0.conda"
_SHA256 = "1e1cc99fc58253da68d28392f4ace6ab09cc94db648eef3f6905b17e29ac8017"
_SIZE = 70_335_861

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
_TOKENS_A_PASS = 4_000  # bounds the network's memory, and keeps its matrices in cache


class SpacyAnalyzer:
    def __init__(self, folder: Path) -> None:
        try:
            self._nlp = spacy.load(folder, exclude=["senter", "attribute_ruler", "lemmatizer"])
        except (OSError, ValueError) as error:
            raise InputError(f"{folder} does not hold a spaCy pipeline") from error
        if self._nlp.lang != "zh" or not {"tagger", "parser"} <= {*self._nlp.pipe_names}:
            raise InputError(f"{folder} is not a Chinese pipeline with a tagger and a parser")
        self.name = f"spacy:zh_{self._nlp.meta['name']}-{self._nlp.meta['version']}"
        # numpy's matrix product takes half the time of the BLIS that thinc bundles.
        operations = NumpyOps(use_blis=False)
        for _, component in self._nlp.pipeline:
            for layer in component.model.walk() if isinstance(component, TrainablePipe) else ():
                layer.ops = operations
        # Straight from pkuseg where the pipeline has it, which saves making a Doc to throw away.
        pkuseg = getattr(self._nlp.tokenizer, "pkuseg_seg", None)
        self._segment: Callable[[str], list[str]] = (
            pkuseg.cut
            if pkuseg
            else lambda text: [token.text for token in self._nlp.make_doc(text)]
        )
        self._pools = ThreadpoolController()
        self._lock = threading.Lock()

    def segment(self, text: str) -> list[str]:
        with self._lock, self._nlp.memory_zone():
            return [text[start:end] for start, end in self._cut(text)]

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        # The zone forgets each batch's new words, so memory stays flat on long runs. The matrices
        # are too small to gain from threads, which on a busy machine make them many times slower.
        with self._lock, self._nlp.memory_zone(), self._pools.limit(limits=1, user_api="blas"):
            cuts = [self._cut(text) for text in texts]
            docs = [
                Doc(
                    self._nlp.vocab,
                    [_WIDE.get(word := text[i:j], word) for i, j in cut],
                    [False] * len(cut),
                )
                for text, cut in zip(texts, cuts, strict=True)
            ]
            for name, component in self._nlp.pipeline:
                # Entity recognition costs as much as all the rest, and only names need it.
                chosen = [d for d in docs if name != "ner" or any(t.tag_ == "NR" for t in d)]
                size = max(1, _TOKENS_A_PASS * len(chosen) // (sum(map(len, chosen)) or 1))
                for _ in component.pipe(chosen, batch_size=size):  # type: ignore[attr-defined]
                    pass
            return [_tokens(*each) for each in zip(texts, cuts, docs, strict=True)]

    def _cut(self, text: str) -> list[tuple[int, int]]:
        # The segmenter drops spaces, so each stretch between them is cut on its own.
        stretches = re.split("( )", text.replace(",", "，"))
        return mend(text, (word for each in stretches for word in self._segment(each) or [each]))


def _tokens(text: str, cut: list[tuple[int, int]], doc: Doc) -> Parse:
    tokens = []
    for (start, end), token in zip(cut, doc, strict=True):
        label, head, entity = token.dep_, token.head.i, _ENTITIES.get(token.ent_type_)
        tokens.append(
            Token(
                text[start:end],
                start,
                _POS.get(token.tag_, Pos.PARTICLE),
                None if head == token.i else head,
                _DEPENDENCIES.get(label, Dependency.OTHER),
                _ROLES.get(label),
                entity,
                entity is not None and token.ent_iob_ == "I",
            )
        )
    retag(tokens)
    return tokens


@cache
def load(folder: Path | None = None) -> SpacyAnalyzer:
    """The pipeline in `folder`, or the pinned one. A process loads each once."""
    if folder and not (folder / "config.cfg").exists():
        # An unpacked model package keeps its pipeline one level down.
        folder = next((config.parent for config in folder.glob("*/config.cfg")), folder)
    return SpacyAnalyzer(folder or pinned_folder())


def pinned_folder() -> Path:
    """The default pipeline, downloaded on first use."""
    return folders.build_once(folders.cache() / _PIPELINE, _fetch)


def _fetch(folder: Path) -> None:
    from yunhan.kb.downloads import unpack_conda_package

    (package := folder / "package").mkdir()
    unpack_conda_package(_PACKAGE, _SHA256, _SIZE, package)
    for part in (package / "site-packages" / "zh_core_web_md" / _PIPELINE).iterdir():
        part.rename(folder / part.name)
    shutil.rmtree(package)
