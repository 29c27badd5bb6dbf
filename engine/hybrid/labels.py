"""Which of an encoder's outputs is which label."""

from collections.abc import Mapping

from yunhan.engine.evaluation import THREE_WAY, TWO_WAY
from yunhan.kb.errors import InputError
from yunhan.loaders.labels import is_label, label_scheme


def label_order(names: Mapping[int, str]) -> list[int]:
    """The output for each label of `THREE_WAY`, or of `TWO_WAY`, from a config's `id2label`."""
    if all(map(is_label, names.values())):
        scheme = label_scheme(names.values())
        outputs = {scheme.read(name): output for output, name in names.items()}
        for labels in (THREE_WAY, TWO_WAY):
            if len(names) == len(labels) and outputs.keys() == set(labels):
                return [outputs[label] for label in labels]
    listed = ", ".join(repr(str(name)[:30]) for name in list(names.values())[:5])
    raise InputError(
        f"the encoder's labels ({listed}) cannot be understood; set id2label in its config.json to"
        " entailment, neutral and contradiction, or entailment and not_entailment, in its own order"
    )
