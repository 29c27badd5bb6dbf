"""Real training runs on a toy language, and the folders that they write."""

import json
import pickle
import random
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from yunhan import Engine, InputError
from yunhan.engine.onlstm import corpus, training
from yunhan.engine.onlstm.settings import Architecture, Recipe
from yunhan.training import train

NOUNS = ["猫", "狗", "鱼", "鸟", "马", "牛", "羊", "猪", "老虎", "狮子", "兔子", "猴子"]
RECIPE = Recipe(
    architecture=Architecture(hidden=16, dropout=0), batch_size=16, learning_rate=0.01, epochs=3
)


def toy():
    pairs = []
    for first in NOUNS:
        for second in NOUNS:
            text = f"{first}喜欢{second}。"
            pairs.append((text, f"{first}喜欢", "entailment"))
            pairs.append((text, f"{first}不喜欢", "contradiction"))
            pairs.append((text, f"{first}睡觉", "neutral"))
    return pairs


@pytest.fixture(scope="module")
def vectors(tmp_path_factory):
    chance, path = random.Random(0), tmp_path_factory.mktemp("vectors") / "glove.txt"
    lines = (
        " ".join([word, *(str(chance.gauss()) for _ in range(12))])
        for word in [*NOUNS, "喜欢", "不", "睡觉"]
    )
    path.write_text("\n".join(lines), "utf-8")
    return path


@pytest.fixture(scope="module")
def trained(tmp_path_factory, vectors):
    out = tmp_path_factory.mktemp("trained") / "toy"
    train(toy(), out, recipe=RECIPE, vectors=vectors, device="cpu")
    return out


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def test_a_trained_folder_judges(trained):
    engine = pickle.loads(pickle.dumps(Engine(model=str(trained))))
    pairs = [("老虎 喜歡兔子。", each) for each in ("老虎喜欢", "老虎不喜欢", "老虎睡觉")]
    verdicts = list(engine.judge_many([*pairs, ("猫喜欢鱼。" * 50, "？")]))[:3]
    assert [verdict.label for verdict in verdicts] == ["entailment", "contradiction", "neutral"]
    assert verdicts == [engine.judge(*pair) for pair in pairs]
    assert verdicts[0].model.startswith("onlstm:toy@") and not verdicts[0].proved
    assert [step.hypothesis.word for step in verdicts[1].steps] == ["老虎", "不", "喜欢"]
    assert {step.text.word for step in verdicts[1].steps} <= {"老虎", "喜歡", "兔子", "。"}
    assert {path.suffix for path in trained.iterdir()} - {".lock"} == {".json", ".safetensors"}


def test_a_model_pickles_as_its_settings(trained):
    assert len(pickle.dumps(Engine(model=str(trained)))) < 2000


def test_the_seed_decides_the_weights(trained, vectors, tmp_path):
    train(toy(), tmp_path, recipe=replace(RECIPE, seed=1), vectors=vectors, device="cpu")
    assert weights(tmp_path) != weights(trained)


@pytest.mark.parametrize("step", [5, 40])
def test_a_resumed_run_equals_an_unbroken_one(trained, vectors, tmp_path, monkeypatch, step):
    def interrupt(progress):
        if progress.steps == step:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", -1)
    settings, seen = {"vectors": vectors, "device": "cpu"}, []
    with pytest.raises(KeyboardInterrupt):
        train(toy(), tmp_path, recipe=RECIPE, report=interrupt, **settings)
    with pytest.raises(InputError, match="other pairs or settings"):
        train(toy()[1:], tmp_path, recipe=RECIPE, **settings)
    train(toy(), tmp_path, recipe=RECIPE, report=seen.append, **settings)
    assert seen[0].steps == step
    assert weights(tmp_path) == weights(trained)


def test_it_stops_when_validation_stalls(vectors, tmp_path):
    wrong = [(text, hypothesis, "neutral") for text, hypothesis, _ in toy()[:30]]
    recipe = replace(RECIPE, epochs=50, patience=1)
    done = train(toy(), tmp_path, recipe=recipe, validation=wrong, vectors=vectors)
    assert len(done.epochs) < 5 and done.validation_pairs == 30


def test_two_way_labels(vectors, tmp_path):
    pairs = [(t, h, label.replace("contradiction", "not_entailment")) for t, h, label in toy()]
    train(pairs, tmp_path, recipe=RECIPE, vectors=vectors)
    engine = Engine(model=str(tmp_path), two_way=True)
    assert engine.judge("猫喜欢鱼。", "猫喜欢").label == "entailment"
    assert engine.judge("猫喜欢鱼。", "猫不喜欢").label == "not_entailment"


def test_no_text_is_in_both_training_and_validation():
    prepared = corpus.prepare(toy())
    assert 40 <= len(prepared.validation) <= 48
    assert not {each.text for each in prepared.training} & {e.text for e in prepared.validation}


def test_a_finished_model_is_kept(trained, vectors):
    before = weights(trained)
    with pytest.raises(InputError, match="--overwrite"):
        train(toy(), trained, vectors=vectors)
    with pytest.raises(InputError, match="Cannot read"):
        train(toy(), trained, vectors=trained / "absent.txt", overwrite=True)
    assert weights(trained) == before


@pytest.mark.parametrize(
    ("pairs", "settings", "message"),
    [
        ([], {}, "two labels"),
        (toy()[::3], {}, "two labels"),
        (toy()[:3], {}, "one text"),
        ([("猫", "狗", "maybe")], {}, "pair 1"),
        ([("猫" * 2001, "狗", "neutral")], {}, "at most 2,000"),
        (toy(), {"device": "abacus"}, "device"),
    ],
)
def test_refusals(tmp_path, pairs, settings, message):
    with pytest.raises(InputError, match=message):
        train(pairs, tmp_path / "model", **settings)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("name", ["onlstm.json", "vocabulary.json", "weights.safetensors"])
def test_a_damaged_folder_is_named(trained, tmp_path, name):
    copy = shutil.copytree(trained, tmp_path / "copy")
    (copy / name).write_bytes((copy / name).read_bytes()[:50])
    with pytest.raises(InputError, match="damaged"):
        Engine(model=str(copy)).judge("猫", "狗")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_the_command_resumes_after_a_kill(command, vectors, tmp_path):
    rows = "".join(f"{text},{hypothesis},{label}\n" for text, hypothesis, label in toy())
    (tmp_path / "pairs.csv").write_text(f"前提,假设,标签\n{rows}", "utf-8")
    arguments = ["train", "pairs.csv", "--out", "model", "--vectors", vectors, "--hidden", "8"]
    endless = [sys.executable, "-m", "yunhan", *arguments, "--epochs", "999", "--patience", "999"]
    with subprocess.Popen(endless, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        started = any(line.startswith(b"epoch 2: loss") for line in process.stderr)
        process.send_signal(signal.SIGKILL)
    assert started
    resumed = command(*arguments, "--json")
    assert resumed.returncode == 0 and "resuming at epoch" in resumed.stderr
    assert len(json.loads(resumed.stdout)["epochs"]) >= 3
