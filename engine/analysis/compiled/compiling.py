"""From a spaCy pipeline to the arrays that the other modules run. Only this one imports spaCy."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.lang.norm_exceptions import BASE_NORMS
from spacy.symbols import IDS
from spacy.vocab import Vocab

from yunhan.engine.analysis.compiled import attributes
from yunhan.engine.analysis.compiled.arrays import Table, save
from yunhan.engine.analysis.compiled.compiling_segmenter import compile_segmenter
from yunhan.kb.errors import InputError

_ARCHITECTURES = {
    "tok2vec": "spacy.Tok2Vec.v2",
    "tagger": "spacy.Tagger.v2",
    "parser": "spacy.TransitionBasedParser.v2",
    "ner": "spacy.TransitionBasedParser.v2",
}


def compile_pipeline(source: Path, target: Path) -> None:
    try:
        nlp: Any = spacy.load(source, exclude=["senter", "attribute_ruler", "lemmatizer"])
    except (OSError, ValueError) as error:
        raise InputError(f"{source} does not hold a spaCy pipeline") from error
    if not _is_standard(nlp):
        raise InputError(
            f"{source} is not built like zh_core_web_sm, md or lg; use one of those,"
            " or a pipeline trained from its configuration"
        )
    tagger = _layers(nlp.get_pipe("tagger").model, "softmax")[0]
    save(
        target,
        name=f"zh_{nlp.meta['name']}-{nlp.meta['version']}",
        tags=nlp.get_pipe("tagger").labels,
        tagger=tagger.get_param("W").T.copy(),
        tagger_bias=tagger.get_param("b"),
    )
    strings = {"norms": BASE_NORMS, "symbols": IDS}
    (target / "strings.json").write_text(json.dumps(strings), "utf-8")
    # Row 0 of an encoder's vectors is for the words that have none.
    rows = {0: -1} | nlp.vocab.vectors.key2row
    keys = np.array(list(rows), np.uint64)
    Table.save(target / "vector_rows", keys, np.array(list(rows.values()), np.int32) + 1)
    vectors = nlp.vocab.vectors.data
    compile_segmenter(nlp.tokenizer.pkuseg_seg, target / "segmenter")
    _encoder(nlp.get_pipe("tok2vec").model, vectors, target / "encoder")
    _encoder(nlp.get_pipe("ner").model, vectors, target / "name_encoder")
    _chooser(nlp.get_pipe("parser"), target / "parser")
    _chooser(nlp.get_pipe("ner"), target / "recogniser")


def listed_vectors(source: Path) -> tuple[list[tuple[str, int]], NDArray[np.float32]]:
    """Any pipeline's words, commonest first, each with its row of the table."""
    vocab = Vocab().from_disk(source / "vocab") if (source / "vocab").is_dir() else Vocab()
    if not vocab.vectors.key2row:
        raise InputError(f"{source} is not a spaCy pipeline with vectors; use an md or lg one")
    listed = [(vocab.strings[key], row) for key, row in vocab.vectors.key2row.items()]
    return listed, np.asarray(vocab.vectors.data, np.float32)


def _is_standard(nlp: Any) -> bool:
    pkuseg = getattr(nlp.tokenizer, "pkuseg_seg", None)
    if not pkuseg or pkuseg.preprocesser.trie.children or nlp.pipe_names != list(_ARCHITECTURES):
        return False
    models = {name: nlp.get_pipe_config(name)["model"] for name in nlp.pipe_names}
    encoders = models["tok2vec"], models["ner"]["tok2vec"]
    return (
        all(models[name]["@architectures"] == each for name, each in _ARCHITECTURES.items())
        and all(
            "Listener" in models[name]["tok2vec"]["@architectures"] for name in ("tagger", "parser")
        )
        and all(
            models[name]["use_upper"] and not models[name]["extra_state_tokens"]
            for name in ("parser", "ner")
        )
        and all(
            each["@architectures"] == _ARCHITECTURES["tok2vec"]
            and each["embed"]["@architectures"] == "spacy.MultiHashEmbed.v2"
            and set(each["embed"]["attrs"]) <= set(attributes.NAMES)
            and each["encode"]["@architectures"] == "spacy.MaxoutWindowEncoder.v2"
            and each["encode"]["window_size"] == 1
            for each in encoders
        )
        and not nlp.get_pipe_config("parser")["learn_tokens"]
        and nlp.vocab.vectors.mode == "default"
    )


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _encoder(model: Any, vectors: NDArray[np.float32], target: Path) -> None:
    names = _layers(model, "extract_features")[0].attrs["columns"]
    hashed = _layers(model, "hashembed")
    tables = [layer.get_param("E") for layer in hashed]
    sizes = np.array([len(table) for table in tables])
    features = (
        [attributes.NAMES.index(name) for name in names],
        [layer.attrs["seed"] for layer in hashed],
        sizes.cumsum() - sizes,
        sizes,
    )
    static = _layers(model, "static_vectors")
    projected = (
        vectors @ static[0].get_param("W").T if static else np.zeros((len(vectors), 0), np.float32)
    )
    mixing, *layers = map(_maxout, _layers(model, "maxout"))
    norms = [[each.get_param(name) for name in "Gb"] for each in _layers(model, "layernorm")]
    save(
        target,
        features=np.array(features, np.uint64),
        embeddings=np.concatenate(tables),
        vectors=np.pad(projected, ((1, 0), (0, 0))),
        mixing=mixing,
        layers=layers,
        norms=np.array(norms)[..., None],
    )


def _maxout(layer: Any) -> NDArray[np.float32]:
    """A row for each piece and unit, with the bias as its last column."""
    weights = np.dstack([layer.get_param("W"), layer.get_param("b")])
    return weights.swapaxes(0, 1).reshape(-1, weights.shape[2])


def _chooser(pipe: Any, target: Path) -> None:
    narrowing, output = _layers(pipe.model, "linear")
    hidden = pipe.model.get_ref("lower")
    # By word in view, unit, piece and input. The last input is on where there is no such word.
    weights = np.concatenate([hidden.get_param("W"), hidden.get_param("pad")[0, ..., None]], 3)
    names = map(pipe.moves.get_class_name, range(pipe.moves.n_moves))
    output_bias = output.get_param("b").copy()
    output_bias[list(pipe.model.attrs["unseen_classes"])] = -1e9
    save(
        target,
        moves=[(name[0], name[2:]) for name in names],
        narrowing=narrowing.get_param("W").T.copy(),
        narrowing_bias=narrowing.get_param("b"),
        hidden=weights.transpose(0, 3, 2, 1).reshape(-1, hidden.get_param("b").size).copy(),
        hidden_bias=hidden.get_param("b").T.ravel(),
        output=output.get_param("W").T.copy(),
        output_bias=output_bias,
    )
