"""From a trained network's outputs to verdicts."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import torch

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.vectors import cut
from yunhan.engine.deciding import decide
from yunhan.engine.evaluation import THREE_WAY
from yunhan.engine.onlstm import folder
from yunhan.engine.onlstm.examples import Examples
from yunhan.engine.onlstm.model import OnLstmModel, digest
from yunhan.engine.verdict import Decider, Mention, Step, Verdict
from yunhan.kb.errors import InputError
from yunhan.loaders.labels import Label

_PAIRS_A_PASS = 100


def judge(model: OnLstmModel, pairs: Sequence[tuple[Sentence, Sentence]]) -> list[Verdict]:
    classifier = _classifier(model)
    cuts = [(_words(text), _words(hypothesis)) for text, hypothesis in pairs]
    words = [([w for w, _ in text], [w for w, _ in hypothesis]) for text, hypothesis in cuts]
    examples = Examples(words, classifier.vocabulary)
    verdicts = {}
    for rows in examples.batches(range(len(pairs)), _PAIRS_A_PASS):
        with torch.inference_mode():
            logits, attention = classifier.network(examples.inputs(rows, torch.device("cpu")))
        weights, places = (each.tolist() for each in attention.max(-1))
        for number, (row, shares) in enumerate(zip(rows, logits.softmax(-1).tolist(), strict=True)):
            text, hypothesis = cuts[row]
            steps = tuple(
                Step(mention, text[place][1], "aligned", "attention", round(weight, 6))
                for (word, mention), place, weight in zip(
                    hypothesis, places[number], weights[number], strict=False
                )
                if any(map(str.isalnum, word))
            )
            verdicts[row] = _verdict(dict(zip(classifier.labels, shares, strict=True)), steps)
    return [verdicts[row] for row in range(len(pairs))]


@lru_cache(maxsize=2)
def _classifier(model: OnLstmModel) -> folder.Classifier:
    classifier = folder.read(model.folder)
    if digest(model.folder) != model.digest:
        raise InputError(f"the model in {model.folder} changed while in use; start again")
    # In single precision, a pair's sixth decimal would depend on the size of its batch.
    classifier.network.double().eval()
    return classifier


def _words(sentence: Sentence) -> list[tuple[str, Mention]]:
    spelling = sentence.spelling
    return [(word, sentence.mention(spelling.span(i, j))) for word, i, j in cut(spelling.text)]


def _verdict(shares: Mapping[Label, float], steps: tuple[Step, ...]) -> Verdict:
    """A two-way model's "does not follow" is neutral, until the user asks for two labels."""
    known = {Label.NEUTRAL: shares.get(Label.NOT_ENTAILMENT, 0.0), **shares}
    undecided = Verdict(Label.NEUTRAL, 0.0, Decider.ENCODER, steps)
    return decide(undecided, {label: known.get(label, 0.0) for label in THREE_WAY}, mismatch=False)
