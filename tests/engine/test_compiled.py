"""The compiled pipeline against spaCy itself."""

import os
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.attrs import NORM, ORTH, PREFIX, SHAPE, SUFFIX

from yunhan import Engine, InputError, YunhanError
from yunhan.engine.analysis import spacy_pipeline
from yunhan.engine.analysis.compiled.arrays import Table
from yunhan.engine.analysis.compiled.attributes import Attributes
from yunhan.engine.analysis.compiled.parser import Trees, _lower
from yunhan.engine.analysis.compiled.pipeline import CompiledPipeline
from yunhan.engine.analysis.compiled.transitions import NOBODY
from yunhan.engine.analysis.spacy_folders import pinned_folder
from yunhan.engine.analysis.spacy_pipeline import compiled_folder
from yunhan.loaders.pairs import read_pairs

PAIRS = Path(__file__).parents[2] / "benchmarks/data/tuning_everyday.jsonl"
ODD = [
    "iPhone15",
    "X",
    "nsubj",
    "ＡＢ",
    "１２％",
    "3.14",
    "a-b*c",
    "😀",
    "—",
    "’",
    "€",
    "Straße",
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(pinned_folder(), exclude=["senter", "attribute_ruler"])


@pytest.fixture(scope="module")
def compiled():
    return CompiledPipeline(compiled_folder())


@pytest.fixture(scope="module")
def texts():
    plain = ["".join(pair.text.split()) for pair in read_pairs(PAIRS)]
    rng = random.Random(0)
    passages = ["".join(rng.choices(plain, k=rng.randint(2, 12))) for _ in range(40)]
    pieces = [*ODD, *(text[:4] for text in plain[:30])]
    jumbles = ["".join(rng.choices(pieces, k=rng.randint(1, 9))) for _ in range(150)]
    return [*plain, *passages, *jumbles, "我", "。"]


def test_words_tags_trees_and_entities_are_spacys(nlp, compiled, texts):
    sentences = compiled.segmenter.cut(texts)
    names = 0
    for doc, words, found in zip(
        nlp.pipe(texts), sentences, compiled.annotate(sentences), strict=True
    ):
        assert words == [token.text for token in doc]
        assert found.tags == [token.tag_ for token in doc]
        assert found.heads == [None if token.head == token else token.head.i for token in doc]
        assert found.labels == [token.dep_ for token in doc]
        if "NR" in found.tags:
            names += len(doc.ents)
            marks = [(place in "IL", kind) for place, kind in found.entities]
            assert marks == [(token.ent_iob_ == "I", token.ent_type_) for token in doc]
    assert names > 200


def test_a_sentence_does_not_depend_on_its_batch(compiled, texts):
    chosen = [*texts[::15], "", *texts[-3:]]
    sentences = compiled.segmenter.cut(chosen)
    assert sentences == [compiled.segmenter.cut([text])[0] for text in chosen]
    assert compiled.annotate(sentences) == [compiled.annotate([words])[0] for words in sentences]
    assert compiled.segmenter.cut([]) == compiled.annotate([]) == []


@pytest.mark.parametrize("word", [*ODD, "小说", "中华人民共和国", "12345678", "é" * 101])
def test_attributes_are_spacys(nlp, word):
    doc = spacy.tokens.Doc(nlp.vocab, [word])
    expected = doc.to_array([ORTH, NORM, PREFIX, SUFFIX, SHAPE])[0].tolist()
    assert Attributes(compiled_folder()).of(word)[:5] == expected


def test_a_crossing_arc_is_lowered_to_its_real_head():
    trees = Trees([1, NOBODY, 3, 1], ["nsubj||ccomp", "ROOT", "advmod", "ccomp"])
    _lower(0, range(4), trees)
    assert (trees.heads[0], trees.labels[0]) == (3, "nsubj")


def test_a_table_gives_zeros_for_any_other_key(tmp_path):
    Table.save(tmp_path, np.array([9, 4], np.uint64), np.array([1.5, 2.5]))
    found = Table(tmp_path)[np.array([[0, 4], [9, 2**64 - 1]], np.uint64)]
    assert found.tolist() == [[0, 2.5], [1.5, 0]]


def test_a_pipeline_of_another_build_is_refused(tmp_path):
    spacy.blank("zh").to_disk(tmp_path / "blank")
    with pytest.raises(InputError, match="not built like zh_core_web"):
        Engine(analyzer=tmp_path / "blank").judge("他来了", "他来了")


@pytest.mark.parametrize("kept", [0, 1000, None])
def test_a_damaged_cache_names_the_folder_to_delete(tmp_path, monkeypatch, kept):
    whole = compiled_folder()
    shutil.copytree(whole, copy := tmp_path / whole.name)
    layers = copy / "encoder/layers.npy"
    layers.unlink() if kept is None else os.truncate(layers, kept)
    monkeypatch.setenv("YUNHAN_CACHE", str(tmp_path))
    with pytest.raises(YunhanError, match=f"{whole.name} is damaged .* delete it"):
        spacy_pipeline.load.__wrapped__()
