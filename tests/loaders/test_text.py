import gzip
import io
import random
import sys

import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.documents import read_documents
from yunhan.loaders.text import read_text

DOCUMENT = "約翰昨天在書店買了一本小說，他說這本書很好看。\n今天上午下雨，我們沒有出門。\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "big5", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "文档.txt"
    path.write_bytes(DOCUMENT.replace("\n", line_end).encode(encoding))
    assert read_text(path, limit=10**6) == DOCUMENT


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_long_file_is_detected_wherever_its_head_is_cut(tmp_path, encoding):
    path = tmp_path / "long.txt"
    for shift in range(4):
        text = "x" * shift + DOCUMENT * 2000
        path.write_bytes(text.encode(encoding))
        assert read_text(path, limit=10**6) == text


def test_gzip_is_known_by_its_content(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(gzip.compress(DOCUMENT.encode()))
    assert read_text(path, limit=10**6) == DOCUMENT


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (random.Random(0).randbytes(500), None, "pass --encoding"),
        (DOCUMENT.encode("gbk"), "utf-8", "not text in utf-8"),
        (DOCUMENT.encode(), "utf-16", "not in utf-16"),
        (DOCUMENT.encode() + b"\xff", "utf-8", "line 3"),
        (b"a", "klingon", "Unknown encoding"),
        (b"a", "hex", "Unknown encoding"),
        (gzip.compress(DOCUMENT.encode())[:-12], None, "damaged"),
    ],
    ids=["binary", "wrong", "no mark", "one byte", "unknown", "not text", "cut gzip"],
)
def test_unreadable_bytes_name_the_cause(tmp_path, data, encoding, message):
    path = tmp_path / "a.txt"
    path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(path, encoding, limit=10**6)


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_missing_file_or_a_folder(tmp_path, name):
    with pytest.raises(InputError, match="Cannot read"):
        read_text(tmp_path / name, limit=10**6)


@pytest.mark.parametrize(
    "text",
    [
        "单车,synonym,自行车\n",
        "冷@热\n",
        "牙医/N/human|人,*cure|医治,#tooth|牙\n车闸/N/part|部件,%LandVehicle|车,*cease|停做\n" * 50,
    ],
)
def test_gbk_with_little_chinese(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode("gbk"))
    assert read_text(tmp_path / "a.txt", limit=10**6) == text


def test_gbk_that_passes_for_big5_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes("爱,antonym,恨\n".encode("gbk"))
    with pytest.raises(InputError, match="GBK from Big5"):
        read_text(tmp_path / "a.txt", limit=100)


@pytest.mark.parametrize("start", [b"%PDF-1.4\n", b"PK\x03\x04", b"{\\rtf1"])
def test_a_document_that_is_not_plain_text(tmp_path, start):
    (tmp_path / "a.txt").write_bytes(start + DOCUMENT.encode())
    with pytest.raises(InputError, match="not plain text"):
        read_text(tmp_path / "a.txt", limit=10**6)


def test_an_oversized_text_is_refused_before_it_is_read(monkeypatch):
    stream = io.BytesIO(DOCUMENT.encode() * 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match="limit of 1,000 characters"):
        read_text("-", limit=1000)
    assert stream.tell() < 100_000


def test_a_long_text_to_index_comes_in_whole_lines(tmp_path):
    (path := tmp_path / "文集.TXT.GZ").write_bytes(gzip.compress(DOCUMENT.encode() * 30_000))
    first, second = read_documents([path])
    assert f"{first.text}\n{second.text}\n" == DOCUMENT * 30_000
    assert (second.title, second.address) == (
        "文集",
        f"{path}, line {first.text.count(chr(10)) + 2}",
    )
