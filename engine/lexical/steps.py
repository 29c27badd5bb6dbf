"""An attempt as the steps and gaps of a verdict."""

from collections.abc import Iterator

from yunhan.engine.analysis.sentences import Sentence
from yunhan.engine.analysis.tokens import Pos
from yunhan.engine.lexical.attempts import Attempt, Defect, Flaw, Match
from yunhan.engine.lexical.frames import Reading
from yunhan.engine.lexical.meanings import Meanings
from yunhan.engine.lexical.words import Word
from yunhan.engine.verdict import Gap, GapKind, Mention, Step
from yunhan.kb.paths import Kinship

_KINSHIPS = {kinship.value: kinship for kinship in Kinship}
_OPPOSING = ("antonym", "excludes", "negates")


def mention(sentence: Sentence, word: Word | None) -> Mention | None:
    if word is None or not word.text:
        return None
    return sentence.mention(sentence.spelling.span(word.start, word.end))


def whole(sentence: Sentence) -> Mention:
    return sentence.mention(sentence.spelling.span(0, len(sentence.spelling.text)))


def steps(
    text: Sentence, hypothesis: Sentence, reading: Reading, attempt: Attempt
) -> tuple[Step, ...]:
    """A step for each content word of the hypothesis, and for each operator that mattered."""
    found: dict[tuple[int, object], Step] = {}
    for match in attempt.matches:
        if wanted := mention(hypothesis, match.wanted) or (match.tie.path and whole(hypothesis)):
            key = (
                match.wanted.start,
                match.tie.rule == "condition" or match.tie.path or match.tie.relation in _OPPOSING,
            )
            found.setdefault(key, _step(match, wanted, mention(text, match.given)))
    covered = {start for start, _ in found}
    rivals = {d.wanted.start: d for d in attempt.defects if d.wanted}
    for word in reading.words:
        if word.content and word.start not in covered and (wanted := mention(hypothesis, word)):
            if not any(
                step.hypothesis.span[0] <= wanted.span[0] < step.hypothesis.span[1]
                for step in found.values()
            ):
                defect = rivals.get(word.start)
                given = mention(text, defect.given) if defect else None
                found[word.start, False] = Step(wanted, given, "none", "unmatched", 0.0)
    return tuple(sorted(found.values(), key=lambda step: step.hypothesis.span))


def _step(match: Match, wanted: Mention, given: Mention | None) -> Step:
    tie = match.tie
    relation, rule, path = str(tie.relation), tie.rule, tie.path
    if match.downward and relation not in ("same", "equal", "synonym"):
        relation = (
            "contains"
            if relation == "within"
            else str(_KINSHIPS[relation].reversed)
            if relation in _KINSHIPS
            else relation
        )
        rule, path = "downward", path[::-1]
    return Step(wanted, given, relation, rule, -1.0 if relation in _OPPOSING else 1.0, path)


def gaps(
    meanings: Meanings, text: Sentence, hypothesis: Sentence, attempt: Attempt
) -> Iterator[tuple[Defect, Gap]]:
    seen = set()
    for defect in attempt.defects:
        where = mention(hypothesis, defect.wanted) or whole(hypothesis)
        if (where, defect.flaw) not in seen:
            seen.add((where, defect.flaw))
            yield (
                defect,
                Gap(
                    _kind(meanings, defect),
                    where,
                    defect.flaw.value,
                    text=mention(text, defect.given),
                ),
            )


def _kind(meanings: Meanings, defect: Defect) -> GapKind:
    if defect.flaw is Flaw.CONSTRUCTION:
        return GapKind.NOT_UNDERSTOOD
    if defect.flaw is Flaw.WORD and defect.wanted:
        words = [
            word for word in (defect.wanted, defect.given) if word and word.content and word.text
        ]
        if any(
            not (w.amount or w.pos in (Pos.NAME, Pos.PRONOUN) or meanings.knows(w.text))
            for w in words
        ):
            return GapKind.UNKNOWN_WORD
    return GapKind.NOT_STATED
