"""The hybrid model over tiny random encoders, through the real libraries; then the real one."""

import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from yunhan import Engine, InputError, YunhanError
from yunhan.engine.hybrid import adapter, cascade, excerpts, model
from yunhan.engine.hybrid.cascade import Cascade, Tokens
from yunhan.engine.hybrid.deberta import Deberta
from yunhan.engine.hybrid.encoder import DEFAULT, default_folder, open_encoder
from yunhan.engine.hybrid.labels import label_order
from yunhan.engine.hybrid.onnx_stack import OnnxStack
from yunhan.engine.hybrid.stock import StockEncoder
from yunhan.engine.hybrid.torch_layer import TorchStack

PROVED = ("约翰昨天买了一本小说。", "约翰买了一本书。")
OPEN = ("约翰昨天买了一本小说。", "约翰喜欢下雨。")
MARKERS = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
CHARACTERS = sorted({*"".join(PROVED + OPEN), *"[]SEP"})
LABELS = ("contradiction", "entailment", "neutral")
WIDTH, DEPTH, LIMIT = 32, 3, 64


def save(folder, kind="DebertaV2", labels=LABELS, favoured=None, task="ForSequenceClassification"):
    vocabulary = {token: number for number, token in enumerate(MARKERS + CHARACTERS)}
    tokenizer = Tokenizer(models.BPE(vocabulary, [], unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    names = dict(zip(("pad_token", "cls_token", "sep_token", "unk_token"), MARKERS, strict=True))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **names).save_pretrained(
        folder
    )
    version_3 = {
        "relative_attention": True,
        "position_buckets": 16,
        "norm_rel_ebd": "layer_norm",
        "share_att_key": True,
        "pos_att_type": ["p2c", "c2p"],
        "position_biased_input": False,
        "pooler_hidden_size": WIDTH,
    }
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=len(vocabulary),
        pad_token_id=0,
        hidden_size=WIDTH,
        num_hidden_layers=DEPTH,
        num_attention_heads=2,
        intermediate_size=2 * WIDTH,
        max_position_embeddings=LIMIT,
        initializer_range=0.2,
        id2label=dict(enumerate(labels)),
        **(version_3 if kind == "DebertaV2" else {}),
    )
    torch.manual_seed(0)
    network = getattr(transformers, kind + task)(config)
    for name, parameter in network.named_parameters():
        if parameter.ndim == 1:  # biases and norms start at values that would hide a mix-up
            parameter.data += 0.1 * torch.randn_like(parameter)
        if favoured and name == "classifier.bias":
            parameter.data[labels.index(favoured)] = 30
    network.save_pretrained(folder)
    return folder


def fitted(folder, path, *, changed):
    """A random adapter, with an exit after the first layer; or one that changes nothing."""
    chance = np.random.default_rng(0)
    arrays = {
        f"{number}.{name}.range": [chance.normal(0, 0.1, WIDTH), chance.uniform(0.5, 2, WIDTH)]
        for number in range(DEPTH)
        for name in ("attend", "mix", "widen")
    }
    shapes = {
        "1.mix.down": (WIDTH, 4),
        "1.mix.up": (4, WIDTH),
        "0.inner.weight": (WIDTH, 8),
        "0.inner.bias": 8,
        "0.outer.weight": (16, 3),
        "0.outer.bias": 3,
    }
    arrays |= {name: chance.normal(0, 0.3, shape) for name, shape in shapes.items() if changed}
    np.savez(path, encoder=adapter.digest(folder / "model.safetensors"), **arrays)
    return adapter.load(path)


def random_pairs(count, longest=30):
    chance = random.Random(1)

    def sentence():
        return "".join(chance.choices(CHARACTERS, k=chance.randint(1, longest)))

    return [(sentence(), sentence()) for _ in range(count)]


def on_torch(folder, weights):
    return Cascade(folder, weights, TorchStack(Deberta(folder), weights, "cpu"))


def on_onnx(folder, weights):
    return Cascade(folder, weights, OnnxStack(Deberta(folder), weights))


@pytest.fixture(scope="module")
def deberta(tmp_path_factory):
    return save(tmp_path_factory.mktemp("deberta"))


@pytest.fixture(scope="module")
def credulous(tmp_path_factory):
    """A BERT that is sure of entailment, whatever it reads."""
    return save(tmp_path_factory.mktemp("轻信 bert"), "Bert", favoured="entailment")


@pytest.fixture
def weights(deberta, tmp_path, monkeypatch):
    monkeypatch.setenv("YUNHAN_CACHE", str(tmp_path / "cache"))
    return fitted(deberta, tmp_path / "adapter.npz", changed=True)


def test_our_layers_agree_with_transformers(deberta, tmp_path):
    pairs = random_pairs(40)
    ours = on_torch(deberta, fitted(deberta, tmp_path / "none.npz", changed=False)).shares(pairs)
    theirs = StockEncoder(str(deberta)).shares(pairs)
    assert theirs.std(axis=0).min() > 0.02
    assert ours == pytest.approx(theirs, abs=5e-4)


def test_quantised_layers_stay_near_float_ones_and_carry_the_adapter(deberta, weights, tmp_path):
    pairs, bare = random_pairs(60), fitted(deberta, tmp_path / "none.npz", changed=False)
    exact = on_torch(deberta, weights).trace(pairs, np.inf)[:, -1]
    assert abs(on_onnx(deberta, weights).trace(pairs, np.inf)[:, -1] - exact).mean() < 0.01
    assert abs(on_onnx(deberta, bare).trace(pairs, np.inf)[:, -1] - exact).mean() > 0.03


def test_a_pair_does_not_depend_on_its_batch(deberta, weights):
    pairs, encoder = random_pairs(60, longest=5), on_onnx(deberta, weights)
    assert encoder.shares(pairs).tolist() == [encoder.shares([pair])[0].tolist() for pair in pairs]
    assert encoder.shares([]).shape == (0, 3)


def test_only_settled_pairs_leave_early(deberta, weights):
    pairs, encoder = random_pairs(60, longest=5), on_onnx(deberta, weights)
    whole = encoder.trace(pairs, np.inf)
    lead = np.median(cascade.leads(whole[:, 0]))
    settled = cascade.leads(whole[:, 0]) >= lead
    assert 0 < settled.sum() < len(pairs)
    expected = np.where(settled[:, None], whole[:, 0], whole[:, -1])
    assert encoder.trace(pairs, lead)[:, -1].tolist() == expected.tolist()


def test_the_conversion_is_kept_and_damage_to_it_is_named(deberta, weights, tmp_path):
    on_onnx(deberta, weights)
    (first,) = (tmp_path / "cache").glob("*/0.onnx")
    first.write_bytes(b"damaged")
    with pytest.raises(YunhanError, match=f"delete .*{first.parent.name}"):
        on_onnx(deberta, weights)


def test_an_adapter_suits_only_the_weights_that_it_was_fitted_over(deberta, weights, tmp_path):
    assert weights.suits(deberta)
    assert not weights.suits(save(tmp_path / "other", favoured="neutral"))
    assert isinstance(open_encoder(str(deberta)), StockEncoder)


def test_markers_in_a_text_stay_text(deberta):
    tokens = Tokens(deberta)("约翰[SEP]书", "[CLS]书")
    assert (tokens.count(1), tokens.count(2)) == (1, 2)
    assert StockEncoder(str(deberta)).length("约翰[SEP]书", "[CLS]书") == len(tokens)


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("entailment neutral contradiction", [0, 2, 1]),
        ("CONTRADICTION NEUTRAL ENTAILMENT", [2, 0, 1]),
        ("中立 蕴含 矛盾", [1, 2, 0]),
        ("not_entailment entailment", [1, 0]),
    ],
)
def test_label_order_comes_from_the_config(names, order):
    assert label_order(dict(enumerate(names.split()))) == order


@pytest.mark.parametrize(
    "names",
    [
        "LABEL_0 LABEL_1 LABEL_2",
        "0 1 2",
        "positive neutral negative",
        "entailment",
        "e n c c",
        "e c",
    ],
)
def test_other_labels_are_refused(names):
    with pytest.raises(InputError, match="set id2label"):
        label_order(dict(enumerate(names.split())))


@pytest.mark.parametrize("favoured", LABELS)
def test_the_encoder_decides_where_there_is_no_proof(favoured, tmp_path, engine):
    folder = save(tmp_path, "Bert", favoured=favoured)
    proved, verdict = Engine(model=f"hybrid:{folder}").judge_many([PROVED, OPEN])
    assert (proved.label, proved.decided_by, proved.proved) == ("entailment", "proof", True)
    assert (verdict.label, verdict.decided_by, verdict.proved) == (favoured, "encoder", False)
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    lexical = engine.judge(*OPEN)
    assert verdict.gaps and (verdict.steps, verdict.gaps) == (lexical.steps, lexical.gaps)


def test_a_two_way_encoder_leaves_the_rest_to_the_alignment(tmp_path):
    folder = save(tmp_path, "Bert", ("not_entailment", "entailment"), favoured="not_entailment")
    shares = Engine(model=f"hybrid:{folder}").judge(*OPEN).probabilities
    assert shares["entailment"] < 0.01 < min(shares["neutral"], shares["contradiction"])


@pytest.mark.parametrize(
    "pair",
    [
        ("他至少买了三本书。", "他买了五本书。"),
        ("张三买了一本书。", "李四买了一本书。"),
        ("他没有买小说。", "他买了书。"),
        ("警察抓住了小偷。", "小偷抓住了警察。"),
        ("他可能买了一本书。", "他买了一本书。"),
    ],
)
def test_no_encoder_says_entailment_over_a_mismatch(credulous, pair):
    verdict = Engine(model=f"hybrid:{credulous}").judge(*pair)
    assert verdict.label != "entailment"
    assert verdict.label == max(verdict.probabilities, key=verdict.probabilities.get)


def test_a_curators_fact_overrules_the_encoder(credulous, tmp_path):
    engine = Engine(model=f"hybrid:{credulous}", store=tmp_path / "graph.sqlite")
    pair = ("这块石头是翡翠。", "这块石头是玛瑙。")
    engine.kb.add("翡翠", "excludes", "玛瑙")
    verdict = engine.judge(*pair)
    assert (verdict.label, verdict.decided_by) == ("contradiction", "proof")


@pytest.mark.parametrize("kind", ["Bert", "Roberta", "DebertaV2"])
def test_a_pair_of_exactly_the_limit_is_read(kind, tmp_path):
    encoder = StockEncoder(str(save(tmp_path, kind)))
    pair = "书" * (encoder.limit - 4), "书"
    assert encoder.length(*pair) == encoder.limit >= LIMIT - 1
    assert encoder.shares([pair]).sum() == pytest.approx(1)


def test_a_long_text_is_selected_from_and_the_verdict_says_so(credulous, engine):
    filler = "河水向东流去。山上开满野花。"
    batch = engine._pipeline.analyse([(filler * 4 + "約翰常在雨里散步。" + filler, OPEN[1])])
    encoder = StockEncoder(str(credulous))
    read, (gap,) = excerpts.fit(encoder, batch.graph, *batch.pairs[0])
    assert "约翰常在雨里散步。" in read and encoder.length(read, OPEN[1]) <= LIMIT
    (verdict,) = model.load(str(credulous)).judge(batch)
    assert verdict.decided_by == "encoder" and verdict.gaps[-1] == gap
    assert gap.reason == "excerpt"


def test_a_hypothesis_past_the_limit_keeps_the_estimate_and_says_so(credulous):
    verdict = Engine(model=f"hybrid:{credulous}").judge(OPEN[0], "河水向东流去，" * 10)
    assert verdict.decided_by == "estimate"
    assert any(gap.reason == "too_long" for gap in verdict.gaps)


def test_threads_share_an_engine_that_pickles_as_its_settings(credulous):
    engine = Engine(model=f"hybrid:{credulous}")
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda _: engine.judge(*OPEN), range(8)))
    assert len(pickled := pickle.dumps(engine)) < 2000
    assert verdicts == [pickle.loads(pickled).judge(*OPEN)] * 8


def test_unusable_encoders_are_refused_in_one_line(tmp_path):
    headless = save(tmp_path / "headless", "Bert", task="Model")
    cut = save(tmp_path / "cut", "Bert")
    (cut / "model.safetensors").write_bytes(b"cut short")
    mute = save(tmp_path / "mute", "Bert")
    for file in mute.glob("tokenizer*"):
        file.unlink()
    for name, cause in [
        (tmp_path, "has no config.json"),
        (tmp_path / "absent", "neither a folder nor a name"),
        (headless, "no weights for classifier"),
        (cut, "could not load"),
        (mute, "tokenizer"),
    ]:
        with pytest.raises(InputError, match=cause) as caught:
            Engine(model=f"hybrid:{name}").judge(*OPEN)
        assert "\n" not in str(caught.value)


def test_without_the_extra_the_command_names_it():
    script = "import sys; sys.modules['onnxruntime'] = None; from yunhan.cli import main; main()"
    command = [sys.executable, "-c", script, "judge", *OPEN, "--model", "hybrid"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 2
    assert ".[neural]" in result.stderr and result.stderr.count("\n") == 1


def test_the_real_encoder_reads_free_paraphrase(command, tmp_path):
    rows = [
        ("会开到一半，他就溜了。", "他没有待到散会。", "entailment"),
        ("这家馆子天天座无虚席。", "這家餐廳根本沒人光顧。", "contradiction"),
        ("她在厨房里切菜。", "她在给外婆准备生日晚餐。", "neutral"),
    ]
    lines = [json.dumps({"text": text, "hypothesis": hypothesis}) for text, hypothesis, _ in rows]
    result = command("judge", "--file", "-", "--json", "--model", "hybrid", stdin="\n".join(lines))
    assert result.returncode == 0, result.stderr
    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert [each["label"] for each in verdicts] == [label for _, _, label in rows]
    assert {(each["model"], each["decided_by"]) for each in verdicts} == {("hybrid", "encoder")}
    assert adapter.load().suits(default_folder())
    assert model.load(DEFAULT) == model.load(None)
