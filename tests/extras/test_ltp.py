"""The real LTP library on a tiny model with random weights: the plumbing, not the accuracy."""

import json
import random
import shutil
import string

import pytest
import torch
from ltp_core.models.utils import instantiate

from yunhan import Engine, InputError
from yunhan.engine.analysis.analyzers import load_analyzer
from yunhan.kb.spelling import normalise

PAIR = ("约翰昨天买了一本小说。", "约翰买了一本书。")
CHARACTERS = sorted({*"".join(PAIR), *"，？.,%美元한", *string.ascii_lowercase, *string.digits})
JAMO = ["ᄒ", "##ᅡ", "##ᆫ", "##ᄒ"]
VOCABULARY = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *CHARACTERS, *JAMO]
VOCABULARY += [f"##{char}" for char in string.ascii_lowercase + string.digits]
LABELS = {
    "cws": ["B-W", "I-W"],
    "pos": ["n", "v", "nh", "p", "q", "m", "nd", "wp"],
    "ner": ["O", "S-Nh", "B-Ns", "E-Ns"],
    "srl": ["O", "B-A0", "I-A0", "B-A1"],
    "dep": ["HED", "SBV", "VOB", "ATT", "POB", "ADV"],
}


def part(name, **arguments):
    return {"_ltp_target_": f"ltp_core.models.{name}", **arguments}


def config():
    def head(task, name, **arguments):
        return part(f"components.{name}", input_size=16, num_labels=len(LABELS[task]), **arguments)

    sizes = {"hidden_size": 16, "embedding_size": 16, "intermediate_size": 16}
    backbone = {"model_type": "electra", "vocab_size": len(VOCABULARY), "initializer_range": 1.0}
    backbone |= sizes | {"num_hidden_layers": 1, "num_attention_heads": 2}
    processors = {"cws": "TokenOnly", "dep": "WordsWithHead"}
    model = part(
        "ltp_model.LTPModule",
        backbone=part("utils.load_transformers", config=backbone),
        processor={t: part(f"processor.{processors.get(t, 'WordsOnly')}") for t in LABELS},
        heads={
            **{task: head(task, "token.MLPTokenClassifier") for task in ("cws", "pos", "ner")},
            "srl": head("srl", "token.BiaffineTokenClassifier", use_crf=True),
            "dep": head("dep", "graph.BiaffineClassifier", arc_hidden_size=8, rel_hidden_size=8),
        },
    )
    return {"nerual": True, "vocabs": LABELS, "model": model}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    # LTP's own loader would read the @ as a revision.
    folder = tmp_path_factory.mktemp("ltp") / "tiny@home"
    folder.mkdir()
    torch.manual_seed(0)
    torch.save(instantiate(config()["model"]).state_dict(), folder / "pytorch_model.bin")
    (folder / "config.json").write_text(json.dumps(config()))
    (folder / "vocab.txt").write_text("\n".join(VOCABULARY), "utf-8")
    return folder


@pytest.fixture(scope="module")
def analyzer(folder):
    return load_analyzer(str(folder))


def assert_covers(parse, text):
    assert "".join(token.word for token in parse).replace(" ", "") == text.replace(" ", "")
    for token in parse:
        assert token.word == text[token.start : token.end] == token.word.strip() != ""
        assert token.head is None or 0 <= token.head < len(parse)


def test_any_text_is_covered_by_its_tokens(analyzer):
    chance = random.Random(1)
    alphabet = [*CHARACTERS, *"  \ufffd\u0301😀é鑫!()。", "[SEP]", "iPhone 15"]
    texts = [normalise("".join(chance.choices(alphabet, k=n % 30))) for n in range(300)]
    texts += ["", "\ufffd", "\ufffd书", "。\ufffd"]
    for parse, text in zip(analyzer.parse(texts), texts, strict=True):
        assert_covers(parse, text)
    assert analyzer.parse([]) == []


@pytest.mark.parametrize("text", ["约翰买了一本小说" * 150, "한한," * 300, PAIR[0] * 100])
def test_nothing_is_glued_together_past_510_tokens(analyzer, text):
    [parse] = analyzer.parse([text])
    assert_covers(parse, text)
    assert max(len(token.word) for token in parse) <= 160


def test_a_parse_does_not_depend_on_its_batch(analyzer):
    texts = [*PAIR, "书", PAIR[0][:-1] * 3]
    assert analyzer.parse(texts) == [analyzer.parse([text])[0] for text in texts]


@pytest.mark.parametrize("number", ["37.8", "3,000", "1234567890", "12.5%", "oracle"])
def test_a_number_or_latin_word_is_never_cut(analyzer, number):
    assert any(number in word for word in analyzer.segment(f"买了{number}美元"))


def test_every_task_reaches_the_tokens(analyzer):
    texts = ["".join(random.Random(seed).sample(CHARACTERS[-14:], 10)) for seed in range(20)]
    tokens = [token for parse in analyzer.parse(texts) for token in parse]
    for field in ("pos", "dependency", "entity", "role"):
        assert len({getattr(token, field) for token in tokens}) > 1, field


@pytest.mark.parametrize("model", [None, "paper"])
def test_the_models_judge_with_it(folder, model):
    verdict = Engine(analyzer=f"ltp:{folder}", model=model).judge(*PAIR)
    assert verdict.analyzer == "ltp:tiny@home"
    assert all(PAIR[1][slice(*s.hypothesis.span)] == s.hypothesis.word for s in verdict.steps)


def test_a_model_by_name_comes_through_the_hubs_client(folder, command, tmp_path):
    revision, repository = "a" * 40, tmp_path / "hub" / "models--LTP--small"
    shutil.copytree(folder, repository / "snapshots" / revision)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(revision)
    offline = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    run = command("judge", *PAIR, "--analyzer", "ltp", "--json", **offline)
    assert json.loads(run.stdout)["analyzer"] == "ltp:LTP/small@aaaaaaa"
    run = command("judge", *PAIR, "--analyzer", "ltp:LTP/base", **offline)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "could not download LTP/base" in run.stderr


def drop_parser(folder):
    weights = torch.load(folder / "pytorch_model.bin")
    torch.save({k: v for k, v in weights.items() if ".dep." not in k}, folder / "pytorch_model.bin")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (drop_parser, "lacks weights such as task_heads.dep"),
        (lambda folder: (folder / "pytorch_model.bin").write_bytes(b"cut short"), "whole LTP"),
        (lambda folder: torch.save(random.Random(), folder / "pytorch_model.bin"), "Unpickling"),
        (lambda folder: (folder / "vocab.txt").unlink(), "copy it again"),
        (lambda folder: (folder / "config.json").write_text("{}"), "whole LTP"),
        (lambda folder: (folder / "config.json").write_text('{"nerual": false}'), "legacy"),
    ],
)
def test_a_damaged_model_is_refused(folder, tmp_path, damage, message):
    damage(shutil.copytree(folder, tmp_path / "copy"))
    with pytest.raises(InputError, match=message):
        load_analyzer(str(tmp_path / "copy"))
