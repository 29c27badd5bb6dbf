import gzip
import random

import pytest

from yunhan.kb.errors import InputError
from yunhan.loaders.text import read_text

DOCUMENT = "約翰昨天在書店買了一本小說，他說這本書很好看。\n今天上午下雨，我們沒有出門。\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "big5", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "文档.txt"
    path.write_bytes(DOCUMENT.replace("\n", line_end).encode(encoding))
    assert read_text(path) == DOCUMENT


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_a_long_file_is_detected_wherever_its_head_is_cut(tmp_path, encoding):
    path = tmp_path / "long.txt"
    for shift in range(4):
        text = "x" * shift + DOCUMENT * 2000
        path.write_bytes(text.encode(encoding))
        assert read_text(path) == text


def test_gzip_is_known_by_its_content(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(gzip.compress(DOCUMENT.encode()))
    assert read_text(path) == DOCUMENT


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (random.Random(0).randbytes(500), None, "pass --encoding"),
        (DOCUMENT.encode("gbk"), "utf-8", "not in that encoding"),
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
        read_text(path, encoding)


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_missing_file_or_a_folder(tmp_path, name):
    with pytest.raises(InputError, match="Cannot read"):
        read_text(tmp_path / name)
