"""Comparisons with a party left unsaid: 更 and 最."""

from itertools import pairwise

from yunhan.engine.lexical.attempts import Attempt, combined
from yunhan.engine.lexical.chains import letters, same_scale, settle
from yunhan.engine.lexical.comparatives import Ordering, Party, suspends
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.ties import SAME, Bond, Rule, Tie
from yunhan.engine.lexical.words import Part, Word
from yunhan.kb.kinship import Kinship

_MOST_PARTIES = 12
_UNSAID = (Part.BREAK, Part.DE, Part.FILLER)


def of_the_two(
    meanings: Meanings, given: list[Ordering], words: list[Word]
) -> tuple[Attempt, bool] | None:
    """After 北线没有南线陡, 南线更陡 compares with the other of the two. Gives whether it holds."""
    said = [word for word in words if word.part not in _UNSAID]
    if len(given) != 1 or len(said) < 3 or said[-2].text != "更" or given[0].weak:
        return None
    ordering, (*subject, marker, wanted) = given[0], said
    pool = {w.text: w for w in (*ordering.upper, *ordering.lower, *ordering.topic)}
    names = {word.text for word in subject}
    scale = same_scale(meanings, ordering.scale, wanted)
    upper = _names(names, ordering.upper, ordering.lower)
    if (
        not scale
        or not names <= pool.keys()
        or upper == _names(names, ordering.lower, ordering.upper)
    ):
        return None
    holds = not ordering.equal and upper != scale[1]
    attempt = Attempt()
    for word in subject:
        attempt.match(pool[word.text], word, SAME)
    tie = Tie(Bond.FOLLOWS if holds else Kinship.EXCLUDES, Rule.COMPARISON)
    return attempt.match(ordering.marker, marker, tie).match(
        ordering.scale, wanted, scale[0]
    ), holds


def _names(names: set[str], party: Party, rival: Party) -> bool:
    """Whether these words name the party, with whatever the two were said to share."""
    needed = {word.text for word in (*party, *rival[len(party) :])}
    return needed <= names and rival[0].text not in names


def of_all(
    meanings: Meanings, given: list[Ordering], words: list[Word], complete: bool
) -> tuple[Attempt, bool] | None:
    """Whether 老孙最小 holds of the parties that a text compares, if it is `complete` with them."""
    said = [word for word in words if word.part not in _UNSAID]
    if len(said) < 3 or said[-2].text != "最" or not all(word.content for word in said[:-2]):
        return None
    *subject, marker, scale = said
    parties = {letters(party): party for each in given for party in (each.upper, each.lower)}
    if parties.pop(letters(tuple(subject)), None) is None or len(parties) > _MOST_PARTIES:
        return None
    claims = (
        Ordering(tuple(subject), other, scale, False, False, marker, (), None)
        for other in parties.values()
    )
    settled = [settle(meanings, given, claim) for claim in claims]
    refuted = next((each for each in settled if each and not each[1]), None)
    if not refuted and (len(settled) < 2 or not all(settled) or not complete):
        return None
    attempt = refuted[0] if refuted else combined(each[0] for each in settled if each)
    # The other parties are the text's words, and no steps of the hypothesis.
    return Attempt([match for match in attempt.matches if match.wanted in said]), not refuted


def outdone(meanings: Meanings, text: list[Word], claim: Ordering) -> Attempt | None:
    """老大最高 refutes 老三比老大高, where the text has 老三 among those compared."""
    if (
        any(suspends(word) or word.part is Part.NEGATOR for word in text)
        or claim.weak
        or claim.topic
    ):
        return None
    said = [word for word in text if word.part not in _UNSAID]
    stated = {word.text: word for word in said}
    for place, (marker, scale) in enumerate(pairwise(said)):
        if marker.text != "最" or not (found := same_scale(meanings, scale, claim.scale)):
            continue
        tie, opposite = found
        first, other = (claim.upper, claim.lower) if opposite else (claim.lower, claim.upper)
        before = [word.text for word in said[max(0, place - len(first)) : place]]
        if before == [word.text for word in first] and all(w.text in stated for w in other):
            attempt = Attempt()
            for word in (*first, *other):
                attempt.match(stated[word.text], word, SAME)
            return attempt.match(
                marker, claim.marker, Tie(Kinship.EXCLUDES, Rule.COMPARISON, tie.path)
            )
    return None
