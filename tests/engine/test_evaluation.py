import pytest

from yunhan import Label, Verdict
from yunhan.engine.evaluation import evaluate, wilson
from yunhan.engine.verdict import Decider

E, C, N = Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL


def proof(label):
    return Verdict(label, 1.0 if label is E else -1.0, Decider.PROOF, ())


def estimate(label, confidence=0.8):
    shares = dict.fromkeys((E, C, N), (1 - confidence) / 2) | {label: confidence}
    return Verdict(label, 0.0, Decider.ESTIMATE, (), probabilities=shares)


RESULTS = [(E, proof(E)), (N, proof(C)), (C, estimate(C)), (E, estimate(N)), (N, estimate(N))]


def test_three_way_scores():
    scores = evaluate(RESULTS)
    assert (scores.accuracy, scores.proofs, scores.proof_precision) == (0.6, 2, 0.5)
    assert scores.proof_recall == pytest.approx(1 / 3)
    assert scores.confusion[E] == {E: 1, C: 0, N: 1}
    contradiction = scores.classes[C]
    assert (contradiction.precision, contradiction.recall) == (0.5, 1.0)
    assert contradiction.f == pytest.approx(2 / 3)


def test_two_way_scores_when_asked_or_when_the_gold_labels_are():
    assert evaluate(RESULTS, two_way=True).accuracy == 0.8
    scores = evaluate([(Label.NOT_ENTAILMENT, proof(C)), (E, estimate(N))])
    assert (scores.accuracy, scores.proof_precision, len(scores.classes)) == (0.5, 1.0, 2)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    results = [(E, estimate(E, 0.75))] * 2 + [(N, estimate(E, 0.75))] * 2
    assert evaluate(results).calibration_error == pytest.approx(0.25)


def test_wilson_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
