import random

import pytest
import rdflib
import wn

from yunhan.kb import bundled
from yunhan.kb.errors import InputError, YunhanError
from yunhan.kb.records import CURATED, Fact, Layer, Relation, Source, Suppression, Synset, SynsetId
from yunhan.loaders.lexicons.exporting import write_lexicon
from yunhan.loaders.lexicons.lexicon import Written

WORDS = [
    "狗",
    "貓",
    "iPhone 15",
    "[甲]",
    "`乙`",
    "'=1",
    "=1+1",
    "-",
    "#号",
    "a\\nb",
    "wn:1-n",
    '<&">',
    "100%",
    "关系",
    "𠮷",
]
TEXTS = ["", "一种动物", ' "引"\t号\n二行\r\n\\t ', "<b>&amp;", "\u2028\u3000"]


def _graph(seed):
    draw = random.Random(seed)
    sources = [CURATED, Source("旧表", Layer.IMPORTED, "CC0", TEXTS[2], provable=False)]
    synsets = [
        Synset(id, draw.choice(["", *"nvar"]), *draw.choices(TEXTS, k=2), draw.choice(sources).name)
        for id in ("curated:1", "狗", "a b/c#d%20")
    ]
    ids = [SynsetId("wn:02084071-n"), *(SynsetId(synset.id) for synset in synsets)]
    records = [*sources, *synsets]
    for relation in [*Relation] * 4:
        head, tail = draw.sample([*WORDS, *ids], 2)
        rank = 0
        if relation is Relation.SENSE:
            head, tail, rank = draw.choice(WORDS), draw.choice(ids), draw.randrange(4)
        fact = Fact.of(head, relation, tail, draw.choice(sources).name, rank)
        records.append(fact if draw.random() < 0.8 else Suppression.of(fact))
    return records


@pytest.mark.parametrize("name", ["g.txt", "g.ttl", "g.nt", "g.rdf", "g.jsonld"])
@pytest.mark.parametrize("seed", range(4))
def test_a_round_trip_keeps_everything(load, tmp_path, name, seed):
    records = _graph(seed)
    assert write_lexicon(tmp_path / name, iter(records)).left_out == 0
    imported = load(tmp_path / name)
    assert set(imported.everything) == set(records)
    assert not imported.lexicon.edits


@pytest.mark.parametrize("name", ["g.csv", "g.tsv", "g.xlsx"])
@pytest.mark.parametrize("seed", range(4))
def test_a_table_keeps_facts_and_removals(load, tmp_path, name, seed):
    records = _graph(seed)
    assert write_lexicon(tmp_path / name, records) == Written("table", len(records) - 2, 3)
    assert load(tmp_path / name).records == [
        Fact(r.head, r.relation, r.tail, rank=r.rank) if isinstance(r, Fact) else r
        for r in records[5:]
    ]


@pytest.mark.parametrize("name", ["g.txt", "g.csv", "g.xlsx", "g.ttl", "g.xml"])
def test_an_empty_graph_imports_back(load, tmp_path, name):
    write_lexicon(tmp_path / name, [])
    assert load(tmp_path / name).entries == []


def test_text_is_sorted(tmp_path):
    dog = Fact("哈士奇", Relation.HYPERNYM, SynsetId("wn:02084071-n"))
    records = [Suppression.of(dog), Fact.of("猫", Relation.BLOCKED, "狗"), dog, dog, CURATED]
    write_lexicon(tmp_path / "g.txt", records)
    assert (tmp_path / "g.txt").read_bytes().decode().split("\n") == [
        "# yunhan graph, format 1",
        "source\tcurated\tcurated\tproofs\tthe user's own",
        "fact\t哈士奇\thypernym\t[wn:02084071-n]",
        "fact\t狗\tblocked\t猫",
        "suppress\t哈士奇\thypernym\t[wn:02084071-n]",
        "",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("<<<<<<< HEAD", "merge conflict"),
        ("fact\t猫\tsynonym", "has these fields"),
        ("fact\t猫\tsynonym\t猫咪\t\tmine", "declares the source mine"),
        ("fact\t猫\tsense\t[a]\tfirst", "whole number"),
        ("synset\ta\tnoun", "part of speech"),
        ("# yunhan graph, format 2", "newer format"),
    ],
)
def test_a_bad_line_of_text_is_named(load, saved, line, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        load(saved("g.txt", f"# yunhan graph, format 1\n{line}\n"))


@pytest.mark.parametrize("name", ["g.ttl", "g.nt"])
def test_rdf_answers_a_query_in_the_standard_vocabulary(load, samples, tmp_path, name):
    write_lexicon(tmp_path / name, load(samples / "wordnet.xml").everything)
    query = """
        PREFIX o: <http://www.w3.org/ns/lemon/ontolex#>
        PREFIX v: <http://www.w3.org/ns/lemon/vartrans#>
        SELECT ?word { ?r v:category <https://globalwordnet.github.io/schemas/wn#hypernym> ;
            v:target/^o:reference/^o:sense/o:canonicalForm/o:writtenRep ?word }"""
    assert [str(row.word) for row in rdflib.Graph().parse(tmp_path / name).query(query)] == ["茶"]


@pytest.fixture
def opened(tmp_path):
    def open_export(records):
        written = write_lexicon(tmp_path / "g.xml", records)
        wn.config.data_directory = tmp_path
        wn.add(tmp_path / "g.xml", progress_handler=None)
        return written, wn.Wordnet("yunhan", expand="")

    return open_export


def test_wn_opens_the_bundled_graph(opened):
    records = list(bundled.records())
    written, wordnet = opened(records)
    assert written.left_out == 0
    synsets = sum(isinstance(record, Synset) for record in records)
    assert len(wordnet.synsets()) >= synsets
    dog = wordnet.synsets("狗", pos="n")[0]
    assert dog.metadata()["identifier"] == "wn:02084071-n"
    assert any("动物" in each.lemmas() for path in dog.hypernym_paths() for each in path)


def test_wn_opens_awkward_text(opened):
    _, wordnet = opened([*_graph(0), Synset("bell", definition="\x07")])
    assert {"=1+1", '<&">', "𠮷"} <= {word.lemma() for word in wordnet.words()}


def test_lmf_has_word_facts_and_no_removed_ones(load, tmp_path):
    kept = [Fact.of("红", Relation.EXCLUDES, "蓝"), Fact("重", Relation.ATTRIBUTE, "重量")]
    gone = Fact("鲸", Relation.HYPERNYM, "鱼", "old")
    removed = [gone, Suppression.of(gone), Fact.of("猫", Relation.BLOCKED, "狗")]
    written = write_lexicon(tmp_path / "g.xml", [Source("old", Layer.IMPORTED), *kept, *removed])
    assert written == Written("wn-lmf", 5, 3)
    assert load(tmp_path / "g.xml").lines == [str(fact) for fact in kept]


@pytest.mark.parametrize("name", ["g.txt", "g.csv", "g.xlsx", "g.ttl", "g.xml"])
def test_a_failed_export_leaves_the_old_file(tmp_path, name):
    def failing():
        yield Fact("猫", Relation.HYPERNYM, "动物")
        raise OSError(28, "No space left on device")

    (tmp_path / name).write_text("before")
    with pytest.raises(YunhanError, match=f"{name}: No space left"):
        write_lexicon(tmp_path / name, failing())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "before")]
