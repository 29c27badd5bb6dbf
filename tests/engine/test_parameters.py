import pytest

from yunhan import Engine, InputError, PaperModel, Web
from yunhan.engine.parameters import assigned


def test_a_model_takes_its_parameters_after_a_colon():
    engine = Engine(model="paper:smoothing=off, floor=0,depth=2")
    assert engine.settings.model == PaperModel(smoothing=False, floor=0.0, depth=2)


def test_each_value_takes_the_type_of_its_field():
    written = ["budget=200", "expiry-days=0.5", "helpers=是，等于", "contact=a=b", "offline=yes"]
    assert assigned(Web(), written) == Web(
        budget=200, expiry_days=0.5, helpers=["是", "等于"], contact="a=b", offline=True
    )


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("budget", "NAME=VALUE"),
        ("bugdet=1", "one of source, helpers"),
        ("budget=1.5", "integer"),
        ("timeout=nan", "from 0.01 to 600"),
        ("helpers=", "list of words"),
    ],
)
def test_a_bad_assignment_names_its_cause(written, cause):
    with pytest.raises(InputError, match=cause):
        assigned(Web(), [written])
