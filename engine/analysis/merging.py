"""Step 1 of section 2.2: the parts of a name, or of a word that the graph knows, become one token.

This follows parsing, so a new word never changes how any other sentence is cut.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from yunhan.engine import wordlists
from yunhan.engine.analysis import dictionary
from yunhan.engine.analysis.tokens import Dependency, Parse, Pos, Token
from yunhan.kb.graph import View

_GRAMMATICAL = frozenset(
    {Pos.PARTICLE, Pos.PRONOUN, Pos.NUMERAL, Pos.DETERMINER, Pos.PREPOSITION, Pos.CONJUNCTION}
    | {Pos.LOCALISER, Pos.ADVERB}
)
_IDIOM = 4  # characters


def merge(texts: Sequence[str], parses: Sequence[Parse], view: View) -> list[Parse]:
    """At most two round trips for the whole batch."""
    openings = [dict(_openings(text, parse)) for text, parse in zip(texts, parses, strict=True)]
    completions = view.completions({prefix for each in openings for prefix in each.values()})
    runs = [
        [
            (first, last, word)
            for first, prefix in each.items()
            for word in completions[prefix]
            if (last := _last_token(text, parse, first, word))
        ]
        for text, parse, each in zip(texts, parses, openings, strict=True)
    ]
    # A bundled 不是 or 他的 must not hide the grammar of 不 and 的; a user's own word always wins.
    own = view.added_by_user({word for each in runs for _, _, word in each})
    return [
        _merged(text, parse, _choose(parse, each, own))
        for text, parse, each in zip(texts, parses, runs, strict=True)
    ]


def _openings(text: str, parse: Parse) -> Iterator[tuple[int, str]]:
    """Each two neighbouring tokens that could begin a word."""
    for index in range(len(parse) - 1):
        left, right = parse[index], parse[index + 1]
        if left.pos is not Pos.PUNCTUATION and right.word not in ",。":
            yield index, text[left.start : right.end]


def _last_token(text: str, parse: Parse, first: int, word: str) -> int | None:
    """Where `word` ends, if it stands at token `first` and ends with a token."""
    start = parse[first].start
    if not text.startswith(word, start):
        return None
    ends = range(first + 1, min(first + len(word), len(parse)))
    return next((last for last in ends if parse[last].end == start + len(word)), None)


def _choose(parse: Parse, runs: list[tuple[int, int, str]], own: Collection[str]) -> dict[int, int]:
    """Runs that do not overlap, as first and last token: the user's words, then the longest."""
    spans = [
        (word not in own, first - last, first, last)
        for first, last, word in runs
        if word in own or not _phrase(parse[first : last + 1], word)
    ]
    first = 0
    for index, token in enumerate(parse):
        if not token.continues_entity:
            first = index
        elif not _grammatical(parse[first : index + 1]):
            spans.append((True, first - index, first, index))
    chosen: dict[int, int] = {}
    taken: set[int] = set()
    for *_, first, last in sorted(spans):
        if taken.isdisjoint(range(first, last + 1)):
            chosen[first] = last
            taken.update(range(first, last + 1))
    return chosen


def _phrase(tokens: Parse, word: str) -> bool:
    """Whether a dictionary's word is here only a phrase whose parts matter."""
    return (_grammatical(tokens) or tokens[0].pos is Pos.MEASURE) and (
        len(word) < _IDIOM or len(tokens) == 2
    )


def _grammatical(tokens: Parse) -> bool:
    negators = wordlists.words("negators")
    return any(t.pos in _GRAMMATICAL or t.word in negators or t.word in ",、" for t in tokens)


def _merged(text: str, parse: Parse, runs: dict[int, int]) -> Parse:
    if not runs:
        return parse
    groups: list[range] = []
    owner: list[int] = []
    while len(owner) < len(parse):
        group = range(len(owner), runs.get(len(owner), len(owner)) + 1)
        owner += [len(groups)] * len(group)
        groups.append(group)
    tokens: list[Token] = []
    for group in groups:
        # The member nearest the root speaks for the group, which keeps the tree free of cycles.
        top = parse[
            min(group, key=lambda i: (_depth(parse, i), -i)) if len(group) > 1 else group[0]
        ]
        head = None if top.head is None else owner[top.head]
        start, end = parse[group[0]].start, parse[group[-1]].end
        token = Token(text[start:end], start, top.pos, head, top.dependency, top.role, top.entity)
        if len(group) > 1:
            token.parts = tuple(parse[group[0] : group[-1] + 1])
            token = _retagged(token, parse[group[0] - 1] if group[0] else None)
        tokens.append(token)
    return tokens


def _retagged(token: Token, before: Token | None) -> Token:
    if all(part.entity for part in token.parts):
        return replace(token, pos=Pos.NAME)
    # The tagger saw only the pieces of 吃了芬必得. Here an unlisted word is a noun.
    takes_noun = before is not None and (
        before.pos is Pos.MEASURE or before.word in ("了", "过", "的")
    )
    if takes_noun and token.pos is not Pos.NOUN and dictionary.tag(token.word)[:1] in ("", "n"):
        return replace(token, pos=Pos.NOUN, dependency=Dependency.OBJECT, entity=None)
    if token.pos in _GRAMMATICAL or token.pos in (Pos.MEASURE, Pos.PUNCTUATION):
        adverbial = token.dependency is Dependency.ADVERBIAL
        return replace(token, pos=Pos.ADVERB if adverbial else Pos.NOUN, entity=None)
    return replace(token, entity=None)


def _depth(parse: Parse, index: int) -> int:
    depth = 0
    while (head := parse[index].head) is not None:
        index, depth = head, depth + 1
    return depth
