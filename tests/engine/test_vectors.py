import gzip
import struct

import numpy as np
import pytest
from spacy.vocab import Vocab

from yunhan import InputError
from yunhan.engine.analysis.vectors import analyzer_vectors, load_vectors, unit, words_of
from yunhan.loaders import vector_files

ENTRIES = {"貓": (1.0, 0.0), "狗": (0.5, -2.0), "The": (0.25, 4.0), "the": (9.0, 9.0)}
GLOVE = "".join(f"{word} {x} {y}\n" for word, (x, y) in ENTRIES.items())
BINARY = [word.encode() + b" " + struct.pack("<2f", *row) for word, row in ENTRIES.items()]


@pytest.mark.parametrize(
    "content",
    [
        GLOVE.encode(),
        GLOVE.replace(" ", "\t").encode("utf-8-sig"),
        f"{GLOVE}. . . 7 7\n".encode(),
        f"4 2\n{GLOVE}".replace("\n", " \r\n").encode(),
        gzip.compress(f"4 2\n{GLOVE}".encode()),
        b"4 2\n" + b"".join(BINARY),
        b"4 2\n" + b"\n".join(BINARY) + b"\n",
    ],
)
def test_every_format_gives_the_same_vectors(tmp_path, content):
    (path := tmp_path / "vectors").write_bytes(content)
    found = load_vectors(path).of(["猫", "the", "猫狗", "鱼"])
    assert found.tolist() == [[1, 0], [0.25, 4], [0.75, -1], [0, 0]]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"just some words\n",
        b"a 1 2\nb 1\n",
        b"a 1 nan\n",
        b"title 2024\na 0.5 0.2\n",
        b"a 0.5 0.2\nb 0.1 0.3 0.4\n",
        b"4 2\n" + b"".join(BINARY)[:-19],
    ],
)
def test_a_broken_file_is_refused(tmp_path, content):
    (path := tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match="word2vec or GloVe"):
        load_vectors(path)


def test_rare_words_are_kept_only_when_wanted(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_files, "COMMON_WORDS", 1)
    (path := tmp_path / "vectors").write_text(GLOVE, "utf-8")
    assert list(load_vectors(path, {"the"}).rows) == ["猫", "the"]


def test_a_folder_without_vectors_is_refused(tmp_path):
    with pytest.raises(InputError, match="spaCy pipeline"):
        load_vectors(tmp_path)


def test_an_analysers_folder_supplies_its_own(tmp_path):
    vocab = Vocab()
    vocab.set_vector("猫", np.array([1, 2], np.float32))
    vocab.to_disk(tmp_path / "vocab")
    assert analyzer_vectors(str(tmp_path)).of(["猫"]).tolist() == [[1, 2]]
    assert analyzer_vectors("ltp") is analyzer_vectors()


def test_the_analysers_vectors_know_what_is_alike():
    doctor, nurse, railway = unit(analyzer_vectors().of(["医生", "护士", "铁路"]))
    assert doctor @ nurse > doctor @ railway + 0.2


def test_words_of_either_language():
    assert words_of("我喜歡 Big Dogs。") == ["我", "喜欢", "big", "dogs", "。"]
