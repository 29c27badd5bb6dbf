"""A passage's main sentences, by TextRank as the second paper has it (its section 2.1)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from yunhan.engine.analysis.splitting import split_sentences
from yunhan.engine.verdict import Mention
from yunhan.kb.errors import InputError

if TYPE_CHECKING:
    from yunhan.engine.analysis.compiled.arrays import Floats
    from yunhan.engine.analysis.vectors import Vectors

DAMPING = 0.85
MAX_SENTENCES = 2_000  # every sentence is compared with every other
MAX_CHARACTERS = 1_000_000


class Similarity(StrEnum):
    VECTORS = "vectors"
    OVERLAP = "overlap"


def summarise(
    text: str,
    *,
    count: int = 2,
    similarity: Similarity | str = Similarity.VECTORS,
    vectors: "Vectors | None" = None,
) -> list[Mention]:
    """The `count` weightiest sentences with their spans, in the text's order.

    The vectors are the default analyser's unless others are given.
    """
    found = sentences(text)
    return top(found, rank([sentence.word for sentence in found], similarity, vectors), count)


def sentences(text: str) -> list[Mention]:
    spans = split_sentences(text) if len(text) <= MAX_CHARACTERS else None
    if spans is None or len(spans) > MAX_SENTENCES:
        raise InputError(
            f"a summary takes at most {MAX_SENTENCES:,} sentences and {MAX_CHARACTERS:,}"
            " characters; summarise the text in parts"
        )
    return [Mention(text[start:end], (start, end)) for start, end in spans]


def top(found: Sequence[Mention], weights: Sequence[float], count: int) -> list[Mention]:
    """Of equal weights, the earlier sentence wins."""
    if count < 1:
        raise InputError(f"a summary needs at least 1 sentence, not {count}")
    best = sorted(range(len(found)), key=lambda place: -round(weights[place], 5))[:count]
    return [found[place] for place in sorted(best)]


def rank(
    texts: Sequence[str],
    similarity: Similarity | str = Similarity.VECTORS,
    vectors: "Vectors | None" = None,
) -> list[float]:
    """Each sentence's weight."""
    from yunhan.engine.analysis.vectors import analyzer_vectors, words_of

    if similarity not in list(Similarity):
        raise InputError(f"unknown similarity {similarity!r}; use {' or '.join(Similarity)}")
    if not texts:
        return []
    words = [[word for word in words_of(text) if word[0].isalnum()] for text in texts]
    if similarity == Similarity.OVERLAP:
        return weights(overlap(words))
    return weights(cosine(words, vectors or analyzer_vectors()))


def overlap(words: Sequence[Sequence[str]]) -> "Floats":
    """Formula (1): shared words, over the sum of the logarithms of the two lengths."""
    import numpy as np

    holders: dict[str, list[int]] = {}
    for place, sentence in enumerate(words):
        for word in set(sentence):
            holders.setdefault(word, []).append(place)
    shared = np.zeros((len(words), len(words)), np.float32)
    for places in holders.values():
        shared[np.ix_(places, places)] += 1
    lengths = np.log([max(len(sentence), 1) for sentence in words])
    # Two sentences of one word would divide by zero.
    shared /= np.maximum(lengths[:, None] + lengths, np.log(2))
    return shared


def cosine(words: Sequence[Sequence[str]], vectors: "Vectors") -> "Floats":
    """Formula (2): the cosine of the sentences' mean word vectors."""
    import numpy as np

    from yunhan.engine.analysis.vectors import unit

    means = unit(np.stack([vectors.of(sentence).sum(0) for sentence in words]))
    return means @ means.T


def weights(similarities: "Floats") -> list[float]:
    """Formula (3), solved as the linear system that it is. A negative similarity is no edge."""
    import numpy as np

    identity = np.eye(len(similarities))
    edges = similarities.clip(0) * (1 - identity)
    passed = edges / np.maximum(edges.sum(0), 1e-12)
    solved = np.linalg.solve(identity - DAMPING * passed, np.full(len(edges), 1 - DAMPING))
    return [float(weight) for weight in solved]
