"""HowNet's language of definitions, KDML, in its flat form of 2000 and its later nested form."""

import re
from collections import deque
from dataclasses import dataclass

from yunhan.kb.errors import InputError

MAX_DEPTH = 40

_FLAT_FEATURE = re.compile(r"(\w+=|[\^~#%$*+&@?!]*)(.*)", re.DOTALL)
_TOKEN = re.compile(r'"[^"]*"|[{}:,;=]|[^{}:,;="]+|"')
_PUNCTUATION = frozenset('{}:,;="')


@dataclass(frozen=True, slots=True)
class Concept:
    """A sememe and what is said of it. A role is a name, like `whole`, or a mark, like `%`."""

    sememe: str
    role: str = ""
    features: tuple["Concept", ...] = ()


def parse_flat(definition: str) -> Concept:
    """`part|部件,%LandVehicle|车,leg|腿`. A function word's is in braces, and has the role `{`."""
    text = definition.strip()
    braced = text.startswith("{") and text.endswith("}")
    items = [item.strip() for item in (text[1:-1] if braced else text).split(",")]
    features = []
    for item in items:
        match = _FLAT_FEATURE.fullmatch(item)
        if not match or not match[2]:
            raise InputError("its DEF has an empty feature; look for a stray comma")
        if item.count("(") != item.count(")") or "{" in item or "}" in item:
            raise InputError("its DEF has a bracket that does not close, or is misplaced")
        features.append(Concept(match[2], match[1].removesuffix("=")))
    head, *rest = features
    return Concept(head.sememe, "{" if braced else head.role, tuple(rest))


def parse_nested(definition: str) -> tuple[Concept, ...]:
    """`{part|部件:whole={LandVehicle|车}}`, or several such, with or without semicolons between."""
    tokens = deque(filter(None, map(str.strip, _TOKEN.findall(definition))))
    concepts = [_concept(tokens, "", 1)]
    while tokens:
        if tokens[0] == ";":
            tokens.popleft()
        else:
            concepts.append(_concept(tokens, "", 1))
    return tuple(concepts)


def _concept(tokens: deque[str], role: str, depth: int) -> Concept:
    if depth > MAX_DEPTH:
        raise InputError(f"its DEF nests more than {MAX_DEPTH} deep")
    _take(tokens, "{")
    # A function word may be a role alone, with no sememe: {location={?}}.
    sememe = "" if len(tokens) > 1 and tokens[1] == "=" else _take(tokens)
    features: list[Concept] = []
    inner = ""  # A role covers each value up to the next comma.
    while tokens and tokens[0] != "}":
        if tokens[0] in (":", ",", ";"):
            tokens.popleft()
            inner = ""
        elif tokens[0] == "{":
            features.append(_concept(tokens, inner, depth + 1))
        elif len(tokens) > 1 and tokens[1] == "=":
            inner = _take(tokens)
            _take(tokens, "=")
        else:
            features.append(Concept(_take(tokens), inner))
    _take(tokens, "}")
    return Concept(sememe, role, tuple(features))


def _take(tokens: deque[str], mark: str | None = None) -> str:
    """The next token, which must be this mark, or else a name."""
    if tokens and (tokens[0] == mark if mark else tokens[0] not in _PUNCTUATION):
        return tokens.popleft()
    found = f"has {tokens[0][:20]!r}" if tokens else "ends"
    raise InputError(f"its DEF {found} where {repr(mark) if mark else 'a sememe'} should be")
