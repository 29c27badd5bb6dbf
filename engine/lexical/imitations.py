"""Things that only have the shape of what they are called: a 塑料花 is no 花."""

from yunhan.engine import wordlists
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.words import Word

_MATERIALS = wordlists.words("imitations", "material")
_MAKING = wordlists.words("imitations", "making")
_IMITATED = wordlists.words("imitations", "imitated")


def check(meanings: Meanings, attempt: Attempt, given: list[Word], dropped: list[Word]) -> None:
    """`given` are the content words of a phrase, of which the attempt left out `dropped`."""
    match = next((m for m in attempt.matches if m.given in given[-1:]), None)
    if not match:
        return
    head = given[-1]
    material = next((word for word in dropped if _is_material(word.text)), None)
    shape = head.text
    if not material and not match.tie.equivalent and head.text.endswith(match.wanted.text):
        shape = match.wanted.text
        material = head if _is_material(head.text.removesuffix(shape)) else None
    if material and any(meanings.is_a(Word(shape, 0, head.pos), kind) for kind in _IMITATED):
        attempt.fail(Flaw.MODALITY, match.wanted, material)


def _is_material(text: str) -> bool:
    return text in _MATERIALS or (text[:-1] in _MATERIALS and text[-1] in _MAKING)
