"""What the estimate sees of a pair: its alignment, and the wording that the text lacks."""

import math
from dataclasses import dataclass

from yunhan.engine.analysis.tokens import GRAPH_POS, Pos
from yunhan.engine.lexical import amounts
from yunhan.engine.lexical.amounts import Overlap
from yunhan.engine.lexical.attempts import Attempt, Flaw
from yunhan.engine.lexical.contrasts import contrasts
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.kinds import Kind
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.prover import Outcome
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship

_MOST_WORDS = 60  # of each sentence that are compared through the graph
_KINSHIPS = (Kinship.SYNONYM, Kinship.HYPERNYM, Kinship.HYPONYM, Kinship.ANTONYM, Kinship.EXCLUDES)
_OVERLAPS = tuple(Overlap)
_COUNTED_FLAWS = tuple(flaw for flaw in Flaw if flaw is not Flaw.OPPOSITE)
_OPEN_CLASSES = (Pos.NAME, Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB, Pos.TIME)
_MARKERS = (
    Part.NEGATOR,
    Part.MODAL,
    Part.QUANTIFIER,
    Part.QUESTION,
    Part.AMOUNT,
    Part.CONNECTIVE,
    Part.DEGREE,
)


@dataclass(frozen=True, slots=True)
class Features:
    measures: list[float]
    wording: list[str]


def describe(meanings: Meanings, text: Reading, hypothesis: Reading, outcome: Outcome) -> Features:
    given = "".join([word.text for word in text.words if word.part is not Part.BREAK])
    wanted = "".join([word.text for word in hypothesis.words if word.part is not Part.BREAK])
    stated = {word.text for word in text.words}
    content = [word for word in hypothesis.words if word.content and word.text]
    new = [word for word in content if word.text not in stated]
    kinships = _kinships(meanings, text, hypothesis, new)
    characters = [char for char in wanted if char not in given]
    bigrams = [wanted[i : i + 2] for i in range(len(wanted) - 1) if wanted[i : i + 2] not in given]
    unrelated = [word for word in new if word not in kinships]
    ties, classes = list(kinships.values()), [word.pos for word in unrelated]
    measures = [
        *map(
            math.log1p,
            (len(given), len(wanted), len(characters), len(bigrams), len(new), len(unrelated)),
        ),
        len(characters) / (len(wanted) or 1),
        len(bigrams) / (len(wanted) or 1),
        len(new) / (len(content) or 1),
        len(unrelated) / (len(content) or 1),
        sum(char not in wanted for char in given) / (len(given) or 1),
        *[min(ties.count(kinship), 2) for kinship in _KINSHIPS],
        *[min(classes.count(pos), 2) for pos in _OPEN_CLASSES],
        min(sum(not set(word.text) & set(given) for word in unrelated), 3),
        *_markers(text, hypothesis, stated),
        *_figures(text, hypothesis),
        *contrasts(meanings.paths, text, hypothesis),
        *_faults(outcome.attempt),
        *_faults(outcome.refutation),
    ]
    negated = "¬" * (sum(w.part is Part.NEGATOR for w in hypothesis.words) % 2)
    wording = [f"c{char}" for char in characters] + [f"b{bigram}" for bigram in bigrams]
    wording += (f"w{word.text}" for word in hypothesis.words if word.text not in stated)
    wording += (f"{negated}u{word.text}" for word in unrelated)
    wording += (
        f"h{word.text}" for word in hypothesis.words if word.text in stated and not word.content
    )
    wording += (
        f"{negated}t{word.text}"
        for word in text.words
        if not word.content and word.text not in wanted
    )
    return Features(measures, sorted(set(wording)))


def _kinships(
    meanings: Meanings, text: Reading, hypothesis: Reading, new: list[Word]
) -> dict[Word, Kinship]:
    """Each new word's nearest tie, from any source, to a word that the hypothesis leaves out."""
    kept = {word.text for word in hypothesis.words}
    left = list(
        {
            w.text: w for w in text.words if w.content and not w.amount and w.text not in kept
        }.values()
    )
    found: dict[Word, Kinship] = {}
    for word in new[:_MOST_WORDS]:
        links = [
            link
            for other in left[:_MOST_WORDS]
            for link in meanings.paths.links(
                other.text, word.text, GRAPH_POS.get(other.pos, ""), GRAPH_POS.get(word.pos, "")
            )[:1]
        ]
        if links:
            found[word] = min(links, key=lambda link: link.cost).kinship
    return found


def _figures(text: Reading, hypothesis: Reading) -> list[float]:
    """How each amount of the hypothesis stands to the text's, and to the likeliest of them."""
    given = [(i, word.amount) for i, word in enumerate(text.words) if word.amount][:_MOST_WORDS]
    anywhere: set[Overlap] = set()
    nearest: set[Overlap] = set()
    for place, word in [each for each in enumerate(hypothesis.words) if each[1].amount][
        :_MOST_WORDS
    ]:
        around = _around(hypothesis.words, place)
        found = [
            (len(around & _around(text.words, index)), -index, overlap)
            for index, amount in given
            if word.amount
            and (overlap := amounts.compare(amount, word.amount)) is not Overlap.UNRELATED
        ]
        anywhere.update(overlap for *_, overlap in found)
        nearest.add(max(found)[2] if found else Overlap.UNRELATED)
    return [overlap in each for each in (anywhere, nearest) for overlap in _OVERLAPS]


def _around(words: list[Word], place: int) -> set[str]:
    return {
        char
        for word in words[max(0, place - 4) : place + 2]
        if not word.amount
        for char in word.text
    }


def _markers(text: Reading, hypothesis: Reading, stated: set[str]) -> list[float]:
    given = [word.part for word in text.words]
    wanted = [word.part for word in hypothesis.words]
    new = [word.part for word in hypothesis.words if word.text not in stated]
    measures: list[float] = [
        min(parts.count(part), 2) for part in _MARKERS for parts in (given, wanted, new)
    ]
    measures.append((given + wanted).count(Part.NEGATOR) % 2)
    measures += (any(w.kind is Kind.ONLY for w in each.words) for each in (text, hypothesis))
    return [*measures, min(len(text.frames), 4), min(len(hypothesis.frames), 3)]


def _faults(attempt: Attempt | None) -> list[float]:
    defects = attempt.defects if attempt is not None else []
    matches = attempt.matches if attempt is not None else []
    flaws = [defect.flaw for defect in defects]
    return [
        attempt is None,
        math.log1p(len(defects)),
        len(defects) == 1,
        math.log1p(len(matches)),
        len(matches) / (len(matches) + len(defects) or 1),
        min(sum(d.flaw is Flaw.WORD and d.given is not None for d in defects), 2),
        Flaw.OPPOSITE in flaws
        or any(match.tie.relation in (Kinship.ANTONYM, Kinship.EXCLUDES) for match in matches),
        *[min(flaws.count(flaw), 2) for flaw in _COUNTED_FLAWS],
    ]
