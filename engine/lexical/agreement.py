"""Making the two sentences agree on the wording that they share.

The analyser may cut and tag the same characters differently in each. Where they run alike, the
hypothesis takes the text's words, so that its mistakes are at least the same on both sides.
"""

from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.words import Word

_PREDICATIVE = (Pos.VERB, Pos.ADJECTIVE)
_LACKING = ("没", "没有")
_PLACES_TRIED = 16  # for each first character, so that repetitive text stays linear


def agree(given: list[Word], hypothesis: str, wanted: list[Word]) -> list[Word]:
    """The hypothesis's words, recut."""
    starts: dict[str, list[int]] = {}
    for index, word in enumerate(given):
        starts.setdefault(word.text[0], []).append(index)
    following = {word.end: index + 1 for index, word in enumerate(wanted)}
    agreed: list[Word] = []
    index = 0
    while index < len(wanted):
        first = wanted[index]
        best: list[Word] = []
        reach = first.start
        for place in starts.get(first.text[0], ())[:_PLACES_TRIED]:
            shift = first.start - given[place].start
            for last in range(place, len(given)):
                word = given[last]
                if not hypothesis.startswith(word.text, word.start + shift):
                    break
                if word.end + shift > reach and word.end + shift in following:
                    best, reach = given[place : last + 1], word.end + shift
        alone = len(best) == 1 and reach == first.end
        if not best or (alone and not _ends_as_noun(wanted, index, best[0])):
            agreed.append(first)
            index += 1
            continue
        own = {(word.start, word.text): word for word in wanted[index : following[reach]]}
        shift = first.start - best[0].start
        last_de = max((word.start for word in best if word.text == "的"), default=-1)
        for word in best:
            copy = word.moved(shift)
            # Whether a verb is in a relative clause depends on what comes after the shared run.
            if word.start > last_de and (twin := own.get((copy.start, copy.text))):
                copy.dependency = twin.dependency
            agreed.append(copy)
        index = following[reach]
    return agreed


def _ends_as_noun(words: list[Word], index: int, twin: Word) -> bool:
    """Whether the text's predicate is tagged a noun at the end of the hypothesis: 水管没有漏."""
    last = all(word.pos in (Pos.PUNCTUATION, Pos.PARTICLE) for word in words[index + 1 : index + 3])
    if not last or words[index].pos is not Pos.NOUN or twin.pos not in _PREDICATIVE:
        return False
    return all(word.pos not in _PREDICATIVE or word.text in _LACKING for word in words[:index])
