"""The ON-LSTM network against its equations."""

import random

import numpy as np
import pytest
import torch

from yunhan.engine.analysis.vectors import Vectors
from yunhan.engine.onlstm.encoder import Encoder
from yunhan.engine.onlstm.examples import Examples, Vocabulary
from yunhan.engine.onlstm.network import Network
from yunhan.engine.onlstm.settings import PRESETS, Architecture

WORDS = ["猫", "狗", "追", "不", "小猫", "鱼", "吃", "a"]
VOCABULARY = Vocabulary(
    Vectors(
        {word: row for row, word in enumerate(WORDS[:6])},
        np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32),
    ),
    {"猫": 1, "吃": 2},
)
SHAPES = [
    Architecture(hidden=8),
    Architecture(hidden=8, ordered=False),
    Architecture(hidden=8, self_attention=False),
    PRESETS["paper"].architecture,
]


def inputs(pairs):
    return Examples(pairs, VOCABULARY).inputs(range(len(pairs)), torch.device("cpu"))


def network(shape):
    torch.manual_seed(0)
    return Network(shape, 5, 2, 3).double().eval()


def literal(sentence, w, u, b, size, levels):
    """Shen et al.'s equations, with the master gates of Zhong et al.'s (5) and (6)."""
    h = c = torch.zeros(size, dtype=torch.double)
    for x in sentence:
        f, i, o, new, mf, mi = (x @ w + h @ u + b[0]).split([size] * 4 + [levels] * 2)
        f, i, o, new = f.sigmoid(), i.sigmoid(), o.sigmoid(), new.tanh()
        mf, mi = mf.softmax(0), mi.softmax(0)
        level = [neuron * levels // size for neuron in range(size)]
        master_f = torch.stack([mf[: k + 1].sum() for k in level])
        master_i = torch.stack([mi[k:].sum() for k in level])
        omega = master_f * master_i
        c = omega * (f * c + i * new) + (master_f - omega) * c + (master_i - omega) * new
        h = o * c.tanh()
        yield h


@pytest.mark.parametrize("levels", [1, 3, 6])
def test_the_encoder_and_its_gradients_follow_the_equations(levels):
    torch.manual_seed(levels)
    encoder, lengths = Encoder(4, 6, levels).double(), [3, 1, 7, 3]
    words = torch.randn(sum(lengths), 4, dtype=torch.double)
    weights = list(zip(encoder.input, encoder.recurrent, encoder.bias, strict=True))
    expected = torch.cat(
        [
            torch.cat(
                [
                    torch.stack([*literal(sentence, *weights[0], 6, levels)]),
                    torch.stack([*literal(sentence.flip(0), *weights[1], 6, levels)]).flip(0),
                ],
                1,
            )
            for sentence in words.split(lengths)
        ]
    )
    found = encoder(words, torch.tensor(lengths))
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(
        *(torch.autograd.grad(s.sin().sum(), [*encoder.parameters()]) for s in (found, expected))
    )


def test_the_plain_ablation_is_torchs_lstm():
    encoder, reference = Encoder(4, 6, 0), torch.nn.LSTM(4, 6, bidirectional=True)

    def reordered(weights):
        forget, admit, output, fresh = weights.T.chunk(4)
        return torch.cat([admit, forget, fresh, output])

    state = {}
    for direction, suffix in enumerate(["l0", "l0_reverse"]):
        state[f"weight_ih_{suffix}"] = reordered(encoder.input[direction])
        state[f"weight_hh_{suffix}"] = reordered(encoder.recurrent[direction])
        state[f"bias_ih_{suffix}"] = reordered(encoder.bias[direction])[:, 0]
        state[f"bias_hh_{suffix}"] = torch.zeros(24)
    reference.load_state_dict(state)
    words = torch.randn(9, 4)
    torch.testing.assert_close(encoder(words, torch.tensor([9])), reference(words)[0])


@pytest.mark.parametrize("shape", SHAPES)
def test_attention_and_pooling_follow_the_equations(shape):
    net, given = network(shape), inputs([(WORDS[:5], WORDS[3:6])])
    (p, _), (h, _) = net.encode(given)
    p, h, pooled = p[0], h[0], []
    e = p @ h.T
    for a, crossed in ((p, e.softmax(1) @ h), (h, e.softmax(0).T @ p)):
        views = [crossed]
        if shape.self_attention:
            u = (net.ws1.weight @ (net.ws2.weight @ a.T).tanh()).softmax(1)
            views.append(u.T @ (u @ a))
        for branch, view in enumerate(views):
            m = torch.cat([a, view, a - view, a * view], 1)
            m = net.projections[branch](m).relu() if shape.projection else m
            pooled += [m.amax(0), m.mean(0)]
    torch.testing.assert_close(net(given)[0][0], net.classify(torch.cat(pooled)))


@pytest.mark.parametrize("shape", SHAPES)
def test_padding_never_changes_a_result(shape):
    chance, net = random.Random(0), network(shape)
    pairs = [[chance.choices(WORDS, k=chance.randint(1, 20)) for _ in "ph"] for _ in range(12)]
    alone = torch.cat([net(inputs([pair]))[0] for pair in pairs])
    torch.testing.assert_close(net(inputs(pairs))[0], alone, rtol=0, atol=1e-12)
    assert len(alone.unique(dim=0)) == len(pairs)


def test_long_pairs_go_in_smaller_batches():
    examples = Examples([(["猫"] * 1900, ["狗"] * 100)] * 12 + [(["猫"], ["狗"])] * 64, VOCABULARY)
    assert [len(rows) for rows in examples.batches(range(76), 64)] == [64, 5, 5, 2]
