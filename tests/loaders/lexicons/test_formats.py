import gzip
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from yunhan.kb.errors import InputError, YunhanError
from yunhan.kb.records import Synset
from yunhan.loaders.lexicons.exporting import write_lexicon
from yunhan.loaders.lexicons.formats import read_lexicon

SAMPLES = {
    "edits.csv": "table",
    "synsets.csv": "ccd",
    "glossary.txt": "hownet",
    "tree.dat": "hownet-tree",
    "triples.txt": "hownet-triples",
    "openhownet.txt": "openhownet",
    "cilin.txt": "cilin",
    "antonyms.txt": "antonyms",
    "omw.tab": "omw",
    "wordnet.xml": "wn-lmf",
    "wordnet.ttl": "rdf",
    "thesaurus.ttl": "skos",
}


@pytest.mark.parametrize(("name", "format"), SAMPLES.items())
def test_content_tells_the_format_however_it_is_saved(load, samples, tmp_path, name, format):
    clean = load(samples / name, source="mine")
    assert clean.lexicon.format == format
    assert list(clean.lexicon.entries()) == clean.entries
    text = (samples / name).read_text("utf-8").replace("\n", "\r\n")
    for content, encoding in (
        (text.encode("gb18030"), "gb18030"),
        (text.encode("utf-16"), None),
        (gzip.compress(text.encode()), None),
    ):
        (tmp_path / "copy").write_bytes(content)
        assert load(tmp_path / "copy", source="mine", encoding=encoding).entries == clean.entries


@pytest.mark.parametrize(("name", "format"), SAMPLES.items())
def test_sources_own_their_records(load, samples, name, format):
    imported = load(samples / name)
    noisy = "hownet" in format or format in ("cilin", "antonyms")
    assert {source.provable for source in imported.lexicon.sources} == {not noisy}
    assert {each.source for each in imported.records} <= {s.name for s in imported.lexicon.sources}
    synsets = [each for each in imported.records if isinstance(each, Synset)]
    assert all(synset.id.startswith(f"{synset.source}:") for synset in synsets)


@pytest.mark.parametrize("name", ["core", "wordnet", "wn", "curated", "a:b", ""])
def test_a_source_cannot_take_anothers_name(samples, name):
    with pytest.raises(InputError, match="source"):
        read_lexicon(samples / "cilin.txt", source=name)


def test_a_file_is_not_named_after_a_bundled_source(saved):
    assert read_lexicon(saved("core.txt", "冷@热")).sources[0].name == "antonyms-core"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"\n", {"format": "cilin"}, "is empty"),
        (pickle.dumps({"a": 1}), {}, "pickle"),
        ("这是一段话。".encode(), {}, "Cannot tell the format"),
        (b"a", {"format": "yaml"}, "Unknown format"),
        (b"<a:b> <a:c> <a:d> .", {}, "no OntoLex entries and no SKOS concepts"),
    ],
)
def test_what_is_no_lexicon_is_refused(tmp_path, content, options, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_lexicon(tmp_path / "file", **options)


def test_bad_paths(tmp_path):
    with pytest.raises(InputError, match="Save it to a file"):
        read_lexicon("-")
    with pytest.raises(InputError, match="Cannot read"):
        read_lexicon(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="Cannot tell the format"):
        write_lexicon(tmp_path / "g.docx", [])
    with pytest.raises(YunhanError, match="Cannot write"):
        write_lexicon(tmp_path / "absent" / "g.txt", [])


def test_a_table_loads_no_heavy_library(samples):
    code = (
        "import sys; from yunhan.loaders.lexicons.formats import read_lexicon;"
        "list(read_lexicon(sys.argv[1]).entries());"
        "assert not {'rdflib', 'openpyxl'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code, samples / "edits.csv"], check=True)


@pytest.mark.parametrize(
    ("name", "format", "least"),
    [
        ("hownet/glossary.txt", "hownet", 200_000),
        ("hownet/WHOLE.DAT", "hownet-tree", 1_300),
        ("hownet/sememe_triples_taxonomy.txt", "hownet-triples", 1_600),
        ("cilin/cilin.txt", "cilin", 65_000),
        ("antonyms.txt", "antonyms", 19_000),
        ("wn-lmf/example.xml", "wn-lmf", 6),
        ("wn-lmf/example.ttl", "rdf", 2),
    ],
)
def test_published_files(load, name, format, least):
    folder = os.environ.get("YUNHAN_TEST_LEXICONS")
    if not folder:
        pytest.skip("set YUNHAN_TEST_LEXICONS to a folder of the published lexicons")
    imported = load(Path(folder, name))
    assert imported.lexicon.format == format
    assert len(imported.records) >= least
