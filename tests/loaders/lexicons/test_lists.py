import pytest

from yunhan.kb.errors import InputError
from yunhan.kb.records import Fact, Layer, Relation, Source, Synset, SynsetId


def test_cilin(load, samples, related):
    imported = load(samples / "cilin.txt")
    assert Fact("过活", Relation.SENSE, SynsetId("cilin:Hj01A01-2"), "cilin", 2) in imported.records
    assert imported.skipped.total() == 3
    relation = related(samples / "cilin.txt")
    assert relation("单车", "脚踏车") == "synonym"
    assert relation("卡车", "轿车") == relation("度日", "谋生") == "none"


def test_antonyms(load, samples):
    imported = load(samples / "antonyms.txt")
    assert imported.lines == ["干 antonym 湿", "关 antonym 开", "一不做,二不休 antonym 犹豫"]
    assert imported.skipped == {
        "stated before": 1,
        "a self-loop": 1,
        "a missing or garbled word": 1,
    }


@pytest.mark.parametrize("separator", ["——", "--", "\t", "，", " ", " - "])
def test_a_bare_pair_could_be_any_relation(load, saved, separator):
    path = saved("pairs.txt", f"冷{separator}热\n")
    with pytest.raises(InputError, match="--format"):
        load(path)
    assert load(path, format="antonyms").lines == ["冷 antonym 热"]


def test_omw_joins_the_bundled_synsets(load, samples):
    imported = load(samples / "omw.tab")
    name = "omw-pet-words-cmn"
    assert imported.everything == [
        Source(name, Layer.IMPORTED, "CC0", "Pet Words, http://example.org/pets"),
        Fact("汪星人", Relation.SENSE, SynsetId("wn:02084071-n"), name, 1),
        Fact("毛茸茸", Relation.SENSE, SynsetId(f"{name}:99999999-a"), name, 1),
        Synset(f"{name}:99999999-a", "a", "毛很多", source=name),
    ]
    assert imported.skipped.total() == 3


@pytest.mark.parametrize("name", ["cilin.txt", "antonyms.txt", "omw.tab"])
def test_a_bad_line_is_named(load, samples, saved, name):
    text = (samples / name).read_text("utf-8")
    with pytest.raises(InputError, match=f"{name}, line {text.count(chr(10)) + 1}: write"):
        load(saved(name, text + "半行"))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("cilin.txt", "单车 自行车 ", "单车、自行车,"),
        ("antonyms.txt", "\n", ",,\n"),
        ("omw.tab", "cmn:lemma", "CMN:Lemma"),
        ("triples.txt", "antonym", "Antonym"),
        ("glossary.txt", "\n", "\n\n"),
        ("tree.dat", "  ", "\t"),
        ("openhownet.txt", "\n", " \n"),
    ],
)
def test_a_list_as_an_editor_saves_it(load, samples, saved, name, old, new):
    text = "# 我的词表\n" + (samples / name).read_text("utf-8").replace(old, new)
    format = "antonyms" if name == "antonyms.txt" else None
    for encoding in ("gb18030", "utf-16"):
        path = saved(name, text.replace("\n", "\r\n"), encoding)
        assert load(path, format=format).everything == load(samples / name).everything


def test_the_header_of_an_antonym_list_is_no_pair(load, saved):
    path = saved("pairs.csv", "词语,反义词\n冷,热\n")
    assert load(path, format="antonyms").lines == ["冷 antonym 热"]
