"""Curation as its users meet it: with the real analyser, the bundled lexicon and the commands."""

import csv
import json
import random
import shlex

import pytest

from yunhan import Engine, InputError
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.pipeline import Pipeline
from yunhan.kb import bundled
from yunhan.kb.curation import conflicts
from yunhan.kb.graph import Graph
from yunhan.kb.records import Fact, Suppression

UNRELATED = [
    "他担心梗阻会复发。",
    "药店卖布洛芬和胶囊。",
    "iPhone 150元就能修。",
    "天上的云盒子一样方。",
]
PAIRS = [
    ("他买了云盒。", "他买了路由器。", "entailment"),
    ("公司换了云盒。", "公司换了路由器。", "entailment"),
    ("这块石头是翡翠。", "这块石头是玛瑙。", "contradiction"),
    ("他喜欢咖啡。", "他喜欢足球。", "neutral"),
    ("她养了一只鲸。", "她养了一只鱼。", "neutral"),
]


@pytest.fixture
def own(tmp_path):
    return Engine(store=tmp_path / "graph.db")


def terms(engine, *sentences):
    batch = Pipeline(engine.settings).analyse([(each, each) for each in sentences])
    return [[token.word for token in text.tokens] for text, _ in batch.pairs]


@pytest.mark.parametrize(
    ("fact", "word", "text", "hypothesis"),
    [
        (
            "布洛芬缓释胶囊 hypernym 止痛药",
            "布洛芬缓释胶囊",
            "他吃了布洛芬缓释胶囊。",
            "他吃了止痛药。",
        ),
        (
            "芬必得胶囊 hypernym 布洛芬缓释胶囊",
            "布洛芬缓释胶囊",
            "他卖芬必得胶囊。",
            "他卖布洛芬缓释胶囊。",
        ),
        ("'iPhone 15' hypernym 手机", "iPhone 15", "他买了iPhone 15。", "他买了手机。"),
        ("苹果十五 hypernym 'iPhone 15'", "iPhone 15", "他买了苹果十五。", "他买了iPhone 15。"),
        ("云盒 hypernym 路由器", "云盒", "他买了云盒。", "他买了路由器。"),
        ("路由器 hypernym 云盒", "云盒", "他买了路由器。", "他买了云盒。"),
        ("心梗 synonym 心脏梗塞", "心梗", "他得了心梗。", "他得了心脏梗塞。"),
    ],
)
def test_a_new_word_is_one_term_at_once(own, fact, word, text, hypothesis):
    cut = terms(own, *UNRELATED)
    assert not own.judge(text, hypothesis).proved
    own.kb.add(*shlex.split(fact))
    verdict = own.judge(text, hypothesis)
    assert (verdict.label, verdict.proved) == ("entailment", True)
    assert word in terms(own, text if word in text else hypothesis)[0]
    assert terms(own, *UNRELATED) == cut


def test_any_bundled_fact_can_be_removed_as_a_proof_prints_it(own):
    facts = [record for record in bundled.records() if isinstance(record, Fact)]
    by_kind = {}
    for fact in random.Random(0).sample(facts, 3000):
        by_kind.setdefault((fact.source, fact.relation, type(fact.head)), fact)
    assert len(by_kind) > 15
    for fact in by_kind.values():
        printed = fact.to_dict()
        own.kb.remove(printed["head"], printed["relation"], printed["tail"])
        assert Suppression.of(fact) not in map(Suppression.of, own.kb.store.around([fact.head])[0])


def test_a_compound_can_be_parted_from_its_last_word(own):
    pair = "他买了巧克力手机。", "他买了手机。"
    own.kb.add("巧克力手机", "synonym", "手机形巧克力")
    assert own.judge(*pair).proved
    own.kb.remove("巧克力手机", "hypernym", "手机")
    assert not own.judge(*pair).proved


def test_a_refusal_rests_only_on_links_that_proofs_use(own):
    view = Graph(own.kb.store).view()
    senses = [each for each in bundled.compiled_facts() if each.rank]
    late = {sense.tail: sense.head for sense in senses if sense.rank >= 3}
    pairs = [(sense.head, late[sense.tail]) for sense in senses if sense.tail in late][::20]
    view.load(word for pair in pairs for word in pair)
    links = [link for pair in pairs for link in view.paths.links(*pair)]
    links = [link for link in links if link.kinship != "excludes"]
    usable = [conflicts.usable(view.neighbourhood, link) for link in links]
    assert usable == [Meanings._plausible(link) for link in links]
    assert set(usable) == {True, False}


def test_a_dry_run_says_which_verdicts_get_better_and_which_worse(tmp_path):
    kb = Engine(store=tmp_path / "graph.db", strict=True).kb
    pairs = [*PAIRS, ("她卖了云盒。", "她卖了路由器。", "neutral"), ("我有云盒。", "我有路由器。")]
    tried = kb.dry_run(lambda draft: draft.add("云盒", "hypernym", "路由器"), pairs).to_dict()
    effects = [(flip["line"], flip["effect"]) for flip in tried["flips"]]
    assert effects == [(1, "better"), (2, "better"), (6, "worse"), (7, "other")]
    assert (tried["pairs"], tried["better"], tried["worse"]) == (7, 2, 1)
    assert list(tmp_path.iterdir()) == []


def test_suggestions_are_ranked_by_their_checked_effect(own):
    own.kb.add("云盒", "synonym", "云匣")
    own.kb.add("鲸", "hypernym", "鱼")
    found = [(s.action, s.head, s.relation, s.tail, s.proofs) for s in own.kb.suggest(PAIRS)]
    assert found[0] == ("add", "云盒", "hypernym", "路由器", 2)
    assert set(found[1:]) == {
        ("add", "玛瑙", "excludes", "翡翠", 1),
        ("remove", "鲸", "hypernym", "鱼", 1),
    }
    harmed = [(f"{who}卖了云盒。", f"{who}卖了路由器。", "neutral") for who in "我你她"]
    assert "路由器" not in [each.tail for each in own.kb.suggest(PAIRS + harmed)]
    own.kb.add("翡翠", "excludes", "玛瑙")
    own.kb.remove("翡翠", "excludes", "玛瑙")
    assert "翡翠" not in [each.tail for each in own.kb.suggest(PAIRS)]
    assert own.kb.suggest([("他在桌子上。", "他在桌子里。", "entailment")]) == []
    with pytest.raises(InputError, match="gold labels"):
        own.kb.suggest([pair[:2] for pair in PAIRS])


def test_a_curator_ticks_a_searchs_suggestion_and_imports_it(command, tmp_path):
    (tmp_path / "notes.txt").write_text("路由器是一种网络设备。交换盒是一种路由器。", "utf-8")
    rows = ["text,hypothesis,label", "他买了交换盒。,他买了路由器。,entailment"]
    (tmp_path / "pairs.csv").write_text("\n".join(rows), "utf-8")
    assert command("kb", "add", "交换盒", "synonym", "交换匣").returncode == 0
    assert command("web", "index", "notes.txt", "--out", "notes.index").returncode == 0
    suggest = "kb", "suggest", "pairs.csv", "--web", "notes.index", "--out", "ideas.csv"
    assert "yunhan kb import ideas.csv" in command(*suggest).stderr
    with (tmp_path / "ideas.csv").open(encoding="utf-8-sig") as table:
        (row,) = csv.DictReader(table)
    assert (row["accept"], row["head"], row["tail"]) == ("", "交换盒", "路由器")
    assert "交换盒是一种路由器" in row["snippet"] and "notes" in row["address"]
    assert "may hold your ticks" in command(*suggest).stderr
    header, line = (tmp_path / "ideas.csv").read_text("utf-8-sig").splitlines()
    (tmp_path / "ideas.csv").write_text(f"{header}\n是{line.removeprefix(chr(34) * 2)}\n", "utf-8")
    tried = command("kb", "import", "ideas.csv", "--dry-run", "--against", "pairs.csv")
    assert "1 of 1 verdicts would change: 1 better" in tried.stdout


def test_the_commands_edit_list_undo_export_and_validate(command, tmp_path):
    def kb(*arguments):
        return command("kb", *arguments)

    refused = kb("add", "上升", "同义", "下降")
    assert refused.returncode == 2 and len(refused.stderr.splitlines()) == 1
    assert command(*shlex.split(refused.stderr.split("`")[1])[1:]).returncode == 0
    added = json.loads(kb("add", "上升", "同义", "下降", "-m", "[b]试", "--json").stdout)
    assert added["change"]["number"] == 2
    assert "([b]试)" in kb("log").stdout.splitlines()[0]
    assert kb("export", "mine.txt").returncode == 0
    assert "fact\t上升\tsynonym\t下降\n" in (tmp_path / "mine.txt").read_text("utf-8")
    assert "undid change 2" in kb("undo").stdout
    cycle = "# yunhan graph, format 1\nfact\t甲\thypernym\t乙\nfact\t乙\thypernym\t甲\n"
    (tmp_path / "merged.txt").write_text(cycle, "utf-8")
    assert "2 added" in kb("import", "merged.txt").stdout
    found = kb("validate", "--json")
    assert found.returncode == 1
    assert [problem["code"] for problem in json.loads(found.stdout)["problems"]] == ["E102"]
