"""For the estimate: how the words that only the hypothesis has stand to those that it leaves out.

These are looser than anything a proof may use, and need no reading of either sentence's structure.
"""

from collections.abc import Sequence
from itertools import combinations

from yunhan.engine import wordlists
from yunhan.engine.analysis.tokens import GRAPH_POS, Pos
from yunhan.engine.lexical.frames import BE, Reading
from yunhan.engine.lexical.kinds import Aspect, Kind
from yunhan.engine.lexical.words import PREDICATES, Part, Word
from yunhan.kb.kinship import OPPOSED, Kinship
from yunhan.kb.paths import Paths

_MOST_WORDS = 12  # of each side
_NEAR = 1.3  # the cost of a kind that two siblings share
_NEGATIVE = frozenset("".join(wordlists.words("negative_characters")))
_HEDGES = (
    wordlists.words("modals", "possible", "reported"),
    wordlists.words("modals", "necessary", "certain"),
    wordlists.words("modals", "permitted", "able"),
    wordlists.words("implicatives", "oo"),
    wordlists.words("implicatives", "said"),
    wordlists.words("connectives", "if", "suppose"),
    wordlists.words("quantifiers", "all", "floating"),
    wordlists.words("quantifiers", "some", "few", "many"),
    wordlists.words("quantifiers", "only"),
    frozenset({"比", "不如", "更", "最"}),
    wordlists.words("fillers", "done", "ever"),
)


def contrasts(paths: Paths, text: Reading, hypothesis: Reading) -> list[float]:
    left, new = _own(text, hypothesis), _own(hypothesis, text)
    pairs = [(one, other) for one in left for other in new]
    opposed = sum(any(_opposed(paths, one, other) for one in left) for other in new)
    negations = [_negations(reading, own) for reading, own in ((text, left), (hypothesis, new))]
    inverted = _inverted(text, hypothesis)
    passives = [
        any(Aspect.PASSIVE in f.aspects for f in each.frames) for each in (text, hypothesis)
    ]
    stated = [{word.text for word in each.words} for each in (text, hypothesis)]
    return [
        min(opposed, 2),
        *(min(count, 2) for count in negations),
        (sum(negations) + opposed) % 2,
        opposed and not sum(negations) % 2,
        any(
            one.part is other.part is Part.NOUN and paths.siblings(one.text, other.text, _NEAR)
            for one, other in pairs
        ),
        *(
            any(one.text[end] == other.text[end] and one.part is other.part for one, other in pairs)
            for end in (0, -1)
        ),
        *(any(one.pos is other.pos is pos for one, other in pairs) for pos in (Pos.NAME, Pos.TIME)),
        len(left) == len(new) == 1,
        not left,
        not any(word.part in PREDICATES for word in new),
        not any(word.part is Part.NOUN for word in new),
        inverted,
        inverted and passives[0] != passives[1],
        *(
            any(frame.verb == BE or Aspect.CLEFT in frame.aspects for frame in each.frames)
            for each in (text, hypothesis)
        ),
        *(
            bool(hedges & one) and not hedges & other
            for hedges in _HEDGES
            for one, other in (stated, stated[::-1])
        ),
    ]


def _own(reading: Reading, other: Reading) -> list[Word]:
    shared = {word.text for word in other.words}
    own = [word for word in reading.words if word.content and word.text and word.text not in shared]
    return [word for word in own if not word.amount][:_MOST_WORDS]


def _opposed(paths: Paths, one: Word, other: Word) -> bool:
    """As whole words, or in the one character that differs, as 流入 and 流出 do."""
    parts = GRAPH_POS.get(one.pos, ""), GRAPH_POS.get(other.pos, "")
    links = paths.links(one.text, other.text, *parts)[:1]
    if len(one.text) == len(other.text) == 2:
        for a, b in zip(one.text, other.text, strict=True):
            links += paths.links(a, b)[:1] if a != b else ()
    if not links:
        return False
    kinships = {link.kinship for link in links}
    return Kinship.ANTONYM in kinships or (bool(kinships & OPPOSED) and one.part in PREDICATES)


def _negations(reading: Reading, own: Sequence[Word]) -> int:
    """Negators, and words that hold a negation of their own, such as 免费 and 停运."""
    hidden = sum(word.text[0] in _NEGATIVE and word.pos is not Pos.NAME for word in own)
    return hidden + sum(word.part is Part.NEGATOR for word in reading.words)


def _inverted(text: Reading, hypothesis: Reading) -> bool:
    """Whether two nouns that both sentences have come in the other order."""
    first: dict[str, int] = {}
    for word in text.words:
        first.setdefault(word.text, word.start)
    nouns = [w for w in hypothesis.words if w.part is Part.NOUN and w.kind is not Kind.TIME]
    places = [first[word.text] for word in nouns if word.text in first][:_MOST_WORDS]
    return any(earlier > later for earlier, later in combinations(places, 2))
