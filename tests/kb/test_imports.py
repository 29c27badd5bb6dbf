"""Files into a store and out again, on both stores."""

import random
from pathlib import Path

import pytest

from yunhan import Engine, InputError
from yunhan.kb.curation import conflicts, journal
from yunhan.kb.curation.conflicts import ConflictError
from yunhan.kb.curation.draft import Draft
from yunhan.kb.embedded import EmbeddedStore
from yunhan.kb.records import CURATED, Fact, Relation
from yunhan.loaders.lexicons import importing

SAMPLES = Path(__file__).parents[1] / "loaders/lexicons/samples"


@pytest.fixture
def own(store, monkeypatch):
    monkeypatch.setattr(journal, "PAGE", 2)
    monkeypatch.setattr(importing, "PAGE", 2)
    return Engine(store=store)


@pytest.fixture
def file(tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return tmp_path / name

    return write


def graph(store):
    return set(store.records()) - {CURATED}


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.iterdir()))
def test_every_format_imports_once_and_is_undone_whole(sample, tmp_path):
    kb = Engine(store=tmp_path / "graph.db").kb
    assert kb.import_file(SAMPLES / sample).change.added > 1
    revision = kb.store.revision()
    assert kb.import_file(SAMPLES / sample).change is None
    assert kb.store.revision() == revision
    kb.undo(1)
    assert list(kb.store.own_records()) == []


def test_a_table_edits_in_order_and_says_what_it_skipped(own, file):
    table = file(
        "edits.csv",
        "accept,action,head,relation,tail",
        "yes,add,上升,synonym,下降",
        "yes,remove,上升,antonym,下降",
        "yes,remove,单车,synonym,自行车",
        "yes,remove,猫,synonym,狗",
        "no,add,猫,synonym,狗",
        "yes,add,哈士奇,hypernym,[dog]",
        "yes,add,哈士奇,hypernym,[dog]",
    )
    before = graph(own.kb.store)
    skipped = dict(own.kb.import_file(table).skipped)
    assert skipped == {importing.ABSENT: 1, "not ticked": 1, importing.PRESENT: 1}
    assert own.relate("上升", "下降").relation == "synonym" and not own.relate("单车", "自行车")
    assert own.kb.import_file(table).change is None
    own.kb.undo()
    assert graph(own.kb.store) == before


def test_a_removed_fact_does_not_come_back_with_its_table(own, file):
    own.kb.import_file(table := file("mine.csv", "甲,同义,乙", "丙,上位,丁"))
    own.kb.remove("甲", "synonym", "乙")
    again = own.kb.import_file(table)
    assert again.change is None and dict(again.skipped)[importing.REMOVED] == 1


@pytest.mark.parametrize("traced", [1, 100])
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("丁,hypernym,甲", "line [1-4]: .*closes a cycle"),
        ("单车,antonym,自行车", "line 4: .*contradicts 单车 synonym 自行车"),
        ("上升,synonym,下降", "line 4: .*contradicts .*fall antonym rise"),
        ("单车,antonym,脚踏车", "line 4: .*contradicts .*自行车 sense bicycle"),
        ("动物,hypernym,犬", "line 4: .*closes a cycle with .*dog hypernym animal"),
        ("丁,hypernym,狗#2", "line 4: 狗#2 may be a sense"),
        ("丁,similar,甲", "line 4: unknown relation"),
        ("丁,hypernym,[wn:1-n]", "line 4: the graph has no synset wn:1-n"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(own, file, row, message, traced, monkeypatch):
    monkeypatch.setattr(conflicts, "TRACED_AT_ONCE", traced)
    table = file("bad.csv", "甲,hypernym,乙", "乙,hypernym,丙", "丙,hypernym,丁", row)
    before = graph(own.kb.store)
    with pytest.raises(InputError, match=f"bad.csv, {message}"):
        own.kb.import_file(table)
    assert graph(own.kb.store) == before and own.kb.log() == []


def test_screening_a_large_change_hides_no_conflict(own, monkeypatch):
    chance, store, met = random.Random(0), own.kb.store, set()
    words = ["狗", "犬", "动物", "上升", "下降", "单车", "脚踏车", *"甲乙丙丁戊己庚辛"]
    relations = [Relation.SYNONYM, Relation.ANTONYM, Relation.HYPERNYM]
    for _ in range(30):
        ends = (chance.sample(words, 2) for _ in range(10))
        facts = list({Fact.of(head, chance.choice(relations), tail): 0 for head, tail in ends})
        draft = Draft(store)
        draft.put(facts)
        found = []
        for traced in (100, 3):
            monkeypatch.setattr(conflicts, "TRACED_AT_ONCE", traced)
            found.append({each.fact for each in conflicts.conflicts(draft, facts.copy)})
        assert found[0] == found[1]
        met |= {fact.relation for fact in found[0]}
    assert met == {*relations}


def test_a_new_edition_replaces_its_source_and_keeps_the_curators_work(own, file):
    own.kb.import_file(file("cilin.txt", "Aa01A01= 甲 乙 丙", "Aa01A02= 丁 戊"), proofs=True)
    own.kb.remove("甲", "synonym", "乙")
    own.kb.remove("丙", "sense", "cilin:Aa01A01")
    own.kb.add("甲", "definition", "天干")
    own.kb.import_file(file("cilin.txt", "Aa01A01= 甲 乙 丙 己"))
    relations = [own.relate("甲", word).relation for word in "乙丙己"]
    assert relations == ["blocked", "none", "synonym"] and not own.relate("丁", "戊")
    assert own.lookup("甲").senses[0].synset.definition == "天干"
    assert all(source.provable for source in own.kb.store.sources())
    assert own.relate("狗", "犬")
    own.kb.undo()
    assert own.relate("丁", "戊")


def test_an_import_that_a_later_one_extends_is_undone_after_it(own, file):
    own.kb.import_file(file("antonyms.txt", "甲@乙"))
    own.kb.import_file(file("antonyms.txt", "甲@乙", "丙@丁"))
    with pytest.raises(InputError, match="undo 2 first"):
        own.kb.undo(1)


def test_a_file_cannot_take_over_a_source_of_another_layer(own, file):
    own.kb.add("甲", "synonym", "乙")
    with pytest.raises(InputError, match="curated is a curated source here"):
        own.kb.import_file(
            file("x.txt", "# yunhan graph, format 1", "source\tcurated\timported\tproofs")
        )


@pytest.mark.parametrize("name", ["mine.txt", "mine.ttl"])
@pytest.mark.parametrize("everything", [False, True])
def test_an_export_imports_back(own, tmp_path, name, everything):
    own.kb.add_synset(["拿铁", "iPhone 15"], definition="两行\n文字")
    own.kb.remove("狗", "synonym", "犬")
    own.kb.remove("单车", "synonym", "自行车")
    own.kb.export(tmp_path / name, everything=everything)
    other = Engine(store=EmbeddedStore(tmp_path / "other.db", lexicon=False)).kb
    other.import_file(tmp_path / name)
    kept = {r for r in graph(own.kb.store) if everything or "'small'" not in repr(r)}
    assert graph(other.store) == kept
    assert own.kb.import_file(tmp_path / name).change is None


def test_a_whole_export_adds_no_copy_of_the_bundled_lexicon(release, tmp_path):
    first, second = (Engine(store=tmp_path / name).kb for name in ("a.db", "b.db"))
    for kb in (first, second):
        kb.add("甲", "synonym", "乙")
    first.remove("甲", "synonym", "乙")
    first.export(tmp_path / "all.txt", everything=True)
    second.import_file(tmp_path / "all.txt")
    assert list(second.store.own_records()) == list(first.store.own_records())
    with pytest.raises(InputError, match="is the store itself"):
        first.export(tmp_path / "a.db", format="text")


def test_a_dry_run_checks_and_saves_nothing(own, file):
    revision = own.kb.store.revision()
    tried = own.kb.dry_run(lambda kb: kb.import_file(file("a.csv", "甲,同义,乙", "丙,上位,丁")))
    assert tried.edit.change.added == 2
    with pytest.raises(ConflictError):
        own.kb.dry_run(lambda kb: kb.add("动物", "hypernym", "狗"))
    assert own.kb.store.revision() == revision
