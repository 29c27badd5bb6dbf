"""Edits, their checks and their history, on both stores."""

import pickle
import random
import shlex

import pytest

from yunhan import Engine, InputError
from yunhan.kb.curation import conflicts, journal, screening
from yunhan.kb.curation.conflicts import ConflictError
from yunhan.kb.curation.draft import Draft
from yunhan.kb.curation.knowledge_base import KnowledgeBase
from yunhan.kb.graph import Graph
from yunhan.kb.records import Fact, Layer, Relation, Source, Suppression, Synset, SynsetId


@pytest.fixture
def own(store):
    return Engine(store=store)


def graph(store):
    return sorted(map(repr, store.records()))


def put(store, *records):
    store.write(lambda transaction: transaction.put(records))


def test_the_log_has_each_change_with_its_author_and_note(own, monkeypatch):
    monkeypatch.setenv("YUNHAN_AUTHOR", "校对")
    own.kb.add("哈士奇", "上位", "狗", note="犬种")
    assert own.kb.add("哈士奇", "hypernym", "狗").change is None
    edit = own.kb.remove("单车", "同义", "自行车", author="编辑")
    assert [(c.number, c.author, c.note, c.summary) for c in own.kb.log()] == [
        (2, "编辑", "", "removed 单车 synonym 自行车"),
        (1, "校对", "犬种", "added 哈士奇 hypernym 狗"),
    ]
    assert own.kb.log(1) == [edit.change]
    suppression = {"kind": "suppression", "head": "单车", "relation": "synonym", "tail": "自行车"}
    assert edit.to_dict()["deltas"] == [{"before": None, "after": suppression}]


def test_a_chosen_sense_carries_a_fact_where_the_first_would_not(own):
    own.kb.add("恶棍", "hypernym", "狗#2")
    assert own.relate("恶棍", "人").relation == "hypernym"
    assert not own.relate("恶棍", "动物")
    for name in ("狗#3", "[nothing]", "wn:1-n"):
        with pytest.raises(InputError, match="has no s"):
            own.kb.add("恶棍", "hypernym", name)
    own.kb.add("`F#3`", "synonym", "`dog`")
    assert own.lookup("F#3").relations[0].words == ("dog",)


def test_synsets_definitions_and_notes(own):
    own.kb.add_synset(["拿铁", "拿铁咖啡"], pos="名词", definition="加奶的咖啡")
    own.kb.add("拿铁", "注释", "意大利语")
    own.kb.remove("拿铁#1", "definition")
    synset = own.lookup("拿铁咖啡").senses[0].synset
    assert (synset.pos, synset.definition, synset.note) == ("n", "", "意大利语")
    assert own.relate("拿铁", "拿铁咖啡").relation == "synonym"
    with pytest.raises(InputError, match="choose one as 狗#1"):
        own.kb.add("狗", "definition", "一种动物")
    own.kb.remove_synset(synset.id)
    own.kb.remove_synset("狗#1")
    assert own.lookup("拿铁").senses == own.lookup("犬").senses == ()


@pytest.mark.parametrize(
    ("given", "fact", "cited"),
    [
        ("", "动物 hypernym 狗", "dog hypernym animal"),
        ("", "animal hypernym dog", "dog hypernym animal"),
        ("", "狗 hyponym 动物", "dog hypernym animal"),
        ("", "上升 synonym 下降", "fall antonym rise"),
        ("", "上升 sense fall", "fall antonym rise"),
        ("", "单车 antonym 脚踏车", "单车 synonym 自行车"),
        ("", "狗 excludes 犬", "犬 sense dog"),
        ("走高 synonym 上升", "走高 synonym 下降", "fall antonym rise"),
        ("哈士奇 hypernym 犬", "动物 instance_of 哈士奇", "哈士奇 hypernym 犬"),
        ("`-a b` hypernym `$c`", "`$c` hypernym `-a b`", "-a b hypernym $c"),
    ],
)
def test_a_conflict_shows_its_path_and_the_command_that_clears_it(own, given, fact, cited):
    def words(line):
        return shlex.split(line.replace("`", "'"))

    if given:
        own.kb.add(*words(given))
    before = graph(own.kb.store), own.kb.log()
    with pytest.raises(ConflictError) as refusal:
        own.kb.add(*words(fact))
    assert cited in map(str, refusal.value.conflict.path)
    assert cited in str(pickle.loads(pickle.dumps(refusal.value)))
    assert (graph(own.kb.store), own.kb.log()) == before
    command = shlex.split(str(refusal.value).split("`")[1])
    assert command[:3] == ["yunhan", "kb", "remove"] and own.kb.store.name in command
    own.kb.remove(*(w for w in command[3:] if w not in ("--", "--store", own.kb.store.name)))
    assert own.kb.add(*words(fact)).change


def test_a_cycle_longer_than_any_proof_is_refused(own):
    put(own.kb.store, *(Fact(f"词{n}", Relation.HYPERNYM, f"词{n + 1}") for n in range(30)))
    with pytest.raises(ConflictError, match="18 more") as refusal:
        own.kb.add("词30", "hypernym", "词0")
    assert len(refusal.value.conflict.path) == 30


def test_a_link_that_no_proof_could_use_refuses_nothing(own):
    rare = [Fact("甲", Relation.SENSE, SynsetId(f"s{n}"), "small", n) for n in (1, 2, 3)]
    rare += [Fact("甲", Relation.SENSE, SynsetId("rise"), "small", 4)]
    noise = Fact.of("乙", Relation.ANTONYM, "丙", "noisy")
    put(own.kb.store, *rare, Source("noisy", Layer.IMPORTED, provable=False), noise)
    assert own.relate("甲", "下降").relation == own.relate("乙", "丙").relation == "antonym"
    own.kb.add("甲", "synonym", "下降")
    own.kb.add("乙", "synonym", "丙")
    own.kb.add("犬", "hypernym", "狗")  # which only narrows a synonym


def test_an_earlier_change_is_undone_alone_and_can_be_brought_back(own):
    own.kb.add("哈士奇", "hypernym", "狗")
    own.kb.remove("狗", "synonym", "犬")
    own.kb.undo(1)
    assert not own.relate("哈士奇", "狗") and own.relate("狗", "犬").relation == "blocked"
    with pytest.raises(InputError, match="undo change 3 to bring it back"):
        own.kb.undo(1)
    own.kb.undo(3)
    assert own.relate("哈士奇", "狗")
    assert [(c.undoes, c.undone_by) for c in own.kb.log()] == [
        (3, None),
        (1, 4),
        *[(None, None)] * 2,
    ]
    assert own.kb.undo().change.undoes == 2


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ("add 甲 synonym 乙, add 丙 synonym 丁, remove 甲 synonym 乙", "undo 3 first"),
        ("remove 上升 antonym 下降, add 上升 synonym 下降", "remove 上升 synonym 下降"),
        ("remove 单车 synonym 自行车, add 单车 antonym 自行车", "remove 单车 antonym 自行车"),
        ("remove dog hypernym animal, add 动物 hypernym 狗", "remove 动物 hypernym 狗"),
    ],
)
def test_an_undo_that_conflicts_says_with_what(own, edits, message):
    for action, *fact in map(str.split, edits.split(",")):
        getattr(own.kb, action)(*fact)
    before = graph(own.kb.store)
    with pytest.raises(InputError, match=f"change 1 cannot be undone.*{message}"):
        own.kb.undo(1)
    assert graph(own.kb.store) == before


def _random_edits(seed):
    rng = random.Random(seed)
    ends = ["狗", "犬", "动物", "单车", "自行车", "甲", "甲乙", "dog", "animal", "上升", "下降"]
    relations = ["synonym", "hypernym", "antonym", "sense", "definition", "blocked"]
    return [
        (rng.choice(["add", "remove"]), rng.choice(ends), rng.choice(relations), rng.choice(ends))
        for _ in range(50)
    ], ends


def _attempt(kb, action, *fact):
    try:
        return getattr(kb, action)(*fact).deltas
    except InputError as error:
        return str(error)


def test_undoing_random_edits_retraces_every_state(store, monkeypatch):
    monkeypatch.setattr(journal, "PAGE", 1)
    kb, states = KnowledgeBase(store), [graph(store)]
    for edit in _random_edits(1)[0]:
        _attempt(kb, *edit)
        if (state := graph(store)) != states[-1]:
            states.append(state)
    assert len(kb.log()) == len(states) - 1 > 12
    for state in reversed(states[:-1]):
        kb.undo()
        assert graph(store) == state


def test_a_draft_reads_as_the_store_does_after_the_same_edit(store):
    edits, words = _random_edits(2)
    nodes = [*words, SynsetId("dog"), SynsetId("animal")]

    def reading(reader):
        facts, synsets = reader.around(nodes)
        known = reader.words_starting(["甲", "单", "自行"]), reader.curated(words)
        return sorted(map(repr, facts)), set(synsets), set(reader.below(nodes, 2)), known

    for edit in edits:
        revision, draft = store.revision(), Draft(store)
        tried = _attempt(KnowledgeBase(draft), *edit)
        assert store.revision() == revision
        drafted = reading(draft), graph(draft)
        assert _attempt(KnowledgeBase(store), *edit) == tried
        if not isinstance(tried, str):
            assert drafted == (reading(store), graph(store))


def test_either_end_of_a_curated_fact_is_the_users_word_but_a_block_is_not(own):
    own.kb.add("甲", "hypernym", "乙")
    own.kb.remove("狗", "synonym", "犬")
    view = Graph(own.kb.store).view()
    assert view.added_by_user(["甲", "乙", "狗", "犬", "单车", "丙"]) == {"甲", "乙"}


def test_the_quick_test_misses_no_conflict(tmp_path, monkeypatch):
    from yunhan.kb.embedded import EmbeddedStore

    rng, store = random.Random(5), EmbeddedStore(tmp_path / "graph.db", lexicon=False)
    words, synsets = [f"词{n}" for n in range(40)], [SynsetId(f"s{n}") for n in range(12)]
    relations = [Relation.SYNONYM, Relation.HYPERNYM, Relation.ANTONYM]
    facts = [
        Fact.of(a, rng.choice(relations), b)
        for a, b in (rng.sample(words + synsets, 2) for _ in range(60))
    ]
    facts += [Fact(word, Relation.SENSE, rng.choice(synsets), rank=1) for word in words]
    put(store, *facts)
    quick = {each.fact for each in conflicts.conflicts(store, facts.copy)}
    monkeypatch.setattr(screening.Suspicion, "__call__", lambda *_: True)
    assert quick == {each.fact for each in conflicts.conflicts(store, facts.copy)}
    assert 5 < len(quick) < 60


def test_validation_finds_each_kind_of_problem(own):
    assert own.kb.validate() == []
    own.kb.add("走高", "synonym", "上升")
    put(
        own.kb.store,
        Fact("甲", Relation.HYPERNYM, "甲"),
        Fact(SynsetId("animal"), Relation.HYPERNYM, SynsetId("dog"), "small"),
        Fact.of("单车", Relation.ANTONYM, "自行车", "small"),
        Fact("乙", Relation.HYPERNYM, SynsetId("gone")),
        Fact("電腦", Relation.HYPERNYM, "机器"),
        Source("noisy", Layer.IMPORTED, provable=False),
        Fact.of("走高", Relation.ANTONYM, "上升", "noisy"),
    )
    codes = [problem.code for problem in own.kb.validate()]
    assert codes == ["E101", "E102", "E103", "E104", "W201", "W202", "W203"]
    own.kb.remove("animal", "hypernym", "dog")
    assert "E102" not in [problem.code for problem in own.kb.validate()]


def test_stats_count_by_source(own):
    own.kb.add("哈士奇", "hypernym", "狗")
    own.kb.remove("单车", "synonym", "自行车")
    curated, small = (each.to_dict() for each in own.kb.stats())
    assert (curated["name"], curated["words"], curated["relations"]) == ("curated", 2, 1)
    counts = [small[key] for key in ("licence", "synsets", "senses", "relations", "suppressed")]
    assert counts == ["CC0", 11, 15, 6, 1]


def test_an_undone_definition_follows_the_next_lexicon(release, tmp_path):
    kb = Engine(store=tmp_path / "graph.db").kb
    kb.add("cat", "definition", "猫科动物")
    kb.undo()
    assert list(kb.store.own_records()) == []
    assert kb.store.synsets(["cat"]) == [Synset("cat", "n", "a cat", source="small")]


@pytest.mark.parametrize("other", ["file", "neo4j"])
def test_history_and_removals_travel_with_a_copy_both_ways(other, release, tmp_path, request):
    here = Engine(store=tmp_path / "here.db").kb
    name = request.getfixturevalue("empty_server").uri if other == "neo4j" else tmp_path / "x.db"
    here.add("甲", "synonym", "乙", note="一")
    here.add("丙", "synonym", "丁")
    here.add("cat", "definition", "猫")
    here.copy(name)
    there = Engine(store=name).kb
    assert there.log() == here.log()
    there.undo(1)
    there.add("cat", "definition", "猫科动物")
    here.remove("丙", "synonym", "丁")
    there.copy(here.store.name)
    assert [(c.number, c.undoes) for c in here.log(3)] == [(6, None), (5, 1), (4, None)]
    here.copy(name)
    assert (
        set(here.store.own_records())
        == set(there.store.own_records())
        == {
            Suppression("丁", Relation.SYNONYM, "丙"),
            Synset("cat", "n", "猫科动物"),
        }
    )
    there.undo(6)
    assert Engine(store=name).relate("丙", "丁")
    here.copy(name, replace=True)
    assert there.log() == here.log()
